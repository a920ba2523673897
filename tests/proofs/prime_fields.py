"""What is claimed of prime fields and scalars: for all elements that an argument's type allows, the result has the
right residue, and is an element that its own type allows."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from integers import ONES, Condition, Integer, Words, at_most, between, equal, every, join, just_if, some
from published import modulus_of
from traces import Claims, Trace, Traces, demand

ANY_FACTOR = 0xABCDE  # stands for every factor that `scale` takes
Weight = Integer | int
HEAVIEST_RESIDUE = 128


class Limits(NamedTuple):
    """The greatest weights that the types of a pseudo-Mersenne field allow."""

    any: int
    products: tuple[int, ...]  # of one factor, when the other has weight 1, 2, …
    halved: tuple[int, ...] = ()  # the same, for Karatsuba's product
    lazy: int = 0  # of a product that is not carried


# By back end, and by the bits of the prime.
NARROW = {255: Limits(6898, (32, 16, 10)), 251: Limits(58254, (1,))}
IFMA = {255: Limits(8128, (1,), lazy=320), 251: Limits(8128, (1,), lazy=2320)}
LIMITS = {
    "avx512": IFMA,
    "avx512_four": IFMA,
    "avx2": NARROW | {255: Limits(6898, (32, 16, 10), halved=(32, 16))},
    "neon": NARROW,
    "prime_32": NARROW,
    "portable": {255: Limits(8128, (42, 21, 14, 10, 8, 7)), 251: Limits(8128, (5, 2))},
}


@dataclass(frozen=True)
class Saturated:
    """Any integer of four words."""

    p: int
    positions: tuple[int, ...]  # of each limb, and of the end of the last

    @property
    def widths(self) -> list[int]:
        return [end - start for start, end in pairwise(self.positions)]

    @property
    def unit(self) -> int:
        """The integer that stands for 1."""
        return 1

    def ranges(self, weight: Weight) -> list[tuple[Weight, Weight]]:
        return [(0, ONES)] * 4

    def allows(self, limbs: list[Integer], weight: Weight) -> Condition:
        return every(*(between(low, x, high) for x, (low, high) in zip(limbs, self.ranges(weight), strict=True)))

    def element(self, words: Words, weight: Weight) -> list[Integer]:
        limbs = [words.unknown(Integer.of(low).least, Integer.of(high).most) for low, high in self.ranges(weight)]
        words.assume(self.allows(limbs, weight))
        return limbs

    def value(self, limbs: list[Integer], weight: Weight = 1) -> Integer:
        return join(limbs, self.positions)


class Limbs(Saturated):
    """Each limb is at most weight · 2^width · (1 + 1/128), and fits a word."""

    def ranges(self, weight: Weight) -> list[tuple[Weight, Weight]]:
        return [(0, weight * (129 << width - 7)) for width in self.widths]

    def allows(self, limbs: list[Integer], weight: Weight) -> Condition:
        return every(super().allows(limbs, weight), *(at_most(limb, ONES) for limb in limbs))


class Montgomery(Saturated):
    """With weight 1, a number below 2p with each limb in its width. Otherwise, that many added or subtracted."""

    @property
    def unit(self) -> int:
        return 1 << self.positions[-1]

    def ranges(self, weight: Weight) -> list[tuple[Weight, Weight]]:
        reduced = [(1 << width) - 1 for width in self.widths[:-1]] + [2 * self.p - 1 >> self.positions[-2]]
        return [(0 if weight == 1 else weight * -most, weight * most) for most in reduced]

    def allows(self, limbs: list[Integer], weight: Weight) -> Condition:
        return every(super().allows(limbs, weight), weight != 1 or at_most(join(limbs, self.positions), 2 * self.p - 1))

    def value(self, limbs: list[Integer], weight: Weight = 1) -> Integer:
        return super().value(limbs).within(0, 2 * self.p - 1) if weight == 1 else super().value(limbs)


class Canonical(Saturated):
    """Four words below p, in Montgomery's form."""

    @property
    def unit(self) -> int:
        return 2**256

    def allows(self, limbs: list[Integer], weight: Weight) -> Condition:
        return every(super().allows(limbs, weight), at_most(join(limbs, self.positions), self.p - 1))

    def value(self, limbs: list[Integer], weight: Weight = 1) -> Integer:
        return super().value(limbs).within(0, self.p - 1)


