"""The checker for formulas. It replays traces on rational functions, once for each way that their conditions can fall.

Whether a function is a square, or odd, or of trace 0, goes both ways, unless earlier answers decide it. A function
that is not identically zero is taken to be nonzero. The inputs at which it vanishes are exceptions: the proof leaves
them out, and so the claim must account for every one.
"""

from collections.abc import Callable, Iterable
from functools import cache, partial
from math import prod
from typing import Any

import flint
from algebra import Element, Field, Polynomial, factors
from traces import Trace, demand

ONES = 2**64 - 1
Value = Element | int  # a constant is an int until an operation reads it as an element


class Branch:
    """One way through, and the rule for each operation of a trace."""

    def __init__(self, field: Field, answers: list[bool]) -> None:
        self.field, self.answers, self.asked = field, answers, 0
        self.nonzero: set[Element] = set()

    def choose(self) -> bool:
        self.answers += [False] * (self.asked == len(self.answers))
        self.asked += 1
        return self.answers[self.asked - 1]

    def run(self, trace: Trace, inputs: Iterable[Value], count: int) -> list[Callable[[], Element]]:
        """A result is worked out when it is called for."""
        results = trace.run(Deferring(self), [*map(Deferred.of, inputs)], count)
        return [partial(lambda result: self.element(result()), result) for result in results]

    def results(self, trace: Trace, inputs: Iterable[Value], count: int) -> list[Element]:
        return [result() for result in self.run(trace, inputs, count)]

    def element(self, a: Value) -> Element:
        return self.field.of(a)

    def is_set(self, mask: Element) -> bool:
        demand(mask in (self.field.zero, self.element(ONES)), "a mask is neither all ones nor all zeros")
        return bool(mask)

    def sum(self, a: Value, b: Value) -> Element:
        return self.element(a) + self.element(b)

    def difference(self, a: Value, b: Value) -> Element:
        return self.element(a) - self.element(b)

    def product(self, a: Value, b: Value) -> Element:
        return self.element(a) * self.element(b)

    def is_zero(self, a: Value) -> bool:
        self.nonzero |= {self.element(a)} - {self.field.zero}
        return not self.element(a)

    def inverse(self, a: Value) -> Element:
        return self.field.zero if self.is_zero(a) else 1 / self.element(a)

    def are_zero(self, a: Value, b: Value) -> bool:
        return self.is_zero(self.element(a) + self.element(b) * self.generator)

    @property
    def generator(self) -> Element:
        """Of the quadratic extension."""
        return self.field.adjoin(-self.field.one)

    # Masks, and the slot of a preimage, are plain words.

    def subtract(self, x: int, y: int) -> int:
        return x - y & ONES

    def shift_right(self, x: int, count: int) -> int:
        return x >> count

    def bit_not(self, x: int) -> int:
        return x ^ ONES

    def bit_xor(self, x: int, y: int) -> int:
        return x ^ y


class Deferred:
    def __init__(self, compute: Callable[[], Any]) -> None:
        self.compute, self.value = compute, None

    @staticmethod
    def of(value: Value) -> "Deferred":
        return Deferred(lambda: value)

    def __call__(self) -> Any:
        if self.value is None:
            self.value = self.compute()
        return self.value


class Deferring:
    """Constant-time code computes both sides of a choice. This works out only the side that is kept."""

    def __init__(self, branch: Branch) -> None:
        self.branch = branch

    def __getattr__(self, operation: str) -> Callable[..., Deferred]:
        rule = getattr(self.branch, operation)
        return lambda *operands: Deferred(lambda: rule(*(operand() for operand in operands)))

    def constant(self, value: int) -> Deferred:
        return Deferred.of(value)

    def blend(self, mask: Deferred, yes: Deferred, no: Deferred) -> Deferred:
        return Deferred(lambda: {ONES: yes, 0: no}[mask()]())

    def bit_and(self, x: Deferred, y: Deferred) -> Deferred:
        def compute() -> Value:
            if isinstance(x(), Element) or x() > ONES:
                return {ONES: x(), 0: 0}[y()]
            return x() and x() & y()

        return Deferred(compute)

    def bit_or(self, x: Deferred, y: Deferred) -> Deferred:
        return Deferred(lambda: ONES if x() == ONES else x() | y())


