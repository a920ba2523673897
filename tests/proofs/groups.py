"""What is claimed of the group laws: for any points, in any projective form, each gives the textbook's result."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial

from algebra import Element, Field
from branches import ONES, BinaryField, Branch, PrimeBranch, except_at
from published import EDWARDS, MONTGOMERY_A, WEIERSTRASS, modulus_of
from traces import Claims, Trace, Traces, demand

Affine = tuple[Element, Element]
Point = Affine | None  # or the point at infinity


def chord_and_tangent(p: Point, q: Point, a1: int, a2: Element | int, a4: Element | int) -> Point:
    """On y² + a₁xy = x³ + a₂x² + a₄x + a₆."""
    if p is None or q is None:
        return p or q
    (x1, y1), (x2, y2) = p, q
    if x1 is x2 and not y1 + y2 + a1 * x1:
        return None
    slope = (3 * x1 * x1 + 2 * a2 * x1 + a4 - a1 * y1) / (2 * y1 + a1 * x1) if x1 is x2 else (y2 - y1) / (x2 - x1)
    x3 = slope * slope + a1 * slope - a2 - x1 - x2
    return x3, slope * (x1 - x3) - y1 - a1 * x3


class Curve(ABC):
    """A curve as the textbook has it, and how the library holds its points."""

    field: Field
    identity: Point

    @abstractmethod
    def any_point(self) -> Affine: ...

    @abstractmethod
    def negate(self, p: Affine) -> Affine: ...

    @abstractmethod
    def add(self, p: Point, q: Point) -> Point: ...

    @abstractmethod
    def held(self, p: Point, z: Element) -> list[Element]:
        """The coordinates, with this scale."""

    def holds(self, coordinates: list[Element], p: Point) -> bool:
        return bool(coordinates[2]) and coordinates == self.held(p, coordinates[2])

    def words(self, elements: Sequence[Element]) -> list[Element]:
        return list(elements)

    def elements(self, words: list[Element]) -> list[Element]:
        return words

    def run(self, branch: Branch, trace: Trace, inputs: Sequence[Element], count: int, *bits: int) -> list[Element]:
        size = len(self.words([self.field.one]))
        return self.elements(branch.results(trace, [*self.words(inputs), *bits], size * count))


class Edwards(Curve):
    def __init__(self, name: str) -> None:
        self.field = Field(modulus_of(f"{name}::Prime"))
        self.a, numerator, denominator = EDWARDS[name]
        self.d = self.field.of(numerator) / denominator
        self.identity = self.field.zero, self.field.one

    def has(self, x: Element, y: Element) -> bool:
        return self.a * x * x + y * y is 1 + self.d * x * x * y * y

    def any_point(self) -> Affine:
        x = self.field.unknown()
        return x, self.field.adjoin((1 - self.a * x * x) / (1 - self.d * x * x))

    def negate(self, p: Affine) -> Affine:
        return -p[0], p[1]

    def add(self, p: Point, q: Point) -> Point:
        assert p and q
        (x1, y1), (x2, y2) = p, q
        term = self.d * x1 * x2 * y1 * y2
        return (x1 * y2 + x2 * y1) / (1 + term), (y1 * y2 - self.a * x1 * x2) / (1 - term)

    def held(self, p: Point, z: Element) -> list[Element]:
        assert p
        return [p[0] * z, p[1] * z, z, p[0] * p[1] * z]


class Weierstrass(Curve):
    def __init__(self, name: str) -> None:
        self.field = Field(modulus_of(f"{name}::Prime"))
        self.a, self.b = map(self.field.of, WEIERSTRASS[name])
        self.identity = None

    def right_side(self, x: Element) -> Element:
        return x**3 + self.a * x + self.b

    def any_point(self) -> Affine:
        x = self.field.unknown()
        return x, self.field.adjoin(self.right_side(x))

    def negate(self, p: Affine) -> Affine:
        return p[0], -p[1]

    def add(self, p: Point, q: Point) -> Point:
        return chord_and_tangent(p, q, 0, 0, self.a)

    def held(self, p: Point, z: Element) -> list[Element]:
        return [p[0] * z, p[1] * z, z] if p else [self.field.zero, z, self.field.zero]

    def holds(self, coordinates: list[Element], p: Point) -> bool:
        z = coordinates[2 if p else 1]
        return bool(z) and coordinates == self.held(p, z)


class OverExtension(Curve):
    """Each coordinate is a + b·generator. It is given by its value, with an unknown for its conjugate's."""

    generator: Element

    def words(self, elements: Sequence[Element]) -> list[Element]:
        conjugate = -self.generator - (self.field.p == 2)
        slopes = [(a - self.conjugate(i)) / (self.generator - conjugate) for i, a in enumerate(elements)]
        return [word for a, b in zip(elements, slopes, strict=True) for word in (a - b * self.generator, b)]

    def conjugate(self, index: int) -> Element:
        return self.field.fraction(self.field.ring.gens()[-1 - index])

    def elements(self, words: list[Element]) -> list[Element]:
        return [a + b * self.generator for a, b in zip(words[::2], words[1::2], strict=True)]


