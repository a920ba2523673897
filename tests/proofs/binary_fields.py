"""What is claimed of GF(2^127) = GF(2)[z]/(z^127 + z^63 + 1) and GF(2^254) = GF(2^127)[u]/(u² + u + 1): for any words,
in each lane, an operation equals its definition. An element is a list of coefficients in GF(2^127)."""

from collections.abc import Callable
from functools import partial, reduce

from bits import ONE, ZERO, Bit, Bits, Words, carryless, plus
from traces import Claims, Trace, Traces, demand

Element = list[Bits]
NOTHING: Bits = (ZERO,) * 128


def reduced(polynomial: Bits) -> Bits:
    bits = [*polynomial, *NOTHING]
    for i in reversed(range(127, len(bits))):
        bits[i], bits[i - 64], bits[i - 127] = ZERO, bits[i - 64] ^ bits[i], bits[i - 127] ^ bits[i]
    return tuple(bits[:128])


def add(a: Element, b: Element) -> Element:
    return [reduced(plus(x, y)) for x, y in zip(a, b, strict=True)]


def multiply(a: Element, b: Element) -> Element:
    terms = [NOTHING] * 3
    for i, x in enumerate(a):
        for j, y in enumerate(b):
            terms[i + j] = plus(terms[i + j], reduced(carryless(x, y)))
    return [plus(terms[0], terms[2]), plus(terms[1], terms[2])][: max(len(a), len(b))]  # u² = u + 1


def square(a: Element) -> Element:
    """Quicker than the product, as squaring is additive."""
    first, *rest = (reduced(tuple(bit for pair in zip(x, NOTHING, strict=True) for bit in pair)) for x in a)
    return [plus(first, rest[0]), rest[0]] if rest else [first]


def conjugate(a: Element) -> Element:
    """With the other root of u² + u + 1 in the place of u."""
    return add([a[0], NOTHING], multiply(a[1:], [(ONE,), (ONE,)]))


def trace_mask(a: Element) -> Element:
    """The sum of a, a², a⁴, …, by way of the subfield."""
    powers = [add(a, conjugate(a))[:1] if len(a) == 2 else a]
    while len(powers) < 127:
        powers.append(square(powers[-1]))
    return [reduce(add, powers)[0][:1] * 64]


def z_to(exponent: int) -> Element:
    return [(ZERO,) * exponent + (ONE,)]


U: Element = [(ZERO,), (ONE,)]

# Each gives what a result must be, from the arguments, and the same form of the result.
Definition = Callable[..., tuple[Element, Element]]


def congruent(definition: Callable[..., Element]) -> Definition:
    return lambda result, *arguments: ([*map(reduced, result)], definition(*arguments))


def operation(trace: Trace, degrees: list[int], result_words: int, definition: Definition) -> None:
    """A word of the trace is a pair of lanes, which hold two records, or one record twice."""
    demand(len(trace.facts) == 1, "the trace is missing")
    count = 2 * sum(degrees)
    inputs = [tuple[Bit, ...](frozenset([1 << 64 * word + i]) for i in range(64)) for word in range(2 * count)]
    records = inputs[:count], inputs[:count] if trace.facts[0] else inputs[count:]
    results = trace.run(Words(), [word for pair in zip(*records, strict=True) for word in pair], 2 * result_words)

    def coefficients(words: list[Bits]) -> Element:
        return [sum(words[i : i + 2], ()) for i in range(0, len(words), 2)]

    for lane, words in enumerate(records):
        unread = iter(coefficients(words))
        arguments = [[next(unread) for _ in range(degree)] for degree in degrees]
        found, expected = definition(coefficients(results[lane::2]), *arguments)
        demand(found == expected, "the result differs from the definition's")


def claims(traces: Traces) -> Claims:
    table: dict[str, tuple[list[int], int, Definition]] = {}
    for field, degree in ("gf127", 1), ("gf254", 2):
        table |= {
            f"{field}/sum": ([degree] * 2, 2 * degree, congruent(add)),
            f"{field}/product": ([degree] * 2, 2 * degree, congruent(multiply)),
            f"{field}/square": ([degree], 2 * degree, congruent(lambda a: multiply(a, a))),
            f"{field}/sqrt": ([degree], 2 * degree, lambda root, a: (square(root), [*map(reduced, a)])),
            f"{field}/canonical": ([degree], 2 * degree, lambda result, a: (result, [*map(reduced, a)])),
            f"{field}/trace": ([degree], 1, lambda result, a: (result, trace_mask(a))),
        }
    table |= {f"gf127/times_z/{k}": ([1], 2, congruent(partial(multiply, z_to(k)))) for k in range(1, 64)}
    table |= {
        "gf127/select": ([1] * 3, 2, congruent(lambda a, b, c: add(c, multiply([trace_mask(a)[0][:1]], add(b, c))))),
        "gf254/sum_of_products": ([2] * 4, 4, congruent(lambda a, b, c, d: add(multiply(a, b), multiply(c, d)))),
        "gf254/scaling": ([1, 2], 4, congruent(multiply)),
        "gf254/times_u": ([2], 4, congruent(partial(multiply, U))),
        "gf254/times_u_squared": ([2], 4, congruent(partial(multiply, multiply(U, U)))),
        "gf254/conjugate": ([2], 4, congruent(conjugate)),
    }
    shared = "sum", "product", "square", "sum_of_products", "times_u", "times_u_squared", "conjugate"
    table |= {f"held/{name}": table[f"gf254/{name}"] for name in shared}
    table |= {f"held/times_z/{k}": ([2], 4, congruent(partial(multiply, z_to(k)))) for k in (27, 54)}
    table["held/keep"] = [1, 2], 4, congruent(lambda a, b: multiply([trace_mask(a)[0][:1]], b))
    return {name: partial(operation, traces[name], *entry) for name, entry in table.items()}
