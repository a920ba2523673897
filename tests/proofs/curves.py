"""Which formulas are claimed of each curve."""

from collections.abc import Callable
from functools import partial

import fields
import groups
import maps
from algebra import Field
from branches import BinaryField
from fields import SHAPES, Tower
from groups import Curve, Edwards, Gls254, Twist, Weierstrass, group_claims, window_claims
from programs import CURVES
from published import P256_Z, modulus_of
from traces import Claims, Traces


def prime_field(name: str, traces: Traces) -> Claims:
    p = modulus_of(f"{name}::Prime")
    exponent = (p - 3) // 4 if p % 4 == 3 else (p - 5) // 8
    return {
        "root_power": lambda: fields.chain(traces["root_power"], exponent),
        "paired_root_power": lambda: fields.chain(traces["paired_root_power"], exponent, 2),
        "sqrt_ratio": lambda: fields.sqrt_ratio(Field(p), traces["sqrt_ratio"]),
        "inverses": lambda: fields.inverses(Field(p), traces["inverses"]),
    }


def prime_curve(name: str, make: Callable[[], Curve], traces: Traces) -> Claims:
    """The optional back ends are those for one record, which have four lanes."""
    claims = prime_field(name, traces) | group_claims(make, traces, "group")
    return claims | (window_claims(make, traces, "four_way") if CURVES[name][1:] else {})


def edwards(name: str, traces: Traces) -> Claims:
    claims = prime_curve(name, partial(Edwards, name), traces)
    return claims | {"group/completeness": lambda: groups.completeness(Edwards(name))}


def weierstrass(name: str, traces: Traces) -> Claims:
    return prime_curve(name, partial(Weierstrass, name), traces)


def curve25519(name: str, traces: Traces) -> Claims:
    return edwards(name, traces) | {
        "ladder_step": lambda: groups.ladder_step(Edwards(name).field, traces["ladder_step"]),
        "four_way/ladder_step": lambda: groups.ladder_step(Edwards(name).field, traces["four_way/ladder_step"]),
        "map_and_inverse": lambda: maps.elligator(Edwards(name), traces, maps.elligator2),
    }


def curve1174(name: str, traces: Traces) -> Claims:
    return edwards(name, traces) | {"map_and_inverse": lambda: maps.elligator(Edwards(name), traces, maps.elligator1)}


def p256(name: str, traces: Traces) -> Claims:
    return weierstrass(name, traces) | {
        "map": lambda: maps.slotted_map(Weierstrass(name), traces, maps.swu),
        "map_inverse": lambda: maps.slotted_inverse(
            Weierstrass(name), traces, maps.swu, lambda t: t * (1 + P256_Z * t * t)
        ),
    }


def secp256k1(name: str, traces: Traces) -> Claims:
    return weierstrass(name, traces) | {
        "group/endomorphism": lambda: groups.cube_root_endomorphism(Weierstrass(name), traces["group/endomorphism"]),
        "four_way/endomorphism": lambda: groups.cube_root_endomorphism(
            Weierstrass(name), traces["four_way/endomorphism"]
        ),
        "map": lambda: maps.swift_map(Weierstrass(name), traces),
        "map_inverse": lambda: maps.swift_inverse(Weierstrass(name), traces),
        "hash_map": lambda: maps.isogenous_map(Weierstrass(name), traces),
    }


def tower(p: int, traces: Traces) -> Claims:
    def check(name: str, shapes: list[tuple[int, ...]], is_right: Callable[..., bool]) -> Claims:
        return {f"tower/{name}": lambda: Tower(p).check(traces[f"tower/{name}"], shapes, is_right)}

    def frobenius() -> None:
        own = Tower(p)
        own.check(traces["tower/frobenius"], [SHAPES[12]], lambda result, a: result is own.frobenius(a))

    claims = check("times_line", [SHAPES[12], (0,), (1,), (3,)], lambda result, a, *line: result is a * sum(line))
    for degree in 2, 6, 12:
        claims |= check(f"product/{degree}", [SHAPES[degree]] * 2, lambda result, a, b: result is a * b)
    for degree in 2, 12:
        claims |= check(f"square/{degree}", [SHAPES[degree]], lambda result, a: result is a * a)
    claims |= check("inverse/2", [SHAPES[2]], lambda result, a: (result * a).number == 1)
    return claims | {"tower/frobenius": frobenius}


def bn254(name: str, traces: Traces) -> Claims:
    claims = weierstrass(name, traces) | group_claims(partial(Twist, name), traces, "twist")
    return (
        claims
        | tower(modulus_of("bn254::Prime"), traces)
        | {
            "group/endomorphism": lambda: groups.cube_root_endomorphism(
                Weierstrass(name), traces["group/endomorphism"]
            ),
            "twist/endomorphism": lambda: groups.cube_root_endomorphism(Twist(name), traces["twist/endomorphism"]),
            "twist/psi": lambda: groups.twisted_frobenius(Twist(name), traces["twist/psi"]),
            "map": lambda: maps.slotted_map(Weierstrass(name), traces, maps.svdw),
            "map_inverse": lambda: maps.slotted_inverse(
                Weierstrass(name), traces, maps.svdw, lambda t: t * (1 - 16 * t**4)
            ),
        }
    )


def gls254(name: str, traces: Traces) -> Claims:
    return group_claims(partial(Gls254, name), traces, "group") | {
        "inverse": lambda: fields.chain(traces["inverse"], 2**127 - 2),
        "inverses": lambda: fields.inverses(BinaryField(), traces["inverses"]),
        "group/endomorphism": lambda: groups.binary_endomorphism(Gls254(name), traces["group/endomorphism"]),
        "group/slopes": lambda: groups.slopes(Gls254(name), traces.under("group")),
        "map_and_inverse": lambda: maps.binary_svdw(Gls254(name), traces),
    }


CLAIMS = {curve.__name__: curve for curve in (curve25519, curve1174, gls254, secp256k1, p256, bn254)}
