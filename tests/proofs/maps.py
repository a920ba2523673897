"""What is claimed of the maps. Each equals its published definition, and lands on its curve. Its inverse finds every
input, in exactly one slot, and whatever else it finds is a preimage too."""

from collections.abc import Callable
from functools import partial
from itertools import combinations

from algebra import Element
from branches import ONES, BinaryBranch, PrimeBranch, except_at, for_every_element
from groups import Affine, Edwards, Gls254, Weierstrass
from published import ELLIGATOR_S, MONTGOMERY_A, P256_Z
from traces import Traces, Unproved, demand

WRONG_IMAGE, OFF_CURVE = "the image differs from the definition's", "the image is off the curve"
WRONG_PREIMAGE, LOST_PREIMAGE = "a preimage maps elsewhere", "an input is not found in exactly one slot"


def with_parity(branch: PrimeBranch, square: Element, is_odd: bool) -> Element:
    """A square root."""
    demand(branch.is_square(square), OFF_CURVE)
    root = square and branch.root(square)
    return root if branch.is_odd(root) == is_odd else -root


def elligator1(curve: Edwards, branch: PrimeBranch, t: Element) -> Affine:
    """Theorem 1 of the paper."""

    def chi(a: Element) -> int:
        return 1 if branch.is_square(a) else -1

    if branch.is_zero(1 - t * t):
        return curve.field.zero, curve.field.one
    s = curve.field.of(ELLIGATOR_S)
    c = 2 / (s * s)
    r, u = c + 1 / c, (1 - t) * branch.inverse(1 + t)
    v = u**5 + (r * r - 2) * u**3 + u
    X, Y = chi(v) * u, branch.root_power(chi(v) * v) * v * chi(u * u + 1 / (c * c))
    return (c - 1) * s * X * (1 + X) * branch.inverse(Y), (r * X - (1 + X) ** 2) * branch.inverse(r * X + (1 + X) ** 2)


def elligator2(curve: Edwards, branch: PrimeBranch, t: Element) -> Affine:
    """Sections 6.7.1 and 6.8.2 of RFC 9380."""
    u = -MONTGOMERY_A * branch.inverse(1 + 2 * t * t)
    is_first = branch.is_square(u**3 + MONTGOMERY_A * u * u + u)
    u = u if is_first else -u - MONTGOMERY_A
    v = with_parity(branch, u**3 + MONTGOMERY_A * u * u + u, is_first)
    scale = with_parity(branch, curve.field.of(-MONTGOMERY_A - 2), False)
    return scale * u * branch.inverse(v), (u - 1) * branch.inverse(u + 1)


def elligator(curve: Edwards, traces: Traces, definition: Callable[[Edwards, PrimeBranch, Element], Affine]) -> None:
    def claim(branch: PrimeBranch, t: Element) -> None:
        point, expected = branch.results(traces["map"], [t], 4), definition(curve, branch, t)
        demand(not branch.is_zero(point[2]) and curve.holds(point, expected), WRONG_IMAGE)
        demand(curve.has(*expected), OFF_CURVE)
        exists, found = branch.results(traces["unmap"], point, 2)
        demand(branch.is_set(exists) and found in (t, -t) and not branch.is_odd(2 * found), LOST_PREIMAGE)
        if definition is elligator2:
            numerator, denominator = branch.results(traces["map_to_u"], [t], 2)
            demand(numerator * branch.inverse(denominator) is (1 + expected[1]) / (1 - expected[1]), WRONG_IMAGE)

    for_every_element(curve.field, claim)


# Each of these gives the image's x, and whether the inverse should find t in the second pair of slots.
Definition = Callable[[Weierstrass, PrimeBranch, Element], tuple[Element, bool]]


def swu(curve: Weierstrass, branch: PrimeBranch, t: Element) -> tuple[Element, bool]:
    """Section 6.6.2 of RFC 9380."""
    s = P256_Z * t * t
    x = curve.b / (P256_Z * curve.a) if branch.is_zero(s * s + s) else -curve.b / curve.a * (1 + 1 / (s * s + s))
    return (x, False) if branch.is_square(curve.right_side(x)) else (s * x, True)


def svdw(curve: Weierstrass, branch: PrimeBranch, t: Element) -> tuple[Element, bool]:
    """Section 6.6.1 of RFC 9380, with Z = 1."""
    g = curve.right_side(curve.field.one)
    plus, minus = 1 + t * t * g, 1 - t * t * g
    reciprocal, half = branch.inverse(plus * minus), curve.field.one / 2
    offset = t * minus * reciprocal * with_parity(branch, -3 * g, False)
    for x in -half - offset, -half + offset:
        if branch.is_square(curve.right_side(x)):
            return x, False
    return 1 - 4 * g / 3 * (plus * plus * reciprocal) ** 2, True


def slotted_map(curve: Weierstrass, traces: Traces, definition: Definition) -> None:
    def claim(branch: PrimeBranch, t: Element) -> None:
        x, y = branch.results(traces["map"], [t], 2)
        demand(x is definition(curve, branch, t)[0] and branch.is_odd(y) == branch.is_odd(t), WRONG_IMAGE)
        demand(y * y is curve.right_side(x), OFF_CURVE)

    for_every_element(curve.field, claim)