class Twist(OverExtension, Weierstrass):
    """BN254's G2."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.generator = self.field.adjoin(-self.field.one)
        self.xi = 9 + self.generator
        self.b /= self.xi


class Gls254(OverExtension):
    """y² + xy = x³ + ux² + bx. An element P is the point P + N, where N = (0, 0)."""

    def __init__(self, _name: str) -> None:
        self.field = field = BinaryField()
        self.z, self.generator, self.sqrt_b = field.z, field.u, 1 + field.z**27
        self.b = self.sqrt_b**2
        self.identity = field.zero, field.zero

    def any_point(self) -> Affine:
        x = self.field.unknown()
        return x, x * self.field.adjoin(x + self.generator + self.b / x, linear=1)

    def negate(self, p: Affine) -> Affine:
        return p[0], p[0] + p[1]

    def add(self, p: Point, q: Point) -> Point:
        return chord_and_tangent(
            chord_and_tangent(p, q, 1, self.generator, self.b), self.identity, 1, self.generator, self.b
        )

    def held(self, p: Point, z: Element) -> list[Element]:
        assert p
        x, y = p
        s = y + x * x + self.generator * x + self.b
        return [x * z / self.sqrt_b, s * z * z / self.sqrt_b, z, x * z * z / self.sqrt_b]


def law(
    curve: Curve,
    trace: Trace,
    points: list[Point],
    expected: Point,
    bits: tuple[int, ...] = (),
    *,
    is_mixed: bool = False,
    exceptions: Sequence[Element] = (),
) -> None:
    scales = [curve.field.unknown() for _ in points]
    inputs = [coordinate for p, z in zip(points, scales, strict=True) for coordinate in curve.held(p, z)]
    inputs += [1 / scales[-1]] if is_mixed else []

    def claim(branch: Branch) -> None:
        result = curve.run(branch, trace, inputs, len(curve.held(curve.identity, curve.field.one)), *bits)
        demand(curve.holds(result, expected), "the result differs from the textbook's")

    except_at(curve.field, [*scales, *exceptions], claim)


def cases(curve: Curve, name: str) -> list[Point]:
    """P and Q are any points, and O is the identity."""
    p = curve.any_point()
    return [{"P": p, "-P": curve.negate(p), "Q": curve.any_point(), "O": curve.identity}[x] for x in name.split(",")]


def addition(make: Callable[[], Curve], trace: Trace, case: str, minus: int, is_mixed: bool) -> None:
    curve = make()
    p, q = cases(curve, case)
    law(curve, trace, [p, q], curve.add(p, curve.negate(q) if q and minus else q), (minus,), is_mixed=is_mixed)


def doubling(make: Callable[[], Curve], trace: Trace, case: str, count: int) -> None:
    """Leaves out the points of order 2 and 4 of a Weierstrass curve, which has none."""
    curve = make()
    points = cases(curve, case)
    multiples = [curve.add(*points) if len(points) == 2 else points[0]]
    for _ in range(count):
        multiples.append(curve.add(multiples[-1], multiples[-1]))
    exceptions = [p[1] for p in multiples[:-1] if p and isinstance(curve, Weierstrass)]
    law(curve, trace, points, multiples[-1], (0,) * (len(points) - 1), exceptions=exceptions)


def negation(make: Callable[[], Curve], trace: Trace) -> None:
    curve = make()
    p = curve.any_point()
    law(curve, trace, [p], curve.negate(p))


def identity(make: Callable[[], Curve], trace: Trace) -> None:
    curve = make()
    law(curve, trace, [], curve.identity)


SUMS = [("P,Q", 0), ("P,Q", 1), ("P,P", 0), ("P,P", 1), ("O,P", 0), ("P,O", 0), ("O,O", 0)]


def window_claims(make: Callable[[], Curve], traces: Traces, group: str) -> Claims:
    """Of the steps that a multiplication by windows takes."""
    traces = traces.under(group)
    claims: Claims = {
        "identity": partial(identity, make, traces["identity"]),
        "sum_and_doubling": partial(doubling, make, traces["sum/1"], "P,O", 1),
    }
    for case, minus in SUMS:
        claims[f"sum/{case.replace(',', '+-'[minus])}"] = partial(addition, make, traces["sum/0"], case, minus, False)
    for case, count in ("P", 1), ("P", 2), ("O", 1), ("O", 2):
        claims[f"doubling/{2**count}{case}"] = partial(doubling, make, traces[f"doubling/{count}"], case, count)
    return {f"{group}/{name}": claim for name, claim in claims.items()}


def group_claims(make: Callable[[], Curve], traces: Traces, group: str) -> Claims:
    claims = window_claims(make, traces, group)
    claims[f"{group}/negation"] = partial(negation, make, traces[f"{group}/negation"])
    for case, minus in SUMS:
        if not case.endswith("O") or make().identity:
            claim = partial(addition, make, traces[f"{group}/mixed_sum"], case, minus, True)
            claims[f"{group}/mixed_sum/{case.replace(',', '+-'[minus])}"] = claim
    return claims


def completeness(curve: Edwards) -> None:
    """What Bernstein and Lange's theorem needs, for the law's denominators never to vanish."""
    branch = PrimeBranch(curve.field, [])
    demand(branch.is_square(curve.field.of(curve.a)) and not branch.is_square(curve.d), "the law has exceptions")


def ladder_step(field: Field, trace: Trace) -> None:
    """v is adjoined, so the points may lie on the twist too."""
    q, r = ((u, field.adjoin(u**3 + MONTGOMERY_A * u * u + u)) for u in (field.unknown(), field.unknown()))
    gap, double, total = (chord_and_tangent(q, other, 0, MONTGOMERY_A, 1) for other in ((r[0], -r[1]), q, r))
    assert gap and double and total
    z, w = field.unknown(), field.unknown()

    def claim(branch: Branch) -> None:
        for swap, state in (0, [q[0] * z, z, r[0] * w, w]), (ONES, [r[0] * w, w, q[0] * z, z]):
            x2, z2, x3, z3 = branch.results(trace, [swap, gap[0], *state], 4)
            demand(x2 / z2 is double[0] and x3 / z3 is total[0], "the result differs from the textbook's")

    except_at(field, [], claim)


def cube_root_endomorphism(curve: Weierstrass, trace: Trace) -> None:
    x, y, z = (curve.field.unknown() for _ in range(3))

    def claim(branch: Branch) -> None:
        image = curve.run(branch, trace, [x, y, z], 3)
        beta = image[0] / x
        demand(not beta * beta + beta + 1 and image[1:] == [y, z], "it is not (βx, y)")

    except_at(curve.field, [], claim)


def twisted_frobenius(curve: Twist, trace: Trace) -> None:
    x, y, z = map(curve.conjugate, range(3))
    expected = [x * curve.xi ** (curve.field.p // 3), y * curve.xi ** (curve.field.p // 2), z]
    inputs = [curve.field.unknown() for _ in range(3)]
    except_at(curve.field, [], lambda branch: demand(curve.run(branch, trace, inputs, 3) == expected, "it is not ψ"))


def binary_endomorphism(curve: Gls254, trace: Trace) -> None:
    """(x, y) ↦ (x̄, ȳ + ux̄), for any pair of elements."""
    u = curve.generator
    parts = [(curve.field.unknown(), curve.field.unknown()) for _ in range(3)]
    (x, y, z), (x_bar, y_bar, z_bar) = ([a + b * root for a, b in parts] for root in (u, u + 1))
    inputs = [word for a in curve.held((x, y), z) for word in a.coefficients(u)]

    def claim(branch: Branch) -> None:
        image = curve.elements(branch.results(trace, inputs, 8))
        demand(image == curve.held((x_bar, y_bar + u * x_bar), z_bar), "it is not ζ")

    except_at(curve.field, [], claim)


def slopes(curve: Gls254, traces: Traces) -> None:
    """A slope is y/x. The identity has none, and is written as (0, 0)."""
    p, q = curve.any_point(), curve.any_point()
    for other in q, p, curve.negate(p):
        x, y = curve.add(p, other) or p
        inputs = [p[0], p[1] / p[0], other[0], other[1] / other[0]]
        sigma = inputs[1] + inputs[3] + 1

        def claim(branch: Branch, inputs: list[Element] = inputs, x: Element = x, y: Element = y) -> None:
            denominator = curve.run(branch, traces["slope_sum"], [*inputs, curve.field.zero], 3)[0]
            total = curve.run(branch, traces["slope_sum"], [*inputs, denominator and 1 / denominator], 3)[1:]
            demand(total == [x, x and y / x], "the result differs from the textbook's")
            demand(curve.holds(curve.run(branch, traces["from_slope"], inputs[:2], 4), p), "it is another point")

        except_at(curve.field, [sigma] * bool(sigma), claim)
