"""What is claimed of the combs and the windows: for every scalar, they give that scalar's multiple of the point.

A point is followed as an integer, which says what multiple it is. A value that depends on the scalar is followed for
every value of the one digit that it depends on, and a running total is a sum of such values. scalars.py proves that
the digits add up to the scalar.
"""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from itertools import product, repeat
from typing import Any, NamedTuple

from integers import ONES
from programs import CURVES
from published import modulus_of
from scalars import HALF_BITS, WINDOWS
from traces import Claims, Trace, Traces, demand

# Points that are independent of P get integers so far apart that no multiple of one is mistaken for another.
P, Q, JUNK = 1, 2**400, 2**800


class Digit(NamedTuple):
    scalar: int
    window: int
    place: int


@cache
def cases_of(window: int) -> list[tuple[int, int]]:
    """The sign bit and the magnitude."""
    return list(product((0, 1), range(2 ** (window - 1) + 1)))


@dataclass(frozen=True)
class Cases:
    digit: Digit
    values: tuple[int, ...]  # in the order of `cases_of`


Value = int | Cases
Total = list[tuple[int, Value]]  # the sum of weight times value


def in_each_case(function: Callable[..., int]) -> Callable[..., Value]:
    def rule(_self: object, *operands: Any) -> Value:
        demand(all(isinstance(x, int | Cases) for x in operands), "a total or a scalar is used as a plain word")
        digits = {x.digit for x in operands if isinstance(x, Cases)}
        if not digits:
            return function(*operands)
        demand(len(digits) == 1, "a word depends on two digits")
        columns = [x.values if isinstance(x, Cases) else repeat(x) for x in operands]
        return Cases(digits.pop(), tuple(map(function, *columns)))

    return rule


def blend(mask: int, yes: int, no: int) -> int:
    demand(mask in (0, ONES), "a mask is neither all ones nor all zeros")
    return yes if mask else no


def choose(index: int, *entries: int) -> int:
    demand(index < len(entries), "a digit is beyond the table")
    return entries[index]


def stored(multiple: int, k: int) -> int:
    """Word k of a point in a table. No two words are alike, and none is 0."""
    return 8 * multiple + 2 * k + 1


