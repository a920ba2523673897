"""What is claimed of Curve25519's coset test: for every P of order ℓ and every k, it finds k from P + kT.

The proof needs no theory of pairings. Every such P is 8R for a point R of order ℓ, so the trace is run on 8R + kT, with
coordinates that are functions of an unknown point R. The number that the test raises to a power then turns out to be a
constant times a fourth power, h⁴. The number whose symbol it takes is a constant times a square, or that times h. So
the result depends only on those constants and on whether h is a square at R, and both answers to that are tried.

That holds wherever neither number is zero. Their zeros are found, and each must be a point of low order.
"""

from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

import flint
from branches import ONES, is_residue
from flint.utils.flint_exceptions import DomainError
from published import EDWARDS, modulus_of
from traces import Claims, Traces, Unproved, demand

Polynomial = Any  # FLINT's

PRIME = modulus_of("curve25519::Prime")
RING = flint.fmpz_mod_poly_ctx(PRIME)
A, D = EDWARDS["curve25519"][0], EDWARDS["curve25519"][1] * pow(EDWARDS["curve25519"][2], -1, PRIME)

# The curve is v² = (1 − y²)(a − dy²), where v = x(a − dy²). The second factor is not zero at any point.
Y = RING.gen()
V_SQUARED = (1 - Y * Y) * (A - D * Y * Y)


