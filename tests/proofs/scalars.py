"""What is claimed of the ways to read a scalar: as signed digits, as two halves, and bit by bit in the ladder."""

from functools import partial
from itertools import count, product
from typing import Any

import bits
import bitvectors
import z3
from bitvectors import Term, mask, prove, unknowns
from integers import ONES, Arithmetic, Integer, at_most, between, join
from published import EIGENVALUES, MONTGOMERY_A, modulus_of
from traces import Claims, Trace, Traces, demand

WINDOWS = 4, 5, 8
HALF_BITS = {"secp256k1": 128, "bn254": 126, "gls254": 127}  # each half of a scalar is below 2 to this power


class Digits(bitvectors.Words):
    """Each digit is its window of the scalar, plus the carry into it, less 2^window times the carry out.

    So the digits add up to the scalar, once a window carries nothing out. That is so if its top bit is clear.
    """

    def __init__(self, window: int) -> None:
        self.window, self.places = window, count()
        self.scalar = unknowns(4)
        self.carry = bitvectors.word(0)

    def carry_in(self, carry: Term) -> Term:
        demand(z3.eq(carry, self.carry), "a carry is lost")
        self.carry = carry if z3.is_bv_value(carry) else unknowns(1)[0] & 1
        return self.carry

    def digit(self, magnitude: Term, negative: Term, carry: Term) -> None:
        start, half = self.window * next(self.places), 2 ** (self.window - 1)
        window = z3.Extract(start + 63, start, z3.ZeroExt(128, bitvectors.join(self.scalar))) & 2 * half - 1
        is_right = z3.And(
            z3.ULE(magnitude, half),
            z3.ULE(carry, 1),
            z3.Implies(window < half, carry == 0),
            negative == mask(carry == 1),
            z3.If(carry == 1, 2 * half - magnitude, magnitude) == window + self.carry,
        )
        prove(is_right, "a digit is wrong")
        self.carry = carry


def digits(trace: Trace, window: int) -> None:
    """A comb in four lanes reads up to three digits past the last."""
    rules = Digits(window)
    trace.run(rules, rules.scalar, 1)
    demand(next(rules.places) == 256 // window + 4, "a digit is left out")


class Numbers(Arithmetic):
    """The rules for numbers of several words. Each result is cut to `size` words."""

    def constant(self, value: int) -> Integer:
        return Integer.of(value)

    def number(self, *words: Integer) -> Integer:
        return join(words, count(0, 64))

    def whole_sum(self, a: Integer, b: Integer, size: Integer) -> list[Integer]:
        return self._words(a + b, size)

    def whole_difference(self, a: Integer, b: Integer, size: Integer) -> list[Integer]:
        return self._words(a - b, size)

    def whole_product(self, a: Integer, b: Integer, size: Integer) -> list[Integer]:
        return self._words(a * b, size)

    def whole_shift(self, a: Integer, shift: Integer, size: Integer) -> list[Integer]:
        demand(0 < shift.number() < 64, "a shift is out of range")
        return self._words(self.divide(a, 2 ** shift.number())[0], size)

    def _words(self, x: Integer, size: Integer) -> list[Integer]:
        words = []
        for _ in range(size.number()):
            x, word = self.divide(x, 2**64)
            words.append(word)
        return words


def split(curve: str, trace: Trace) -> None:
    """For every reduced k, the halves are short numbers in two's complement, with k₀ + k₁λ ≡ k."""
    order, rules = modulus_of(f"{curve}::Order"), Numbers()
    words = [rules.unknown(0, ONES) for _ in range(4)]
    k = rules.number(*words)
    rules.assume(at_most(k, order - 1))
    results = trace.run(rules, words, 8)
    halves = [rules.modulo(rules.number(*half), 2**256) for half in (results[:4], results[4:])]
    for half in halves:
        rules.prove(between(1 - 2 ** HALF_BITS[curve], half, 2 ** HALF_BITS[curve] - 1), "a half may be too long")
    rules.prove_multiple(halves[0] + halves[1] * EIGENVALUES[curve] - k, order)


class Signs(bitvectors.Words):
    def __init__(self) -> None:
        self.scalar, self.halves = [object() for _ in range(4)], unknowns(8)

    def split(self, *words: object) -> list[Term]:
        demand(list(words) == self.scalar, "another number is split")
        return self.halves


def signs(trace: Trace) -> None:
    """Each half becomes its absolute value and its sign."""
    rules = Signs()
    results = trace.run(rules, rules.scalar, 10)
    for words, (*magnitude, negative) in (rules.halves[:4], results[:5]), (rules.halves[4:], results[5:]):
        half = bitvectors.join(words)
        is_right = z3.And(bitvectors.join(magnitude) == z3.If(half < 0, -half, half), negative == mask(half < 0))
        prove(is_right, "the absolute value or the sign of a half is wrong")


class Ladder(bits.Words):
    """Follows the rungs from (O, P). Each must start where the last ended, and swap just if two bits of k differ."""

    def __init__(self) -> None:
        self.k = [frozenset([1 << i]) for i in range(255)] + [bits.ZERO]
        self.x1, self.place = object(), 255
        self.state: list[object] = [self.constant(1), self.constant(0), self.x1, self.constant(1)]

    def rung(self, swap: bits.Bits, *elements: object) -> list[object]:
        demand(self.place > 0 and list(elements) == [self.x1, *self.state], "a rung starts from the wrong points")
        self.place -= 1
        demand(swap == (self.k[self.place] ^ self.k[self.place + 1],) * 64, "a rung swaps at the wrong time")
        self.state = [object() for _ in range(4)]
        return self.state

    def four_way_rung(self, *words: Any) -> list[object]:
        demand([*map(bits.number, words[:3])] == [0, (MONTGOMERY_A - 2) // 4, 1], "a rung has the wrong constants")
        return self.rung(*words[3:])


def ladder(trace: Trace) -> None:
    """After the top bits m of k, of which the last is b, the state is (m + b)P and (m + 1 − b)P.

    Those differ by ±P, as a rung requires. The first of them ends as kP, for every even k below 2^255.
    """
    m = Arithmetic().unknown(0, 2**255)
    for last, new in product((0, 1), repeat=2):
        state = m + last, m + 1 - last
        after, new_m = (state[last ^ new] * 2, state[0] + state[1]), m * 2 + new
        demand(after == (new_m + new, new_m + 1 - new), "the invariant does not hold")

    rules = Ladder()
    results = trace.run(rules, [*(tuple(rules.k[i : i + 64]) for i in range(0, 256, 64)), rules.x1], 2)
    demand(rules.place == 0 and results == rules.state[:2], "the result is not that of the last rung")


def claims(traces: Traces) -> Claims:
    result: Claims = {name: partial(ladder, traces[name]) for name in ("ladder", "four_way/ladder")}
    result |= {f"digits/{window}": partial(digits, traces[f"digits/{window}"], window) for window in WINDOWS}
    result |= {f"split/{curve}": partial(split, curve, traces[f"split/{curve}"]) for curve in HALF_BITS}
    return result | {"signs": partial(signs, traces["signs"])}