def conclude(
    words: Words, form: Saturated, limbs: list[Integer], weight: Weight, expected: Integer, degree: int
) -> None:
    """The limbs are an element of this weight, and stand for `expected`, which holds `degree` factors of the unit."""
    words.remember(expected)
    words.prove_multiple(join(limbs, form.positions) - expected * pow(form.unit, 1 - degree, form.p), form.p)
    words.prove(form.allows(limbs, weight), "the result exceeds its type's bounds")


# Each operation's degree and definition.
DEFINITIONS: dict[str, tuple[int, Callable[..., Integer]]] = {
    "carry": (1, lambda a: a),
    "reduction": (1, lambda a: a),
    "sum": (1, lambda a, b: a + b),
    "twice": (1, lambda a: a * 2),
    "triple": (1, lambda a: a * 3),
    "negation": (1, lambda a: a * -1),
    "difference": (1, lambda a, b: a - b),
    "signed_sum": (1, lambda a, b: a * 2 - b),
    "square": (2, lambda a: a * a),
    "lazy_square": (2, lambda a: a * a),
    "product": (2, lambda a, b: a * b),
    "lazy_product": (2, lambda a, b: a * b),
    "sum_of_products": (2, lambda a, b, c, d: a * b + c * d),
}


def operation(form: Saturated, trace: Trace, name: str, weights: tuple[int, ...], result_weight: int) -> None:
    degree, definition = DEFINITIONS[name]
    demand(trace.facts == (*weights, result_weight), "the trace is missing, or its types have other weights")
    words = Words()
    arguments = [form.element(words, weight) for weight in weights]
    result = trace.run(words, [limb for limbs in arguments for limb in limbs], len(form.widths))
    conclude(words, form, result, result_weight, definition(*map(form.value, arguments, weights)), degree)


def scaling(form: Saturated, trace: Trace, weight: int) -> None:
    class Scaling(Words):
        def constant(self, value: int) -> Integer:
            return factor if value == ANY_FACTOR else super().constant(value)

    result_weight = HEAVIEST_RESIDUE - 1 if isinstance(form, Montgomery) else 1
    demand(trace.facts == (weight, result_weight), "the trace is missing, or its types have other weights")
    words = Scaling()
    factor = Integer.of(result_weight) if isinstance(form, Montgomery) else words.unknown(0, 2**20 - 1)
    a = form.element(words, weight)
    conclude(words, form, trace.run(words, a, len(a)), result_weight, form.value(a, weight) * factor, 1)


def squares(form: Saturated, trace: Trace, count: int) -> None:
    words, size = Words(), len(form.widths)
    arguments = [form.element(words, 1) for _ in range(count)]
    result = trace.run(words, [limb for limbs in arguments for limb in limbs], count * size)
    for i, a in enumerate(map(form.value, arguments)):
        conclude(words, form, result[i * size : (i + 1) * size], 1, a * a, 2)


def any_difference(form: Limbs, trace: Trace, heaviest: int) -> None:
    words = Words()
    first, second = words.unknown(0, heaviest), words.unknown(0, heaviest)
    a, b = form.element(words, first), form.element(words, second)
    *result, added = trace.run(words, [*a, *b, second], len(a) + 1)
    words.assume(at_most(first + added, heaviest))  # or the result's type does not compile
    conclude(words, form, result, first + added, form.value(a) - form.value(b), 1)


def any_reduction(form: Montgomery, trace: Trace, heaviest: int) -> None:
    words = Words()
    weight = words.unknown(2, heaviest)
    a = form.element(words, weight)
    conclude(words, form, trace.run(words, [*a, weight], len(a)), 1, form.value(a, weight), 1)