def from_stored(*words: int) -> int:
    demand(words == tuple(stored(words[0] // 8, k) for k in range(4)), "the words read are not those of a point")
    return words[0] // 8


def total(value: Value | Total) -> Total:
    return value if isinstance(value, list) else [(1, value)]


class Multiples:
    """The rule for each operation of a trace, for scalars below 2^bits."""

    def __init__(self, bits: int) -> None:
        self.bits = bits

    def constant(self, value: int) -> int:
        return value

    subtract = in_each_case(lambda x, y: x - y & ONES)
    shift_right = in_each_case(operator.rshift)
    bit_and = in_each_case(operator.and_)
    bit_xor = in_each_case(operator.xor)
    bit_not = in_each_case(lambda x: x ^ ONES)
    blend = in_each_case(blend)
    choose = in_each_case(choose)
    negation = in_each_case(operator.neg)
    endomorphism = in_each_case(lambda multiple: multiple * Q)

    def stored(self, point: Value | Total, k: int) -> Any:
        """A total is stored only to move it to another lane."""
        return (point, k) if isinstance(point, list) else in_each_case(stored)(self, point, k)

    def from_stored(self, *words: Any) -> Value | Total:
        if isinstance(words[0], tuple) and words == tuple((words[0][0], k) for k in range(4)):
            return words[0][0]
        return in_each_case(from_stored)(self, *words)

    def sum(self, a: Value | Total, b: Value | Total) -> Value | Total:
        return a + b if isinstance(a, int) and isinstance(b, int) else total(a) + total(b)

    def doublings(self, a: Value | Total, count: int) -> Value | Total:
        return a << count if isinstance(a, int) else [(weight << count, value) for weight, value in total(a)]

    def inverse(self, point: int) -> object:
        return "inverse of z", point

    def affine(self, point: int, z_inverse: object, has_identity: int) -> int:
        demand(z_inverse == (self.inverse(point) if point else 1), "a point is divided by another's z")
        return point if point or has_identity else JUNK

    def digit_sign(self, window: int, place: int, *words: Any) -> Value:
        return self._digit(0, window, place, words)

    def digit_magnitude(self, window: int, place: int, *words: Any) -> Value:
        return self._digit(1, window, place, words)

    def _digit(self, which: int, window: int, place: int, words: tuple[Any, ...]) -> Value:
        demand(window in WINDOWS, f"nothing is proved of digits of {window} bits")
        demand(isinstance(words[0], ScalarWord) and list(words) == scalar(words[0].scalar), "that is not a scalar")
        if place > self.bits // window:
            return 0
        return Cases(Digit(words[0].scalar, window, place), tuple(case[which] for case in cases_of(window)))


@dataclass(frozen=True)
class ScalarWord:
    scalar: int
    k: int


def scalar(number: int) -> list[ScalarWord]:
    return [ScalarWord(number, k) for k in range(4)]


def conclude(result: Value | Total, start: int, points: dict[int, int], bits: int) -> None:
    """The result is `start`, plus each scalar times its point. Each digit must be there, with its weight."""
    terms = [(weight, value) for weight, value in total(result) if isinstance(value, Cases)]
    constant = sum(weight * value for weight, value in total(result) if isinstance(value, int))
    demand(terms and constant == start, "the result is not the scalar's multiple")
    window = terms[0][1].digit.window
    digits = [Digit(number, window, place) for number in sorted(points) for place in range(bits // window + 1)]
    demand(sorted(value.digit for _, value in terms) == digits, "a digit is left out, or added twice")
    for weight, value in terms:
        unit = points[value.digit.scalar] << window * value.digit.place
        expected = [-magnitude * unit if sign else magnitude * unit for sign, magnitude in cases_of(window)]
        demand([weight * x for x in value.values] == expected, "a digit adds the wrong multiple")


def comb(trace: Trace, bits: int) -> None:
    """The trace builds a table for P, and then adds a multiple to each of several sums."""
    numbers = range(trace.facts[0] if trace.facts else 1)
    starts = [Q << 300 * i for i in numbers]
    inputs = [P, *starts, *(word for number in numbers for word in scalar(number))]
    for number, result in enumerate(trace.run(Multiples(bits), inputs, len(numbers))):
        conclude(result, starts[number], {number: P}, bits)


def windows(trace: Trace, inputs: list[int], count: int, bits: int) -> None:
    """The first scalar multiplies P. A second one multiplies Q, which is an input or the endomorphism's image of P."""
    for signs in product((1, -1), repeat=count):
        scalars = [word for number, sign in enumerate(signs) for word in (*scalar(number), ONES * (sign < 0))]
        [result] = trace.run(Multiples(bits), [*inputs, *scalars], 1)
        conclude(result, 0, {number: sign * (P, Q)[number] for number, sign in enumerate(signs)}, bits)


def pairs(traces: Traces) -> None:
    for bits in range(257):
        windows(traces[str(bits)], [P, Q], 2, bits)


def claims(traces: Traces) -> Claims:
    result: Claims = {
        "challenge/whole": partial(windows, traces["challenge/whole"], [P], 1, 128),
        "challenge/halves": partial(windows, traces["challenge/halves"], [P], 2, 64),
        "pairs": partial(pairs, traces.under("pair")),
    }
    for curve in CURVES:
        bits = 255 if curve == "curve25519" else modulus_of(f"{curve}::Order").bit_length()  # it clamps its secrets
        for name in (f"{curve}/comb/{layout}" for layout in ("rows", "four_lanes", "vartime", "sparse", "sliced")):
            result[name] = partial(comb, traces[name], bits)
        if curve != "curve25519":  # it uses the ladder and pairs instead
            count, bits = (2, HALF_BITS[curve]) if curve in HALF_BITS else (1, bits)
            for name in f"{curve}/windows", f"{curve}/windows/vartime":
                result[name] = partial(windows, traces[name], [P], count, bits)
    return result
