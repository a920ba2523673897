"""The checker for short runs of bit operations. Each word is a 64-bit term of z3, so wrapping is followed exactly."""

from typing import Any

import z3
from traces import demand

Term = Any  # z3's

# The limit counts the solver's own steps, so a busy machine reaches the same verdict as an idle one.
SOLVER_STEPS = 50_000_000


def prove(goal: Term, complaint: str, *assumptions: Term) -> None:
    solver = z3.SolverFor("QF_BV")
    solver.set(rlimit=SOLVER_STEPS)
    solver.add(*assumptions, z3.Not(goal))
    demand(solver.check() == z3.unsat, complaint)


def unknowns(count: int) -> list[Term]:
    return [z3.FreshConst(z3.BitVecSort(64)) for _ in range(count)]


def word(value: int) -> Term:
    return z3.BitVecVal(value, 64)


def mask(condition: Term) -> Term:
    return z3.If(condition, word(-1), word(0))


def bit(x: Term, place: int) -> Term:
    return z3.Extract(place, place, x) == 1


def join(words: list[Term]) -> Term:
    """The first word is the least significant."""
    return z3.Concat(*reversed(words))


class Words:
    """The rule for each operation of a trace."""

    def constant(self, value: int) -> Term:
        return word(value)

    def add(self, x: Term, y: Term) -> Term:
        return x + y

    def subtract(self, x: Term, y: Term) -> Term:
        return x - y

    def bit_not(self, x: Term) -> Term:
        return ~x

    def bit_and(self, x: Term, y: Term) -> Term:
        return x & y

    def bit_or(self, x: Term, y: Term) -> Term:
        return x | y

    def bit_xor(self, x: Term, y: Term) -> Term:
        return x ^ y

    def shift_left(self, x: Term, count: Term) -> Term:
        return x << self._count(count)

    def shift_right(self, x: Term, count: Term) -> Term:
        return z3.LShR(x, self._count(count))

    def shift_signed(self, x: Term, count: Term) -> Term:
        return x >> self._count(count)

    def blend(self, condition: Term, yes: Term, no: Term) -> Term:
        """Back ends differ on a mask that is neither all ones nor all zeros, so its result could be anything."""
        return z3.If(condition == -1, yes, z3.If(condition == 0, no, *unknowns(1)))

    def _count(self, count: Term) -> Term:
        demand(z3.is_bv_value(count) and count.as_long() < 64, "a shift is too long")
        return count
