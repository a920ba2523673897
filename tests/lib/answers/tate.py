"""The reduced Tate pairing on BN254, by Listing 2.2 of the thesis on BN curves: affine points, and no tower.

It shares no formula with the library's optimal Ate pairing. Two pairings on the same groups are powers of each other,
so they agree on whether a product is 1.
"""

from collections.abc import Sequence

Z = 4965661367192848881
P = 36 * Z**4 + 36 * Z**3 + 24 * Z**2 + 6 * Z + 1
R = P - 6 * Z**2

# GF(p^12) is GF(p)[w]/(w^12 - 18 w^6 + 82), so that w^6 = 9 + i.
Element = list[int]
Point = tuple[int, int]
ONE: Element = [1] + [0] * 11


def multiply(a: Element, b: Element) -> Element:
    product = [0] * 23
    for i, x in enumerate(a):
        for j, y in enumerate(b):
            product[i + j] += x * y
    for k in range(22, 11, -1):
        product[k - 6] += 18 * product[k]
        product[k - 12] -= 82 * product[k]
    return [n % P for n in product[:12]]


def power(a: Element, exponent: int) -> Element:
    result = ONE
    for bit in bin(exponent)[2:]:
        result = multiply(result, result)
        if bit == "1":
            result = multiply(result, a)
    return result


def numbers(data: bytes) -> list[int]:
    return [int.from_bytes(data[start : start + 32], "big") for start in range(0, len(data), 32)]


def untwisted(imaginary: int, real: int, degree: int) -> Element:
    """(real + imaginary i) w^degree"""
    element = [0] * 12
    element[degree], element[degree + 6] = (real - 9 * imaginary) % P, imaginary
    return element


def line(a: Point, b: Point, x: Element, y: Element) -> tuple[Element, Point]:
    """The line through a and b at (x, y), and a + b."""
    slope = 3 * a[0] ** 2 * pow(2 * a[1], -1, P) if a == b else (b[1] - a[1]) * pow(b[0] - a[0], -1, P)
    value = [(v - slope * u) % P for u, v in zip(x, y, strict=True)]
    value[0] += slope * a[0] - a[1]
    sum_x = (slope**2 - a[0] - b[0]) % P
    return value, (sum_x, (slope * (a[0] - sum_x) - a[1]) % P)


def miller(first: bytes, second: bytes) -> Element:
    """Of a point of G1 and one of G2, as EIP-196 and EIP-197 write them.

    The last line, through (r - 1)P and P, is vertical, and the final exponentiation would remove it.
    """
    if not any(first) or not any(second):
        return ONE
    px, py = numbers(first)
    x1, x0, y1, y0 = numbers(second)
    x, y = untwisted(x1, x0, 2), untwisted(y1, y0, 3)
    f, point = ONE, (px, py)
    for bit in bin(R - 1)[3:]:
        tangent, point = line(point, point, x, y)
        f = multiply(multiply(f, f), tangent)
        if bit == "1":
            chord, point = line(point, (px, py), x, y)
            f = multiply(f, chord)
    return f


def product(*pairs: Sequence[bytes]) -> Element:
    f = ONE
    for first, second in pairs:
        f = multiply(f, miller(first, second))
    return power(f, (P**12 - 1) // R)


def negated(point: bytes) -> bytes:
    half = len(point) // 2
    return point[:half] + b"".join((-n % P).to_bytes(32, "big") for n in numbers(point[half:]))
