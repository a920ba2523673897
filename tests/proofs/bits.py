"""The checker for binary fields. Each bit of a word is followed as a polynomial over GF(2) in the bits of the inputs.

As x² = x, a monomial is a set of inputs, held as the bits of an integer, and a polynomial is a set of monomials. That
form is unique: two bits agree on all inputs just if their sets are equal.
"""

from collections.abc import Iterable
from functools import cache

from traces import demand

Bit = frozenset[int]
Bits = tuple[Bit, ...]  # lowest first: a word, or a polynomial in z
ZERO: Bit = frozenset()
ONE: Bit = frozenset([0])


def sum_of_products(pairs: Iterable[tuple[Bit, Bit]]) -> Bit:
    total: set[int] = set()
    for a, b in pairs:
        for monomial in (m | n for m in a for n in b):
            (total.remove if monomial in total else total.add)(monomial)
    return frozenset(total)


def plus(a: Bits, b: Bits) -> Bits:
    return tuple(x ^ y for x, y in zip(a, b, strict=True))


@cache
def carryless(a: Bits, b: Bits) -> Bits:
    places = range(len(a) + len(b))
    return tuple(sum_of_products((x, b[k - i]) for i, x in enumerate(a) if 0 <= k - i < len(b)) for k in places)


def number(word: Bits) -> int:
    demand(set(word) <= {ZERO, ONE}, "a constant was expected")
    return sum(1 << i for i, bit in enumerate(word) if bit)


class Words:
    """The rule for each operation of a trace."""

    def constant(self, value: int) -> Bits:
        return tuple(ONE if value >> i & 1 else ZERO for i in range(64))

    def bit_xor(self, x: Bits, y: Bits) -> Bits:
        return plus(x, y)

    def bit_and(self, x: Bits, y: Bits) -> Bits:
        return tuple(sum_of_products([pair]) for pair in zip(x, y, strict=True))

    def bit_or(self, x: Bits, y: Bits) -> Bits:
        return plus(plus(x, y), self.bit_and(x, y))

    def shift_left(self, x: Bits, count: Bits) -> Bits:
        demand(number(count) < 64, "a shift is too long")
        return ((ZERO,) * number(count) + x)[:64]

    def shift_right(self, x: Bits, count: Bits) -> Bits:
        return self.shift_left(x[::-1], count)[::-1]

    def shift_signed(self, x: Bits, count: Bits) -> Bits:
        return self.shift_right(x, count)[: 64 - number(count)] + x[-1:] * number(count)

    def bit_not(self, x: Bits) -> Bits:
        return tuple(bit ^ ONE for bit in x)

    def add(self, x: Bits, y: Bits) -> Bits:
        demand(x == y, "no rule for a sum that is not a doubling")
        return (ZERO, *x[:63])

    def subtract(self, x: Bits, y: Bits) -> Bits:
        demand(not any(x + y[1:]), "no rule for a difference that does not make a mask")
        return y[:1] * 64

    def carryless_low(self, x: Bits, y: Bits) -> Bits:
        return carryless(x, y)[:64]

    def carryless_high(self, x: Bits, y: Bits) -> Bits:
        return carryless(x, y)[64:]