class PrimeBranch(Branch):
    """For p = 3 mod 4, or 5 mod 8."""

    def __init__(self, field: Field, answers: list[bool]) -> None:
        super().__init__(field, answers)
        self.p = field.p
        self.nonsquare = field.of(-1 if self.p % 4 == 3 else pow(2, self.p // 4, self.p))
        self.squares: list[tuple[Element, set[Element], Element]] = []
        self.parities: dict[Element, bool] = {}
        self.powers: dict[Element, Element] = {}

    def is_odd(self, value: Value) -> bool:
        a = self.element(value)
        if a.number is not None:
            return a.number % 2 == 1
        if a not in self.parities:
            self.is_zero(a)
            self.parities[a] = self.choose()
            self.parities[-a] = not self.parities[a]
        return self.parities[a]

    def is_square(self, a: Value) -> bool:
        return self.is_zero(a) or is_residue(self._split(self.element(a))[0].number, self.p)

    def root(self, a: Element) -> Element:
        """One of the two square roots of a square."""
        constant, parts = self._split(a)
        root = self.field.of(root_of(constant.number, self.p))
        for factor, exponent in factors(a)[1].items():
            root *= factor ** (exponent // 2) if exponent > 0 else 1 / factor ** -(exponent // 2)
        for shared, square in parts:
            root *= prod(shared, start=self.field.one) / self.field.adjoin(square)
        demand(root * root is a, "a square root is wrong")
        return root

    def _split(self, a: Element) -> tuple[Element, list[tuple[set[Element], Element]]]:
        """Writes a as a constant times a square, by Gaussian elimination on its factors of odd exponent.

        Each row of `squares` is a pivot, a set of factors, and a constant that makes their product a square.
        """
        constant, exponents = factors(a)
        odd, parts = {factor for factor, exponent in exponents.items() if exponent % 2}, []
        row = 0
        while odd:
            if row == len(self.squares):
                self.squares.append(
                    (min(odd, key=name_of), set(odd), self.nonsquare if self.choose() else self.field.one)
                )
            pivot, others, scale = self.squares[row]
            if pivot in odd:
                constant *= scale
                parts.append((odd & others, prod(others, start=scale)))
                odd ^= others
            row += 1
        return constant, parts

    def root_power(self, value: Value) -> Element:
        """The e = a^((p − 3)/4) or a^((p − 5)/8). Then e²a is a root of unity, of the same character as a."""
        a, exponent = self.element(value), self.p >> (2 if self.p % 4 == 3 else 3)
        if a.number is not None:
            return self.field.of(pow(a.number, exponent, self.p))
        if a not in self.powers:
            unit = self.field.one if self.is_square(a) else self.nonsquare
            if self.p % 4 == 3:
                e = 1 / self.root(a / unit)
                is_right = self.is_square(e) == (self.is_square(a) or exponent % 2 == 0)
            else:
                e, is_right = 1 / self.root(a / (unit if self.choose() else -unit)), self.choose()
            self.powers[a] = e if is_right else -e
        return self.powers[a]


@cache
def is_residue(number: int, p: int) -> bool:
    return pow(number, p // 2, p) == 1


@cache
def root_of(number: int, p: int) -> int:
    return int(flint.fmpz(number).sqrtmod(p))


@cache
def name_of(a: Element) -> str:
    return str(a.numerator)


class BinaryField(Field):
    """GF(2^127), with z left as an unknown: an identity in z holds at a root of z^127 + z^63 + 1 too."""

    MODULUS = flint.nmod_poly([int(i in (0, 63, 127)) for i in range(128)], 2)

    def __init__(self) -> None:
        super().__init__(2)
        self.z, self.u = self.unknown(), self.adjoin(self.one, linear=1)
        self.constants: dict[int, Element] = {}

    def from_bits(self, bits: int) -> Element:
        """A long constant is read as the inverse of a short one, where it is that."""

        def polynomial(value: Any) -> Element:
            return sum((self.z**i for i, bit in enumerate(value.coeffs()) if bit), self.zero)

        if bits not in self.constants:
            value = flint.nmod_poly([bits >> i & 1 for i in range(128)], 2)
            inverse = value.xgcd(self.MODULUS)[1]
            self.constants[bits] = 1 / polynomial(inverse) if 0 < inverse.degree() < 8 else polynomial(value)
        return self.constants[bits]


class BinaryBranch(Branch):
    def __init__(self, field: BinaryField, answers: list[bool]) -> None:
        super().__init__(field, answers)
        self.binary = field
        self.traces = {field.zero: False, field.one: True}

    def element(self, a: Value) -> Element:
        return a if isinstance(a, Element) else self.binary.from_bits(a)

    @property
    def generator(self) -> Element:
        return self.binary.u

    def join(self, low: int, high: int) -> int:
        return low | high << 64

    def trace(self, value: Value) -> bool:
        """It is additive, so it is known for any sum of elements for which it is."""
        a = self.element(value)
        if a not in self.traces:
            terms = as_sum(a, tuple(self.traces))
            self.traces[a] = self.choose() if terms is None else sum(self.traces[term] for term in terms) % 2 == 1
        return self.traces[a]

    def half_trace(self, a: Value) -> Element:
        root = self.field.adjoin(self.element(a) + self.trace(a), linear=1)
        self.traces[root] = False  # it is a sum of 64 conjugates
        return root


@cache
def as_sum(a: Element, known: tuple[Element, ...]) -> set[Element] | None:
    """Some of the known elements that add up to a, by Gaussian elimination on the monomials of the numerators."""
    denominator = a.denominator
    for element in known:
        denominator *= element.denominator / element.denominator.gcd(denominator)
    rows: list[tuple[Polynomial, set[Element]]] = []
    for element in (*known, a):
        rest, terms = element.numerator * (denominator / element.denominator), {element}
        for row, its_terms in rows:
            if rest[row.monomial(0)]:
                rest, terms = rest + row, terms ^ its_terms
        rows += [] if rest.is_zero() else [(rest, terms)]
    return terms - {a} if rest.is_zero() else None


def in_every_branch(field: Field, claim: Callable[[Any], object]) -> set[Element]:
    """Gives the irreducible polynomials that were taken to be nonzero."""
    answers: list[bool] = []
    nonzero: set[Element] = set()
    while True:
        branch = BinaryBranch(field, answers) if isinstance(field, BinaryField) else PrimeBranch(field, answers)
        claim(branch)
        nonzero |= branch.nonzero
        while answers and answers[-1]:
            answers.pop()
        if not answers:
            return vanishing(nonzero)
        answers[-1] = True


def vanishing(elements: Iterable[Element]) -> set[Element]:
    """Polynomials, free of roots, of which one vanishes wherever one of the elements does, or is undefined."""
    denominators = {a.field.fraction(b.denominator) for a in elements for b in (a, 1 / a)}
    return {factor for denominator in denominators for factor in factors(denominator)[1]}


def except_at(field: Field, exceptions: Iterable[Element], claim: Callable[[Any], object]) -> None:
    """The claim holds wherever none of these is zero."""
    unstated = in_every_branch(field, claim) - vanishing(exceptions)
    demand(not unstated, "the proof leaves out more inputs than the claim does")


def for_every_element(field: Field, claim: Callable[[Any, Element], object]) -> None:
    """A function of one unknown has few zeros. They are found, and the claim is tried at each."""
    unknown = field.unknown()
    for polynomial in in_every_branch(field, lambda branch: claim(branch, unknown)):
        if (polynomial - unknown).number is not None:
            claim(PrimeBranch(field, []), unknown - polynomial)
        else:  # irreducible, so it has no zero
            demand(polynomial.numerator.total_degree() > 1, "there is more than one unknown")
