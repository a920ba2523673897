"""What is claimed of the formulas within a field: exponents, roots, shared inversions, and BN254's tower."""

from collections.abc import Callable
from itertools import product

from algebra import Element, Field
from branches import Branch, PrimeBranch, except_at
from traces import Trace, Unproved, demand


class Exponents:
    """The rules for a chain of products, on the exponents of its input."""

    def product(self, a: int, b: int) -> int:
        return a + b

    def constant(self, _value: int) -> None:
        raise Unproved("a chain has no constants")


def chain(trace: Trace, exponent: int, count: int = 1) -> None:
    inputs = [1 << 512 * i for i in range(count)]  # far enough apart that they cannot be mistaken for one another
    demand(trace.run(Exponents(), inputs, count) == [exponent * a for a in inputs], "the exponent is wrong")


def inverses(field: Field, trace: Trace) -> None:
    """With zeros in any places."""
    unknowns = [field.unknown() for _ in range(3)]

    def claim(branch: Branch) -> None:
        for values in product(*((a, field.zero) for a in unknowns)):
            demand(branch.results(trace, values, 3) == [a and 1 / a for a in values], "an inverse is wrong")

    except_at(field, unknowns, claim)


def sqrt_ratio(field: Field, trace: Trace) -> None:
    unknowns = field.unknown(), field.unknown()

    def claim(branch: PrimeBranch) -> None:
        for n, d in product(*((a, field.zero) for a in unknowns)):
            exists, root = branch.results(trace, [n, d], 2)
            is_square = branch.is_square(n / d) if d else not n
            demand(branch.is_set(exists) == is_square, "it mistakes which ratios are squares")
            demand(root * root is (d and n / d * (1 if is_square else branch.nonsquare)), "the root is wrong")

    except_at(field, unknowns, claim)


class Tower:
    """GF(p¹²) = GF(p)[i, w], with i² = −1 and w⁶ = 9 + i."""

    def __init__(self, p: int) -> None:
        self.field = Field(p)
        self.i = self.field.adjoin(-self.field.one)
        self.w = self.field.adjoin(9 + self.i, degree=6)

    def basis(self, powers: tuple[int, ...]) -> list[Element]:
        return [self.w**k * unit for k in powers for unit in (self.field.one, self.i)]

    def check(self, trace: Trace, shapes: list[tuple[int, ...]], is_right: Callable[..., bool]) -> None:
        """A shape is the powers of w whose coefficients are held. The result has that of the first argument."""

        def value(words: list[Element], shape: tuple[int, ...]) -> Element:
            return sum((a * b for a, b in zip(words, self.basis(shape), strict=True)), self.field.zero)

        arguments = [[self.field.unknown() for _ in range(2 * len(shape))] for shape in shapes]
        branch = PrimeBranch(self.field, [])
        result = branch.results(trace, [word for words in arguments for word in words], len(arguments[0]))
        demand(
            is_right(value(result, shapes[0]), *map(value, arguments, shapes)),
            "the result differs from the definition's",
        )
        demand(len(branch.nonzero) <= 1 and not branch.answers, "the proof leaves out inputs")

    def frobenius(self, a: Element) -> Element:
        """It fixes the coefficients, which lie in GF(p)."""
        ring = self.field.ring
        images = {str(root.numerator): (root**self.field.p).numerator for root in (self.i, self.w)}
        return self.field.fraction(a.numerator.compose(*(images.get(str(x), x) for x in ring.gens())))


SHAPES = {2: (0,), 6: (0, 2, 4), 12: (0, 2, 4, 1, 3, 5)}
