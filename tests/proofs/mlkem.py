"""What is claimed of Kemeleon's conversions between bases, and of ML-KEM's products of polynomials."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from integers import Integer, Words, between, equal, every
from traces import Claims, Trace, Traces, Unproved, demand

Q, N = 3329, 256
BITS = 3072  # of a hidden polynomial
EXCESS_BOUND = 2**BITS // Q**N
MOST_SMALL = 2**17  # of the small part of a carry


@dataclass(frozen=True)
class Limbs:
    """One of the two sizes of limb, and the range over which its division of a column is proved."""

    digits: int  # in a limb
    column_ranges: tuple[int, ...]  # each word of a column is below its number

    @property
    def base(self) -> int:
        return Q**self.digits

    @property
    def most_large(self) -> int:
        """Of the large part of a carry, which comes from one column alone."""
        return self.column(Words(), [Integer.of(limit) for limit in self.column_ranges]).most // self.base

    @property
    def ranges(self) -> tuple[int, ...]:
        """Each operand of a division is below its number."""
        return self.most_large + 1, MOST_SMALL + 1, *self.column_ranges

    def column(self, rules: Words, words: list[Integer]) -> Integer:
        """A wide column is its low halves times 16, and its high halves."""
        return words[0] if len(words) == 1 else rules.divide(words[0], 16)[0] + words[1] * 2**48


LIMBS = {"narrow": Limbs(2, (2**63,)), "wide": Limbs(4, (2**58, 2**53 - 2**6))}


class Converting(Words):
    """Every operand must fit its multiplier, so none is cut short."""

    def __init__(self, limbs: Limbs) -> None:
        super().__init__()
        self.limbs = limbs
        self.quads: list[Integer] = []

    def multiply_32(self, x: Integer, y: Integer) -> Integer:
        return self._fitting(x, 0, 2**32 - 1) * self._fitting(y, 0, 2**32 - 1)

    def low_52(self, x: Integer, y: Integer) -> Integer:
        return self._halves(x, y)[1]

    def high_52(self, x: Integer, y: Integer) -> Integer:
        return self._halves(x, y)[0]

    def _halves(self, x: Integer, y: Integer) -> tuple[Integer, Integer]:
        return self.divide(self._fitting(x, 0, 2**52 - 1) * self._fitting(y, 0, 2**52 - 1), 2**52)

    def bit_and(self, x: Integer, y: Integer) -> Integer:
        is_mask = (y.least, y.most) == (-1, 0)
        return x * y * -1 if is_mask else super().bit_and(x, y)

    def divide_column(self, large: Integer, small: Integer, *words: Integer) -> tuple[Integer, Integer, Integer]:
        """The claim `division` proves this."""
        ranges = zip((large, small, *words), self.limbs.ranges, strict=True)
        demand(all(0 <= x.least and x.most < limit for x, limit in ranges), "a column may be too large to divide")
        quotient, remainder = self.divide(self.limbs.column(self, list(words)) + large + small, self.limbs.base)
        part = self.unknown(0, MOST_SMALL)
        return (quotient - part).within(0, self.limbs.most_large), part, remainder

    def split_digits(self, *limbs: Integer) -> Integer:
        """The claim `splitting` proves the digits. Here the result is the number that they stand for."""
        demand(all(0 <= limb.least and limb.most < self.limbs.base for limb in limbs), "a limb is out of range")
        self.quads.append(in_base(list(limbs), self.limbs.base))
        return self.quads[-1]


def in_base(digits: list[Integer], base: int) -> Integer:
    return sum((digit * base**i for i, digit in enumerate(digits)), Integer.of(0))


def any_word(rules: Words, width: int) -> Integer:
    """It is made of pieces of this width, so that cutting it between them gives those pieces exactly."""
    return in_base([rules.unknown(0, 2 ** min(width, 64 - start) - 1) for start in range(0, 64, width)], 2**width)


def is_multiple(x: Integer, modulus: int) -> bool:
    return all(coefficient % modulus == 0 for coefficient in x.terms.values())


def to_bytes(limbs: Limbs, trace: Trace) -> None:
    """The bytes are Σ fᵢ·qⁱ + m·q²⁵⁶ modulo 2^3072. For m below EXCESS_BOUND, that is the sum itself."""
    rules = Converting(limbs)
    f = [rules.unknown(0, Q - 1) for _ in range(N)]
    m = [any_word(rules, 26), rules.unknown(0, EXCESS_BOUND >> 64), Integer.of(0), Integer.of(0)]
    quads = [in_base(f[i : i + 4], 2**16) for i in range(0, N, 4)]
    words = [rules.divide(word, 2**64)[1] for word in trace.run(rules, quads + m, BITS // 64)]
    expected = in_base([*f, in_base(m, 2**64)], Q)
    demand(is_multiple(in_base(words, 2**64) - expected, 2**BITS), "the bytes are another integer")


def to_digits(limbs: Limbs, trace: Trace) -> None:
    """For any bytes, the digits are those of the integer modulo q²⁵⁶."""
    rules = Converting(limbs)
    words = [any_word(rules, 16) for _ in range(BITS // 64)]
    quads = trace.run(rules, words, N // 4)
    demand(all(any(quad is known for known in rules.quads) for quad in quads), "a result is not four digits")
    demand(is_multiple(in_base(quads, Q**4) - in_base(words, 2**64), Q**N), "the digits are another integer")


def division(limbs: Limbs, trace: Trace) -> None:
    rules = Converting(limbs)
    operands = [rules.unknown(0, limit - 1) for limit in limbs.ranges]
    large, small, remainder = trace.run(rules, operands, 3)
    dividend = operands[0] + operands[1] + limbs.column(rules, operands[2:])
    difference = (large + small) * limbs.base + remainder - dividend
    demand(not difference.terms, "the quotient and the remainder do not add up")
    rules.prove(every(between(0, large, limbs.most_large), between(0, small, MOST_SMALL)), "a carry is out of range")
    rules.prove(between(0, remainder, limbs.base - 1), "the remainder is out of range")


class Splitting(Converting):
    """Each shift ends a division by a reciprocal. Its result must equal one of the true quotients."""

    def __init__(self, limbs: Limbs) -> None:
        super().__init__(limbs)
        self.digits = [self.unknown(0, Q - 1) for _ in range(4)]

    def shift_right(self, x: Integer, bits: Integer) -> Integer:
        result = super().shift_right(x, bits)
        for quotient in self.digits[1], self.digits[3], in_base(self.digits[2:], Q):
            with suppress(Unproved):
                self.prove(equal(result, quotient), "it is another quotient")
                return quotient
        raise Unproved("a quotient may be wrong")


def splitting(limbs: Limbs, trace: Trace) -> None:
    """Any four digits come back from their limbs, in 16 bits each."""
    rules = Splitting(limbs)
    [quad] = trace.run(rules, [in_base(rules.digits[i : i + limbs.digits], Q) for i in range(0, 4, limbs.digits)], 1)
    demand(quad.terms == in_base(rules.digits, 2**16).terms, "a digit is wrong")


class Multiplying(Words):
    """The rules for signed lanes of 16 and 32 bits."""

    def subtract_16(self, x: Integer, y: Integer) -> Integer:
        return self._fitting(x - y, -(2**15), 2**15 - 1)

    def add_32(self, x: Integer, y: Integer) -> Integer:
        return self._fitting(x + y, -(2**31), 2**31 - 1)

    def high_16(self, x: Integer) -> Integer:
        return self.divide(x, 2**16)[0]

    def low_16(self, x: Integer) -> Integer:
        return self.divide(x + 2**15, 2**16)[1] - 2**15


def dot(trace: Trace, k: int) -> None:
    """It equals a sum of k products by algorithms 11 and 12 of FIPS 203, for a within ±2^12 and any b."""
    rules = Multiplying()
    a = [[rules.unknown(-(2**12), 2**12) for _ in range(N)] for _ in range(k)]
    b = [[rules.unknown(-(2**15), 2**15 - 1) for _ in range(N)] for _ in range(k)]
    result = trace.run(rules, [x for f in a + b for x in f], N)
    for i in range(0, N, 2):
        gamma = pow(17, 2 * int(f"{i // 2:07b}"[::-1], 2) + 1, Q)
        even, odd = result[i : i + 2]
        for f, g in zip(a, b, strict=True):
            even -= f[i] * g[i] + f[i + 1] * g[i + 1] * gamma
            odd -= f[i] * g[i + 1] + f[i + 1] * g[i]
        demand(is_multiple(even, Q) and is_multiple(odd, Q), "a product is wrong")


def claims(traces: Traces) -> Claims:
    bound = sum(word << 64 * i for i, word in enumerate(traces["excess_bound"].facts))
    result: Claims = {"excess_bound": partial(demand, bound == EXCESS_BOUND, "it is not ⌊2³⁰⁷² / q²⁵⁶⌋")}
    steps = {"to_bytes": to_bytes, "to_digits": to_digits, "divide": division, "split_digits": splitting}
    for size, limbs in LIMBS.items():
        result |= {f"{size}/{name}": partial(claim, limbs, traces[f"{size}/{name}"]) for name, claim in steps.items()}
    return result | {f"dot/{k}": partial(dot, traces[f"dot/{k}"], k) for k in (3, 4)}