def slotted_inverse(
    curve: Weierstrass, traces: Traces, definition: Definition, special: Callable[[Element], Element]
) -> None:
    """The map has a rule of its own for the zeros of `special`, which the inverse need not find."""
    demand(traces["unmap"].facts == (4,), "the trace is missing, or has other slots")

    def claim(pair: tuple[int, int], branch: PrimeBranch, t: Element) -> None:
        point = branch.results(traces["map"], [t], 2)
        slots = [branch.run(traces["unmap"], [*point, slot], 2) for slot in pair]
        found = [value() for exists, value in slots if branch.is_set(exists())]
        demand(all(branch.results(traces["map"], [other], 2) == point for other in found), WRONG_PREIMAGE)
        belongs_here = definition(curve, branch, t)[1] == (pair == (2, 3))
        demand(branch.is_zero(special(t)) or found.count(t) == belongs_here, LOST_PREIMAGE)

    for pair in (0, 1), (2, 3):
        for_every_element(curve.field, partial(claim, pair))


def isogenous_map(curve: Weierstrass, traces: Traces) -> None:
    def claim(branch: PrimeBranch, t: Element) -> None:
        x, y, z = branch.results(traces["hash_map"], [t], 3)
        demand(not x and y if branch.is_zero(z) else (y / z) ** 2 is curve.right_side(x / z), OFF_CURVE)

    for_every_element(curve.field, claim)


def swift_candidates(curve: Weierstrass, branch: PrimeBranch, u: Element, t: Element) -> list[Element]:
    """XSwiftEC, of BIP 324."""
    one, minus_three = curve.field.one, curve.field.of(-3)
    u, t = (one if branch.is_zero(a) else a for a in (u, t))
    t = 2 * t if branch.is_zero(curve.right_side(u) + t * t) else t
    X = (curve.right_side(u) - t * t) / (2 * t)
    Y = (X + t) / (branch.root_power(minus_three) * minus_three * u)
    return [u + 4 * Y * Y, (-X / Y - u) / 2, (X / Y - u) / 2]


def swift_map(curve: Weierstrass, traces: Traces) -> None:
    """For any u and t; for those where either is 0; and for those where the map doubles t."""
    field = curve.field

    def claim(branch: PrimeBranch, u: Element, t: Element) -> None:
        on_curve = (x for x in swift_candidates(curve, branch, u, t) if branch.is_square(curve.right_side(x)))
        demand(branch.results(traces["map"], [u, t], 1) == [next(on_curve, None)], WRONG_IMAGE)

    def doubled(branch: PrimeBranch, u: Element) -> None:
        if branch.is_square(-curve.right_side(u)):
            claim(branch, u, with_parity(branch, -curve.right_side(u), branch.choose()))

    u, t = field.unknown(), field.unknown()
    never_zero = map(curve.right_side, swift_candidates(curve, PrimeBranch(field, []), u, t))  # as the order is odd
    except_at(field, [u, t, curve.right_side(u) + t * t, *never_zero], lambda branch: claim(branch, u, t))
    for_every_element(field, doubled)
    for_every_element(field, lambda branch, t: claim(branch, field.zero, t))
    for_every_element(field, lambda branch, u: claim(branch, u, field.zero))


def swift_inverse(curve: Weierstrass, traces: Traces) -> None:
    u, t = curve.field.unknown(), curve.field.unknown()

    def claim(branch: PrimeBranch) -> None:
        [x] = branch.results(traces["map"], [u, t], 1)
        slots = [branch.run(traces["unmap"], [x, u, slot], 2) for slot in range(8)]
        found = [value() for exists, value in slots if branch.is_set(exists())]
        demand(all(branch.results(traces["map"], [u, other], 1) == [x] for other in found), WRONG_PREIMAGE)
        demand(found.count(t) == 1, LOST_PREIMAGE)

    x = swift_candidates(curve, PrimeBranch(curve.field, []), u, t)
    coincidences = [a**3 - u**3 for a in x] + [a - b for a, b in combinations(x, 2)]
    discriminants = [4 * curve.right_side(u) + 3 * u * u * (a - u) for a in x]
    never_zero = map(curve.right_side, [u, *x, -x[0] - u])
    except_at(curve.field, [u, t, *coincidences, *discriminants, *never_zero], claim)


def binary_svdw(curve: Gls254, traces: Traces) -> None:
    """Algorithm 4 of "Binary Elligator Squared". Of the two roots of X² + X = a, the lowest bit names one."""
    field, u = curve.field, curve.generator
    z = curve.z
    t = field.unknown() + field.unknown() * u
    c = t * t + t + u
    candidates = [c * scale / (1 + z + z * z) for scale in (z, 1 + z, z + z * z)]

    def claim(branch: BinaryBranch) -> None:
        def trace(a: Element) -> bool:
            return branch.trace(a.coefficients(u)[1])

        def root_of(a: Element) -> tuple[Element, bool]:
            return a * a + a, branch.trace(a.coefficients(u)[0])

        def image(t: Element) -> list[Element]:
            return branch.results(traces["map"], t.coefficients(u), 5)

        branch.traces[(t * t + t).coefficients(u)[1]] = False  # as Tr a² = Tr a
        x = next((x for x in candidates if not trace(x + u + curve.b / x)), None)
        if x is None:
            raise Unproved(OFF_CURVE)
        *words, plus_n = point = image(t)
        held_x, held_w = curve.elements(words)
        is_held = branch.is_set(plus_n)
        demand(is_held != trace(x) and held_x is (x if is_held else curve.b / x), WRONG_IMAGE)
        demand(root_of(held_w + (not is_held)) == (x + u + curve.b / x, root_of(t)[1]), OFF_CURVE)

        slots = [branch.run(traces["unmap"], [*words, ONES * is_held, slot], 3) for slot in (0, ONES)]
        found = [low() + high() * u for exists, low, high in slots if branch.is_set(exists())]
        demand(all(image(other) == point for other in found), WRONG_PREIMAGE)
        demand([*map(root_of, found)].count(root_of(t)) == 1, LOST_PREIMAGE)

    except_at(field, [*candidates, curve.b], claim)  # Tr c = 1, so none of these is ever zero
