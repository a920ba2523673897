"""The checker for arithmetic on words.

Each word is followed as an exact integer, to which it is congruent modulo 2^64: a polynomial in the inputs and in the
quotients that shifts take, with an interval that holds it. So sums and products may wrap. A step that reads a word as a
number, such as a right shift, must first show that the integer fits. In a right program the quotients cancel.

What intervals cannot show goes to z3, as linear arithmetic in which each monomial is an unknown of its own.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from math import gcd

import z3
from traces import demand

Monomial = tuple[int, ...]  # the numbers of its unknowns, in order
ONES = 2**64 - 1


@dataclass(frozen=True)
class Integer:
    terms: dict[Monomial, int]
    least: int
    most: int

    @staticmethod
    def of(value: "Integer | int") -> "Integer":
        return value if isinstance(value, Integer) else Integer(collect([((), value)]), value, value)

    def __add__(self, other: "Integer | int") -> "Integer":
        other = Integer.of(other)
        terms = collect([*self.terms.items(), *other.terms.items()])
        return Integer(terms, self.least + other.least, self.most + other.most)

    def __sub__(self, other: "Integer | int") -> "Integer":
        return self + other * -1

    def __mul__(self, other: "Integer | int") -> "Integer":
        other = Integer.of(other)
        terms = collect((tuple(sorted(m + n)), c * d) for m, c in self.terms.items() for n, d in other.terms.items())
        corners = [x * y for x in (self.least, self.most) for y in (other.least, other.most)]
        return Integer(terms, min(corners), max(corners))

    def within(self, least: int, most: int) -> "Integer":
        """For bounds that are known on other grounds."""
        return Integer(self.terms, max(self.least, least), min(self.most, most))

    def lowest_bit(self) -> int:
        """The greatest power of 2 that divides every coefficient."""
        return gcd(2**512, *self.terms.values())

    def number(self) -> int:
        demand(self.least == self.most, "a constant was expected")
        return self.least


def collect(terms: Iterable[tuple[Monomial, int]]) -> dict[Monomial, int]:
    sums: dict[Monomial, int] = {}
    for monomial, coefficient in terms:
        sums[monomial] = sums.get(monomial, 0) + coefficient
    return {monomial: coefficient for monomial, coefficient in sums.items() if coefficient}


def join(limbs: Iterable[Integer], positions: Iterable[int]) -> Integer:
    return sum((limb * 2**position for limb, position in zip(limbs, positions, strict=False)), Integer.of(0))


# A condition is true or false, a bound on an Integer, or "and" or "or" and a list of conditions.
Condition = bool | Integer | tuple[str, list["Condition"]]


def at_most(x: Integer | int, y: Integer | int) -> Condition:
    gap = Integer.of(y) - x  # as a condition, it says that this is not negative
    return True if gap.least >= 0 else False if gap.most < 0 else gap


def every(*conditions: Condition) -> Condition:
    rest: list[Condition] = [condition for condition in conditions if condition is not True]
    return ("and", rest) if rest else True


def some(*conditions: Condition) -> Condition:
    return True if any(condition is True for condition in conditions) else ("or", [*conditions])


def negation(condition: Condition) -> Condition:
    if isinstance(condition, tuple):
        return (some if condition[0] == "and" else every)(*map(negation, condition[1]))
    return not condition if isinstance(condition, bool) else at_most(condition, -1)


def between(least: Integer | int, x: Integer, most: Integer | int) -> Condition:
    return every(at_most(least, x), at_most(x, most))


def equal(x: Integer, y: Integer | int) -> Condition:
    return between(y, x, y)


def just_if(first: Condition, second: Condition) -> Condition:
    return some(every(first, second), every(negation(first), negation(second)))


class Arithmetic:
    """Unknown integers, and what is known of them."""

    def __init__(self) -> None:
        self.unknowns: list[Integer] = []
        self.known: list[Condition] = []
        self.divisions: dict[object, tuple[Integer, Integer]] = {}

    def unknown(self, least: int, most: int) -> Integer:
        if least == most:
            return Integer.of(least)
        self.unknowns.append(Integer({(len(self.unknowns),): 1}, least, most))
        return self.unknowns[-1]

    def assume(self, condition: Condition) -> None:
        self.known.append(condition)

    def remember(self, x: Integer) -> Integer:
        """Tells the solver of an interval, which may rest on more than linear arithmetic."""
        self.known += [self.polynomial((x - x.least).terms), self.polynomial((Integer.of(x.most) - x).terms)]
        return x

    def polynomial(self, terms: dict[Monomial, int]) -> Integer:
        """With the interval that its terms give."""
        least = most = 0
        for monomial, coefficient in terms.items():
            ends = [coefficient]
            for index in monomial:
                ends = [
                    end * bound for end in ends for bound in (self.unknowns[index].least, self.unknowns[index].most)
                ]
            least, most = least + min(ends), most + max(ends)
        return Integer(terms, least, most)

    def divide(self, x: Integer, divisor: int) -> tuple[Integer, Integer]:
        """The quotient, rounded down, and the remainder."""
        least, most = x.least // divisor, x.most // divisor
        quotient = Integer.of(least) if least == most else self._quotient(x, divisor).within(least, most)
        remainder = x - quotient * divisor
        terms = self.polynomial(remainder.terms)
        step = gcd(divisor, *remainder.terms.values())
        return quotient, remainder.within(0, divisor - step).within(terms.least, terms.most)

    def _quotient(self, x: Integer, divisor: int) -> Integer:
        """A new unknown, unless it follows from an earlier division: congruent numbers have the same remainder."""

        def over(y: Integer, factor: int) -> Integer:
            return self.polynomial(collect((m, c // factor) for m, c in y.terms.items()))

        def residue(y: Integer) -> object:
            return divisor, frozenset(collect((m, c % divisor) for m, c in y.terms.items()).items())

        rest = self.modulo(x, divisor)
        if rest.least // divisor == rest.most // divisor:
            return over(x - rest, divisor) + rest.least // divisor
        if (common := gcd(divisor, *(c for m, c in x.terms.items() if m))) > 1:
            smaller = over(x, common).within(x.least // common, x.most // common)
            return self._quotient(smaller, divisor // common)
        for flip in (lambda y: y, lambda y: y * -1 - 1):  # ⌊(−x − 1)/d⌋ = −⌊x/d⌋ − 1
            if earlier := self.divisions.get(residue(flip(x))):
                return flip(earlier[1] + over(flip(x) - earlier[0], divisor))
        quotient = self.unknown(x.least // divisor, x.most // divisor)
        self.assume(between(0, x - quotient * divisor, divisor - 1))
        self.divisions[residue(x)] = x, quotient
        return quotient

    def prove(self, goal: Condition, complaint: str) -> None:
        if goal is not True:
            demand(self._solve(every(*self.known, negation(goal))) == z3.unsat, complaint)

    def prove_multiple(self, x: Integer, p: int) -> None:
        """Terms that are not multiples of p must sum to a small one."""
        rest = self.modulo(x, p)
        self.prove(some(*(equal(rest, k * p) for k in range(-2, 3))), "the residue is wrong")

    def modulo(self, x: Integer, modulus: int) -> Integer:
        """With each coefficient as near to 0 as it can be."""
        return self.polynomial(collect((m, (c + modulus // 2) % modulus - modulus // 2) for m, c in x.terms.items()))

    def _solve(self, condition: Condition) -> object:
        names: dict[Monomial, str] = {}

        def text(part: Condition) -> str:
            if isinstance(part, tuple):
                return f"({part[0]} {' '.join(map(text, part[1]))})"
            if isinstance(part, bool):
                return str(part).lower()
            terms = (f"(* {c} {names.setdefault(m, f'm{len(names)}') if m else 1})" for m, c in part.terms.items())
            return f"(>= (+ 0 {' '.join(terms)}) 0)"

        assertion = f"(assert {text(condition)})"
        script = ""
        for monomial, name in names.items():
            bounds = self.polynomial({monomial: 1})
            script += f"(declare-const {name} Real) (assert (<= {bounds.least} {name} {bounds.most}))"
            if bounds.most - bounds.least < 4:
                script += f"(assert (or {' '.join(f'(= {name} {k})' for k in range(bounds.least, bounds.most + 1))}))"
        solver = z3.SimpleSolver()
        solver.set(timeout=120_000)
        solver.from_string(script + assertion)
        return solver.check()


class Words(Arithmetic):
    """The rule for each operation of a trace."""

    def constant(self, value: int) -> Integer:
        return Integer.of(value - 2**64 * (value >> 63))

    def add(self, x: Integer, y: Integer) -> Integer:
        return x + y

    def subtract(self, x: Integer, y: Integer) -> Integer:
        terms = self.polynomial((x - y).terms)  # Karatsuba's middle product loses terms here
        return (x - y).within(terms.least, terms.most)

    def multiply(self, x: Integer, y: Integer) -> Integer:
        return x * y

    def shift_left(self, x: Integer, bits: Integer) -> Integer:
        demand(0 <= bits.number() < 64, "a shift is too long")
        return x * 2 ** bits.number()

    def unsigned(self, x: Integer) -> Integer:
        return x - (x.least & ~ONES) if x.least >> 64 == x.most >> 64 else self._fitting(x, 0, ONES)

    def shift_right(self, x: Integer, bits: Integer) -> Integer:
        demand(0 <= bits.number() < 64, "a shift is too long")
        return self.divide(self.unsigned(x), 2 ** bits.number())[0]

    def shift_signed(self, x: Integer, bits: Integer) -> Integer:
        demand(0 <= bits.number() < 64, "a shift is too long")
        return self.divide(self._fitting(x, -(2**63), 2**63 - 1), 2 ** bits.number())[0]

    def shift_wide(self, x: Integer, bits: Integer) -> Integer:
        return self.divide(self._fitting(x, 0, 2**128 - 1), 2 ** bits.number())[0]

    def bit_not(self, x: Integer) -> Integer:
        return x * -1 - 1

    def bit_and(self, x: Integer, y: Integer) -> Integer:
        if y.least == y.most and ((mask := y.least & ONES) + 1).bit_count() == 1:
            return self.divide(x, mask + 1)[1]
        x, y = self._bits(x), self._bits(y)
        cleared = self.unknown(0, x.most)
        both = x - cleared
        self.assume(between(0, both, y))
        self.assume(some(at_most(y, ONES - 1), equal(cleared, 0)))
        self.assume(just_if(at_most(2**63, both), every(at_most(2**63, x), at_most(2**63, y))))
        return both.within(0, y.most)

    def bit_or(self, x: Integer, y: Integer) -> Integer:
        x, y = self._bits(x), self._bits(y)
        if x.most < y.lowest_bit() or y.most < x.lowest_bit():
            return x + y
        either = self.unknown(0, ONES)
        self.assume(every(between(x, either, x + y), at_most(y, either)))
        return either

    def bit_xor(self, x: Integer, y: Integer) -> Integer:
        differing = self.unknown(0, ONES)
        self.assume(just_if(equal(differing, 0), equal(self._bits(x), self._bits(y))))
        return differing

    def blend(self, mask: Integer, yes: Integer, no: Integer) -> Integer:
        self.prove(between(-1, mask, 0), "a mask is neither all ones nor all zeros")
        return self.choose(mask * -1, yes, no)

    def choose(self, condition: Integer, yes: Integer, no: Integer) -> Integer:
        is_zero = at_most(self.unsigned(condition), 0)
        if isinstance(is_zero, bool):
            return no if is_zero else yes
        change = self.unknown(min(0, (no - yes).least), max(0, (no - yes).most))
        self.assume(some(every(negation(is_zero), equal(change, 0)), every(is_zero, equal(change, no - yes))))
        return (yes + change).within(min(yes.least, no.least), max(yes.most, no.most))

    def mark(self, x: Integer) -> Integer:
        """A place at which a long proof can be cut in two."""
        return x

    def _bits(self, x: Integer) -> Integer:
        return self.divide(x, 2**64)[1]

    def _fitting(self, x: Integer, least: int, most: int) -> Integer:
        self.prove(between(least, x, most), "a word may overflow")
        return x.within(least, most)