@dataclass(frozen=True)
class Function:
    """(a + bv)/denominator, in lowest terms. Scaling the input's coordinates by z multiplies it by z^degree."""

    a: Polynomial
    b: Polynomial = RING.zero()
    denominator: Polynomial = RING.one()
    degree: int = 0

    @staticmethod
    def of(value: "Function | int") -> "Function":
        return value if isinstance(value, Function) else Function(RING(value))

    @staticmethod
    def fraction(a: Polynomial, b: Polynomial, denominator: Polynomial, degree: int) -> "Function":
        common = denominator.gcd(a).gcd(b) * denominator.leading_coefficient()
        return Function(a // common, b // common, denominator // common, degree)

    def __add__(self, value: "Function | int") -> "Function":
        other = Function.of(value)
        demand(self.degree == other.degree, "the result may depend on the scale of the coordinates")
        left, right = self.denominator, other.denominator
        a, b = self.a * right + other.a * left, self.b * right + other.b * left
        return Function.fraction(a, b, left * right, self.degree)

    def __sub__(self, other: "Function | int") -> "Function":
        return self + other * -1

    def __mul__(self, value: "Function | int") -> "Function":
        other = Function.of(value)
        a, b = self.a * other.a + self.b * other.b * V_SQUARED, self.a * other.b + self.b * other.a
        return Function.fraction(a, b, self.denominator * other.denominator, self.degree + other.degree)

    def __truediv__(self, other: "Function") -> "Function":
        a, b = other.a * other.denominator, -other.b * other.denominator
        return self * Function(a, b, other.norm(), -other.degree)

    def norm(self) -> Polynomial:
        """Of the numerator. It vanishes at the y of every point where the function does."""
        return self.a * self.a - self.b * self.b * V_SQUARED

    def number(self) -> int:
        is_constant = self.a.is_constant() and self.b.is_zero() and self.denominator.is_one() and self.degree == 0
        demand(is_constant, "a test for zero may go either way")
        return int(self.a[0])

    def as_square(self) -> "tuple[int, Function] | None":
        """A constant c and a function r, such that this is cr². The answer is checked, however it was found."""
        a, b = self.a * self.denominator, self.b * self.denominator

        # If a + bv has the norm n², then (a + bv + n)² = (a + bv)·2(a + n). So it is a square if a + n is.
        n = a if b.is_zero() else square_root(a * a - b * b * V_SQUARED)
        if n is None or (a + n).is_zero() or self.degree % 2:
            return None
        for factor, its_root in (RING.one(), Function.of(1)), (V_SQUARED, Function(RING.zero(), RING.one())):
            if (s := square_root(((a + n) * factor).monic())) is not None:
                root = replace(Function(a + n, b, s * self.denominator) * its_root, degree=self.degree // 2)
                square = root * root
                constant = int(
                    (self.a + self.b * Y).leading_coefficient() / (square.a + square.b * Y).leading_coefficient()
                )
                demand(square * constant == self, "a square root is wrong")
                return constant, root
        return None


def square_root(polynomial: Polynomial) -> Polynomial | None:
    try:
        return polynomial.sqrt()
    except DomainError:
        return None


Point = tuple[Function, Function]
IDENTITY = Function.of(0), Function.of(1)
ANY_POINT = Function.fraction(RING.zero(), RING.one(), A - D * Y * Y, 0), Function(Y)


def add(p: Point, q: Point) -> Point:
    (x1, y1), (x2, y2) = p, q
    term = x1 * x2 * y1 * y2 * D
    return (x1 * y2 + x2 * y1) / (term + 1), (y1 * y2 - x1 * x2 * A) / (term * -1 + 1)


@cache
def eight_times_any_point() -> Point:
    point = ANY_POINT
    for _ in range(3):
        point = add(point, point)
    return point


def coordinates(point: Point) -> list[Function]:
    """The library's X, Y, Z and T. Z clears the denominators of X and Y, which only makes the arithmetic faster."""
    x, y = point
    z = Function(x.denominator * y.denominator // x.denominator.gcd(y.denominator), degree=1)
    return [x * z, y * z, z, x * y * z]


def rational_zeros(polynomial: Polynomial) -> set[int]:
    """The roots that are the y of a point."""
    demand(not polynomial.is_zero(), "a number is always zero")
    roots = polynomial.radical().roots(multiplicities=False)
    return {int(y) for y in roots if V_SQUARED(y) == 0 or is_residue(int(V_SQUARED(y)), PRIME)}


class Rules:
    """The rule for each operation of a trace. Masks are plain integers."""

    def __init__(self, symbol_of_h: int = 1) -> None:
        self.symbol_of_h = symbol_of_h
        self.h = Function.of(1)
        self.nonzero: list[Function] = []

    def constant(self, value: int) -> int:
        return value

    def sum(self, a: Function | int, b: Function | int) -> Function:
        return Function.of(a) + b

    def difference(self, a: Function | int, b: Function | int) -> Function:
        return Function.of(a) - b

    def product(self, a: Function | int, b: Function | int) -> Function:
        return Function.of(a) * b

    def is_zero(self, a: Function) -> int:
        return int(a.number() == 0)

    def root_power(self, f: Function) -> Function:
        """(ch⁴)^((p − 5)/8) is c^((p − 5)/8)·χ(h)/h². The degree of h is even, so χ(h) is the same at any scale."""
        demand(not self.nonzero and f.degree % 8 == 0, "no rule for this power")
        if not ((first := f.as_square()) and (second := first[1].as_square())):
            raise Unproved("the number raised to a power is not a constant times a fourth power")
        constant, self.h = first[0] * second[0] ** 2, second[1]
        self.nonzero.append(self.h)
        return Function.of(pow(constant, PRIME >> 3, PRIME) * self.symbol_of_h) / (self.h * self.h)

    def is_square(self, a: Function) -> int:
        for factor, its_symbol in (self.h, self.symbol_of_h), (Function.of(1), 1):
            if found := (a / factor).as_square():
                self.nonzero.append(found[1])
                return int(is_residue(found[0], PRIME) == (its_symbol == 1))
        raise Unproved("the symbol is not the same throughout a coset")

    def blend(self, mask: int, yes: Function | int, no: Function | int) -> Function | int:
        return {ONES: yes, 0: no}[mask]

    def subtract(self, x: int, y: int) -> int:
        return x - y & ONES

    def bit_not(self, x: int) -> int:
        return x ^ ONES

    def bit_and(self, x: int, y: int) -> int:
        return x & y

    def bit_or(self, x: int, y: int) -> int:
        return x | y


def low_order_points(traces: Traces) -> list[Point]:
    """The library's table holds the multiples of a point T of order 8."""
    numbers = [*map(Function.of, traces["low_order_points"].run(Rules(), [], 16))]
    points = list(zip(numbers[::2], numbers[1::2], strict=True))
    x, y = points[1]
    demand(x * x * A + y * y == x * x * y * y * D + 1, "T is off the curve")
    demand([add(point, points[1]) for point in points] == points[1:] + points[:1], "they are not multiples of T")
    demand(points.count(IDENTITY) == 1 and points[0] == IDENTITY, "T does not have order 8")
    return points


def coset(traces: Traces, k: int) -> None:
    table = low_order_points(traces)
    inputs = coordinates(add(eight_times_any_point(), table[k]))
    norms = [inputs[2].a]
    for symbol_of_h in 1, -1:
        rules = Rules(symbol_of_h)
        demand(traces["coset"].run(rules, inputs, 1) == [k], "the coset is wrong")
        norms += [norm for function in rules.nonzero if (norm := function.norm().monic()) not in norms]
    low_order = {y.number() for _, y in table}
    demand(all(rational_zeros(norm) <= low_order for norm in norms), "the test may fail at a point of large order")


class ZeroTest(Rules):
    def is_zero(self, a: Function) -> int:
        self.nonzero.append(a)
        return 1


def has_low_order(traces: Traces) -> None:
    """It asks whether one function is zero, and that is zero at the multiples of T and nowhere else."""
    table, rules = low_order_points(traces), ZeroTest()
    demand(traces["has_low_order"].run(rules, coordinates(ANY_POINT), 1) == [1], "it is not a test for zero")
    demand(len(rules.nonzero) == 1, "it is not one test for zero")
    demand(rational_zeros(rules.nonzero[0].norm()) <= {y.number() for _, y in table}, "a point of large order passes")
    for point in table:
        traces["has_low_order"].run(rules, coordinates(point), 1)
        demand(rules.nonzero[-1].norm().is_zero(), "a point of low order fails")


def claims(traces: Traces) -> Claims:
    result: Claims = {f"coset/{k}": partial(coset, traces, k) for k in range(8)}
    return result | {"has_low_order": partial(has_low_order, traces)}
