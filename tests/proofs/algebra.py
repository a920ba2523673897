"""Exact arithmetic on rational functions over GF(p), with roots adjoined as they are needed.

An element is held in a canonical form: a fraction in lowest terms, whose numerator is reduced by the equation of each
root, and whose denominator is monic and free of roots. Equal elements are one Python object.
"""

from functools import cache, cached_property
from itertools import count
from typing import Any

import flint
from traces import demand

Polynomial = Any  # FLINT's
ROOTS, UNKNOWNS = 40, 24


class Field:
    def __init__(self, p: int) -> None:
        # Each root outranks all that was there before it, so that division by its equation lowers its degree.
        context = flint.nmod_mpoly_ctx if p == 2 else flint.fmpz_mod_mpoly_ctx
        self.ring = context.get([f"v{i}" for i in range(ROOTS + UNKNOWNS)], modulus=p, ordering="lex")
        self.p = p
        self.equations: dict[int, Polynomial] = {}  # by the index of the root
        self.unused = count(ROOTS)
        self.elements: dict[str, Element] = {}
        self.roots: dict[tuple[Element, Element | int, int], Element] = {}
        self.zero, self.one = self.of(0), self.of(1)

    def of(self, value: "Element | int") -> "Element":
        return value if isinstance(value, Element) else constant(self, value % self.p)

    def unknown(self) -> "Element":
        return self.fraction(self.ring.gen(next(self.unused)))

    def adjoin(self, value: "Element", linear: int = 0, degree: int = 2) -> "Element":
        """An x with x^degree + linear·x = value. It is held as a root that is integral, over value's denominator."""
        if (value, linear, degree) not in self.roots:
            demand(len(self.equations) < ROOTS, "too many roots")
            index = ROOTS - 1 - len(self.equations)
            root, scale = self.ring.gen(index), value.denominator ** (degree - 1)
            self.equations[index] = root**degree + (linear * root - value.numerator) * scale
            self.roots[value, linear, degree] = self.fraction(root, value.denominator)
        return self.roots[value, linear, degree]

    def reduced(self, polynomial: Polynomial) -> Polynomial:
        degrees = polynomial.degrees()
        for index in sorted(self.equations):
            if degrees[index] > 1:
                polynomial %= self.equations[index]
                degrees = polynomial.degrees()
        return polynomial

    def fraction(self, numerator: Polynomial, denominator: Polynomial = 1) -> "Element":
        numerator, denominator = self.reduced(numerator), self.ring.constant(1) * denominator
        common = numerator.gcd(denominator) * denominator.leading_coefficient()
        element = Element(self, numerator / common, denominator / common)
        return self.elements.setdefault(f"{element.numerator}/{element.denominator}", element)


class Element:
    def __init__(self, field: Field, numerator: Polynomial, denominator: Polynomial) -> None:
        self.field, self.numerator, self.denominator = field, numerator, denominator

    def __bool__(self) -> bool:
        return not self.numerator.is_zero()

    def __add__(self, other: "Element | int") -> "Element":
        return add(self, self.field.of(other))

    def __mul__(self, other: "Element | int") -> "Element":
        return multiply(self, self.field.of(other))

    def __neg__(self) -> "Element":
        return self * -1

    def __sub__(self, other: "Element | int") -> "Element":
        return self + -other

    def __rsub__(self, other: int) -> "Element":
        return -self + other

    def __truediv__(self, other: "Element | int") -> "Element":
        return self * invert(self.field.of(other))

    def __rtruediv__(self, other: int) -> "Element":
        return invert(self) * other

    def __pow__(self, exponent: int) -> "Element":
        half = (self * self) ** (exponent // 2) if exponent > 1 else self.field.one
        return half * self if exponent % 2 else half

    __radd__, __rmul__ = __add__, __mul__

    @cached_property
    def number(self) -> int | None:
        """The integer, if this is a constant."""
        if self.numerator.is_constant() and self.denominator.is_one():
            return int(self.numerator.leading_coefficient()) if self else 0
        return None

    def coefficients(self, root: "Element") -> tuple["Element", "Element"]:
        """The a and b of a + b·root."""
        b = self.field.fraction(self.numerator.derivative(root.numerator.degrees().index(1)), self.denominator)
        return self - b * root, b


@cache
def constant(field: Field, value: int) -> Element:
    return field.fraction(field.ring.constant(value))


@cache
def add(a: Element, b: Element) -> Element:
    return a.field.fraction(a.numerator * b.denominator + b.numerator * a.denominator, a.denominator * b.denominator)


@cache
def multiply(a: Element, b: Element) -> Element:
    return a.field.fraction(a.numerator * b.numerator, a.denominator * b.denominator)


@cache
def invert(a: Element) -> Element:
    """Conjugates clear the denominator of one quadratic root after another."""
    field, numerator, denominator = a.field, a.denominator, a.numerator
    for index, equation in sorted(field.equations.items()):
        if denominator.degrees()[index] > 0:
            conjugate = denominator - denominator.derivative(index) * equation.derivative(index)
            numerator, denominator = field.reduced(numerator * conjugate), field.reduced(denominator * conjugate)
    demand(not denominator.is_zero() and not any(denominator.degrees()[:ROOTS]), "a division by zero")
    return field.fraction(numerator, denominator)


@cache
def factors(a: Element) -> tuple[Element, dict[Element, int]]:
    """A constant, and the exponent of each monic polynomial."""
    (scale, above), (_, below) = a.numerator.factor(), a.denominator.factor()
    exponents = {
        a.field.fraction(factor): sign * power for sign, part in ((1, above), (-1, below)) for factor, power in part
    }
    return a.field.of(int(scale)), exponents