def any_words(words: Words, cuts: Iterable[int]) -> list[Integer]:
    """The four words of any integer, made of unknown pieces that end where its fields do."""
    ends = sorted({*range(0, 257, 64), *(cut for cut in cuts if 0 < cut < 256)})
    pieces = {start: words.unknown(0, 2 ** (end - start) - 1) * 2 ** (start % 64) for start, end in pairwise(ends)}
    return [sum((pieces[start] for start in pieces if start // 64 == i), Integer.of(0)) for i in range(4)]


def reading(form: Saturated, trace: Trace, bits: int, zero_words: int = 0) -> None:
    words = Words()
    integer = [word for _ in range(0, bits, 256) for word in any_words(words, [*form.positions, bits])]
    integer[:zero_words] = [Integer.of(0)] * zero_words
    low_bits = words.divide(join(integer, range(0, 512, 64)), 2**bits)[1]
    conclude(words, form, trace.run(words, integer, len(form.widths)), 1, low_bits, 0)


def reading_stored(form: Saturated, trace: Trace) -> None:
    """A table holds a·2^260, reduced."""
    words = Words()
    integer = any_words(words, [position + 260 - form.positions[-1] for position in form.positions])
    value = join(integer, range(0, 256, 64))
    words.assume(at_most(value, form.p - 1))
    conclude(words, form, trace.run(words, integer, len(form.widths)), 1, value * pow(2, -260, form.p), 0)


def conclude_canonical(words: Words, form: Saturated, result: list[Integer], expected: Integer) -> None:
    integer = join(map(words.unsigned, result), range(0, 256, 64))
    words.prove_multiple(integer - expected, form.p)
    words.prove(at_most(integer, form.p - 1), "the result may be p or more")


def final_reduction(form: Saturated, trace: Trace) -> None:
    words = Words()
    a = form.element(words, 1)
    conclude_canonical(words, form, trace.run(words, a, 4), form.value(a) * pow(form.unit, -1, form.p))


def final_reduction_in_two(form: Montgomery, trace: Trace) -> None:
    """Dividing a by R gives a number of at most p. The rest is right for any such number, put in its place."""

    class Cutting(Words):
        def mark(self, x: Integer) -> Integer:
            quotient.append(x)
            return stand_in[len(quotient) - 1]

    words = Cutting()
    quotient: list[Integer] = []
    a, stand_in = form.element(words, 1), form.element(words, 1)
    words.assume(at_most(form.value(stand_in), form.p))
    conclude_canonical(words, form, trace.run(words, a, 4), form.value(stand_in))
    conclude(words, form, quotient, 1, form.value(a), 2)
    words.prove(at_most(join(quotient, form.positions), form.p), "the quotient may exceed p")


def zero_test(form: Saturated, trace: Trace) -> None:
    words = Words()
    a = form.element(words, 1)
    [bit] = trace.run(words, a, 1)
    words.prove(just_if(equal(bit, 1), some(equal(form.value(a), 0), equal(form.value(a), form.p))), "a wrong answer")


# The weights of each operation's arguments and result.
Signatures = dict[str, tuple[tuple[int, ...], int]]


def common_claims(form: Saturated, traces: Traces, signatures: Signatures) -> Claims:
    claims: Claims = {
        name: partial(operation, form, traces[name], name.split("/")[0], *signature)
        for name, signature in signatures.items()
    }
    return claims | {
        "repeated_square": partial(squares, form, traces["repeated_square"], 1),
        "paired_square": partial(squares, form, traces["paired_square"], 2),
        "from_words": partial(reading, form, traces["from_words"], form.p.bit_length()),
        "to_words": partial(final_reduction, form, traces["to_words"]),
    }


def limb_claims(form: Limbs, traces: Traces, limits: Limits) -> Claims:
    half, third, scalable = limits.any // 2, limits.any // 3, limits.products[0]
    signatures: Signatures = {
        "carry": ((limits.any,), 1),
        "sum": ((1, 1), 2 if scalable >= 2 else 1),
        "sum/heavy": ((half, half), 1),
        "twice": ((half,), 2 * half),
        "negation": ((1,), 2 if scalable >= 2 else 1),
        "difference": ((1, 1), 3 if scalable >= 3 else 1),
        "difference/heavy": ((third, half), 1),
        "signed_sum": ((limits.lazy or 1,) * 2, 4 if scalable >= 4 else 1),
        "square": ((len(limits.products),), 1),
    }
    signatures |= {f"product/{b}": ((a, b), 1) for b, a in enumerate(limits.products, 1)}
    signatures |= {f"product/{b}/halved": ((a, b), 1) for b, a in enumerate(limits.halved, 1)}
    if limits.lazy:
        signatures |= {"lazy_product": ((1, 1), limits.lazy), "lazy_square": ((1,), limits.lazy)}
    stated = limits.any, len(limits.products), len(limits.halved), limits.lazy > 0
    return common_claims(form, traces, signatures) | {
        "scale": partial(scaling, form, traces["scale"], scalable),
        "limits": lambda: demand(traces["limits"].facts == stated, "the types allow other weights"),
        "difference/any": partial(any_difference, form, traces["difference/any"], limits.any),
    }


def residue_claims(form: Saturated, traces: Traces) -> Claims:
    return {
        "is_zero": partial(zero_test, form, traces["is_zero"]),
        "from_words": partial(reading, form, traces["from_words"], 256),
        "from_stored": partial(reading_stored, form, traces["from_stored"]),
    }


def saturated_claims(form: Saturated, traces: Traces) -> Claims:
    signatures: Signatures = dict.fromkeys(["sum", "difference", "product"], ((1, 1), 1))
    signatures |= dict.fromkeys(["twice", "negation", "square"], ((1,), 1))
    if isinstance(form, Canonical):  # its other multiples, its wide integers and its sums of products are sums of these
        claims = common_claims(form, traces, signatures | {"triple": ((1,), 1)}) | residue_claims(form, traces)
        return claims | {"from_words/high": partial(reading, form, traces["from_words/wide"], 512, 4)}
    return common_claims(form, traces, signatures) | {"scale": partial(scaling, form, traces["scale"], 1)}


def montgomery_claims(form: Montgomery, traces: Traces) -> Claims:
    half = HEAVIEST_RESIDUE // 2
    signatures: Signatures = {
        "reduction": ((HEAVIEST_RESIDUE,), 1),
        "sum": ((half, half), 2 * half),
        "twice": ((half,), 2 * half),
        "negation": ((half,), half + 1),
        "difference": ((half, half), 2 * half),
        "signed_sum": ((1, 1), 3),
        "square": ((1,), 1),
        "product": ((1, 1), 1),
        "sum_of_products": ((1, 1, 1, 1), 1),
    }
    claims = common_claims(form, traces, signatures) | residue_claims(form, traces)
    return claims | {
        "scale": partial(scaling, form, traces["scale"], 1),
        "from_words/wide": partial(reading, form, traces["from_words/wide"], 512),
        "reduction/any": partial(any_reduction, form, traces["reduction/any"], HEAVIEST_RESIDUE),
        "to_words": partial(final_reduction_in_two, form, traces["to_words"]),
    }


def field_claims(backend: str, p: int, traces: Traces) -> Claims:
    if "montgomery" in traces:
        return montgomery_claims(Montgomery(p, traces["montgomery"].facts), traces)
    if "limbs" in traces:
        demand(p.bit_length() in LIMITS.get(backend, {}), f"LIMITS lacks a field of {backend}")
        return limb_claims(Limbs(p, traces["limbs"].facts), traces, LIMITS[backend][p.bit_length()])
    return saturated_claims((Canonical if "is_zero" in traces else Saturated)(p, (0, 64, 128, 192, 256)), traces)


def claims(backend: str, moduli: list[str], traces: Traces) -> Claims:
    return {
        f"{modulus}/{name}": claim
        for modulus in moduli
        for name, claim in field_claims(backend, modulus_of(modulus), traces.under(modulus)).items()
    }
