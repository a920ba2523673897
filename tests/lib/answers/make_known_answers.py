"""Writes known_answers.txt from the Python model of ellig: make_known_answers.py MODEL_FOLDER > known_answers.txt"""

import importlib
import sys
from random import Random
from typing import Any

from library import question

sys.dont_write_bytecode = True
sys.path.insert(0, sys.argv[1])
model: Any = importlib.import_module("ellig_model")
rng = Random(1)
COUNT = 9  # more than the widest kernel has lanes


def emit(operation: str, curve: Any, *fields: bytes | str, **options: bytes | str | int) -> None:
    """The last field is the answer."""
    *inputs, answer = fields
    print(question(operation, curve.name, *inputs, **options), "=", answer if isinstance(answer, str) else answer.hex())


def representatives(curve: Any) -> list[bytes]:
    special = [0, 1, 2, 2**256 - 1]
    if curve is not model.GLS254:
        special += [(curve.p - 1) // 2, (curve.p + 1) // 2]
        special += [t for low in curve.low_order_points() if (t := curve.unmap(low)) is not None]
    return [model.to32(t) for t in special] + [rng.randbytes(32) for _ in range(COUNT)]


def opposite(curve: Any, half: bytes) -> bytes | None:
    point = curve.neg(model.full_point(curve, half))
    found = curve.preimages(point) if curve is model.GLS254 else [curve.unmap(point)]
    return None if not found or found[0] is None else model.to32(found[0])


def hidden_keys(curve: Any) -> None:
    singles = representatives(curve)
    pairs = [t + t for t in singles[::3]] + [t + rng.choice(singles) for t in singles]
    pairs += [t + other for t in singles if (other := opposite(curve, t))]
    for hidden in singles + pairs:
        emit("decode", curve, hidden, model.decode(curve, hidden))
        emit("decode_bare", curve, hidden, model.decode_bare(curve, hidden))


def fault(curve: Any, data: bytes) -> str:
    point = curve.from_bytes(data)
    number = model.le(data)
    if curve is model.GLS254:
        if number & ~model.ELEMENT_BITS:
            return "not_canonical"
        return "identity" if number == 0 else "ok" if point else "not_on_curve"
    if point is None:
        value = number if curve is model.CURVE25519 else number % 2**255
        signed_zero = curve is not model.CURVE25519 and value in (1, curve.p - 1)
        return "not_canonical" if value >= curve.p or signed_zero else "not_on_curve"
    if point in curve.low_order_points():
        return "identity" if point == curve.identity else "low_order"
    return "ok" if model.key_point(curve, data) else "mixed_order"


def points(curve: Any) -> None:
    encodings = [model.to32(n) for n in (0, 1, 2, 3, 4, 5, 2**127, 2**255, 2**255 + 1, 2**256 - 1)]
    prime = model.public_point(curve, model.new_secret(curve, rng))
    if curve is model.GLS254:
        encodings += [model.to32(rng.getrandbits(256) & model.ELEMENT_BITS) for _ in range(COUNT)]
    else:
        encodings += [model.to32(curve.p + n) for n in (-1, 0, 1, 9)]
        others = curve.low_order_points() + [curve.add(prime, low) for low in curve.low_order_points()]
        others += [curve.map(0), curve.neg(curve.map(0))] + [curve.map(rng.getrandbits(250)) for _ in range(4)]
        encodings += [curve.to_bytes(point) for point in others]
    for data in encodings:
        emit("check", curve, data, fault(curve, data))
        if curve is not model.GLS254 and (point := curve.from_bytes(data)):
            x, y = curve.to_montgomery(point) if curve is model.CURVE25519 else point
            t = curve.unmap(point)
            answer = "no_bare_encoding" if t is None else model.to32(t)
            emit("encode_bare", curve, model.to32(x) + model.to32(y), answer, in_="coordinates")


def binary_forms(curve: Any) -> None:
    """GLS254's bare points, with none, one or two preimages, and its uncompressed keys."""
    images = [curve.map(rng.getrandbits(256) & model.ELEMENT_BITS) for _ in range(COUNT)]
    for point in [(0, 0), curve.map(0), curve.map(1), *images, *(curve.add(point, (0, 0)) for point in images)]:
        found = " ".join(sorted(model.to32(t).hex() for t in curve.preimages(point)))
        emit("encode_bare", curve, model.to32(point[0]) + model.to32(point[1]), found or "no_bare_encoding")
    x, y = images[0]
    emit("encode_bare", curve, b"\xff" * 64, "no_bare_encoding")
    emit("encode_bare", curve, model.to32(x) + model.to32(y ^ 2), "not_on_curve")
    emit("encode_bare", curve, model.to32(x | 1 << 127) + model.to32(y), "not_canonical")

    for secret in [model.to32(1), model.to32(curve.order - 1), *(model.new_secret(curve, rng) for _ in range(3))]:
        point = model.public_point(curve, secret)
        key, shared = (curve.to_uncompressed(p) for p in (point, curve.mul(model.le(secret), point)))
        emit("pubkey", curve, secret, key, out="uncompressed")
        emit("convert", curve, key, curve.to_bytes(point), in_="uncompressed")
        emit("derive_bare", curve, key, shared, in_="uncompressed", secret=secret)
    other_coset = curve.to_uncompressed(curve.add(point, (0, 0)))
    spoilt = {"ok": key, "not_on_curve": key[:32] + bytes([key[32] ^ 2]) + key[33:], "mixed_order": other_coset}
    spoilt |= {"not_canonical": key[:-1] + bytes([key[-1] | 0x80]), "identity": curve.to_uncompressed(None)}
    for status, data in spoilt.items():
        emit("check", curve, data, status, in_="uncompressed")


def keys(curve: Any) -> None:
    special = [bytes(32), b"\xff" * 32] if curve.cofactor == 8 else [model.to32(n) for n in (1, 2, curve.order - 1)]
    special += [b"\x80" * 31 + b"\0", b"\x81" * 31 + b"\0"]  # the digits at which windows carry
    secrets = special + [model.new_secret(curve, rng) for _ in range(COUNT)]
    publics = [model.pubkey(curve, secret) for secret in secrets]
    for secret, public in zip(secrets, publics, strict=True):
        emit("pubkey", curve, secret, public)
        peer = rng.choice(publics)
        emit("derive", curve, peer, model.derive(curve, secret, peer), secret=secret)
        if curve.cofactor < 8:
            message = rng.randbytes(rng.randrange(130))
            emit("sign", curve, message, model.sign(curve, secret, message, False), secret=secret)
            emit("sign", curve, message, model.sign(curve, secret, message, True), secret=secret, prehash="yes")


def hashes(curve: Any) -> None:
    for tag in (None, b"tag", b"t" * 256):
        for size in (0, 1, 32, 62, 63, 200) if tag is None else (5,):
            message = rng.randbytes(size)
            options = {"tag": tag.decode()} if tag else {}
            emit("hash", curve, message, model.hash_to_curve(curve, message, tag), **options)
    for _ in range(3):
        hidden = rng.randbytes(96 if curve.cofactor == 8 else 48)
        emit("reveal", curve, hidden, model.reveal_signature(curve, hidden))


print("# Made by make_known_answers.py. Each line is a question for answer.cpp, and the answer.")
for each in model.CURVES.values():
    for section in (hidden_keys, points, keys, hashes):
        section(each)
binary_forms(model.GLS254)
importlib.import_module("weierstrass_answers").emit_all(emit)
