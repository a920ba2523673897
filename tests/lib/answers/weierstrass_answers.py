"""The part of make_known_answers.py that is about secp256k1, P-256 and BN254."""

import importlib
from collections.abc import Callable
from random import Random
from typing import Any

model: Any = importlib.import_module("weierstrass_model")
rng = Random(2)
Emit = Callable[..., None]


def be32(*numbers: int) -> bytes:
    return b"".join(number.to_bytes(32, "big") for number in numbers)


def element(curve: Any) -> Any:
    return model.low_element(curve, rng.getrandbits(800))


def string_of(curve: Any, first: Any, second: Any) -> bytes:
    number = sum(digit * curve.p**place for place, digit in enumerate(second.digits() + first.digits()))
    return number.to_bytes(model.hidden_size(curve), "big")


def swift_strings(curve: Any) -> list[bytes]:
    """u or t that are 0 or not reduced, and g(u) = t² or −t², with each of the three candidates winning by chance."""
    p = curve.p
    pairs = [(0, 0), (p, p), (0, 5), (5, 0), (p + 2, p + 3), (p + 3, p + 2)]
    for sign in (1, -1):
        roots = ((u, (curve.g(curve.of(u)) * sign).sqrt()) for u in range(1, 12))
        pairs += [(u, t.re) for u, t in roots if t][:3]
    return [be32(*pair) for pair in pairs]


def squared_strings(curve: Any) -> list[bytes]:
    """Each input at which a denominator of the map is zero, and sums that double or cancel."""
    one, t = curve.of(1), element(curve)
    squares = [-one / curve.z] if curve is model.NIST256 else [one / curve.c1, -one / curve.c1]
    special = [curve.of(0), one, -one, *(root for square in squares for root in sorted(square.roots(), key=str))]
    special += [curve.of(0, 1), curve.of(0, 2)] if curve is model.G2 else []  # whose sign is the imaginary part's
    pairs = [(s, t) for s in special] + [(t, s) for s in special[3:5]] + [(t, t), (t, -t)]
    return [string_of(curve, *pair) for pair in pairs]


def traits(curve: Any, hidden: bytes) -> tuple[bytes, list[int]]:
    """Places in ellig::Trait, and their values."""
    key = curve.from_bytes(model.decode(curve, hidden))
    if curve is model.SECP256K1:
        full = sum(bool(curve.unswift(key[0], curve.of(model.be(hidden[:32])), slot)) for slot in range(8))
        return bytes([5, 13]), [hidden[-1] & 1, full <= 4]
    second = model.low_element(curve, model.be(hidden))
    first = model.low_element(curve, model.be(hidden) // curve.p**curve.degree)
    return bytes([4, 5, 13]), [first.sign(), second.sign(), len(curve.preimages(curve.map(second))) <= 2]


def hidden_keys(emit: Emit, curve: Any) -> None:
    size = model.hidden_size(curve)
    special = swift_strings(curve) if curve is model.SECP256K1 else squared_strings(curve)
    for hidden in [*special, bytes(size), b"\xff" * size]:
        emit("decode", curve, hidden, model.decode(curve, hidden))
    for hidden in (rng.randbytes(size) for _ in range(10 // curve.degree)):
        places, values = traits(curve, hidden)
        emit(
            "inspect",
            curve,
            hidden,
            " ".join([model.decode(curve, hidden).hex(), *(f"{v:d}" for v in values)]),
            traits=places,
        )
    emit("decode_peer", curve, hidden, model.decode(curve, hidden))
    plain = be32(*(n for coordinate in curve.base for n in coordinate.digits()[::-1]))
    emit("decode_peer", curve, plain, "not_hidden")
    for _ in range(2):
        hidden = rng.randbytes({model.G1: 128, model.G2: 64}.get(curve, 96))
        emit("reveal", curve, hidden, model.reveal_signature(curve, hidden))


def sec1_points(emit: Emit, curve: Any) -> None:
    x, y = (coordinate.re for coordinate in curve.base)
    small = next(n for n in range(1, 99) if curve.lift(curve.of(n), 0))
    off = next(n for n in range(1, 99) if not curve.lift(curve.of(n), 0))
    small_y = curve.lift(curve.of(small), 0)[1].re
    short = [(2, x, "ok"), (3, x, "ok"), (2, small, "ok"), (2, off, "not_on_curve"), (0, 0, "identity")]
    short += [(2, small + curve.p, "not_canonical"), (3, curve.p, "not_canonical")]
    short += [(2, 0, "ok" if curve.lift(curve.of(0), 0) else "not_on_curve")]
    for prefix, number, status in short + [(prefix, x, "bad_prefix") for prefix in (0, 1, 4, 6, 0x82)]:
        emit("check", curve, bytes([prefix]) + be32(number), status)
    long = [(4, x, y, "ok"), (4, x, y ^ 1, "not_on_curve"), (4, 0, 0, "not_on_curve"), (0, 0, 0, "identity")]
    long += [(4, small + curve.p, small_y, "not_canonical"), (4, x, curve.p, "not_canonical")]
    for prefix, *numbers, status in long + [(prefix, x, y, "bad_prefix") for prefix in (2, 6, 7)]:
        emit("check", curve, bytes([prefix]) + be32(*numbers), status, in_="uncompressed")
    if curve is model.SECP256K1:
        for number, status in ((x, "ok"), (off, "not_on_curve"), (0, "identity"), (small + curve.p, "not_canonical")):
            emit("check", curve, be32(number), status, in_="x_only")
        emit("convert", curve, be32(small), b"\x02" + be32(small), in_="x_only")


def refused_points(curve: Any) -> list[tuple[bytes, str]]:
    """On BN254, what is neither a key nor a signature."""
    numbers = [n for coordinate in curve.base for n in coordinate.digits()[::-1]]
    points = [(curve.to_bytes(None), "identity"), (be32(*numbers[:-1], numbers[-1] ^ 1), "not_on_curve")]
    points += [(be32(*numbers[:i], n + curve.p, *numbers[i + 1 :]), "not_canonical") for i, n in enumerate(numbers)]
    if curve is model.G2:
        outside = curve.map(element(curve))
        small = curve.mul(curve.order * curve.cofactor // 10069, outside)  # the cofactor's least prime
        assert small and not curve.mul(10069, small)
        points += [(curve.to_bytes(p), "mixed_order") for p in (outside, small, curve.add(curve.base, small))]
    return points


def bn254_points(emit: Emit, curve: Any) -> None:
    for data, status in [(curve.to_bytes(curve.base), "ok"), *refused_points(curve)]:
        emit("check", curve, data, status)


def keys(emit: Emit, curve: Any) -> None:
    n = curve.order
    special = [1, 2, n - 1, n - 2, n // 2, 2**128, model.be(b"\x08" * 32), model.be(b"\x0f" + b"\xff" * 31)]
    peer = model.pubkey(curve, model.new_secret(curve, rng))
    for secret in [*map(be32, special), model.new_secret(curve, rng)]:
        emit("pubkey", curve, secret, model.pubkey(curve, secret))
        emit("derive", curve, peer, model.derive(curve, secret, peer), secret=secret)
    for number in (0, n, 2**256 - 1):
        emit("pubkey", curve, be32(number), "bad_secret")
    if curve is not model.G2:
        x, y = curve.base
        emit("pubkey", curve, be32(1), be32(x.re)[::-1] + be32(y.re)[::-1], out="coordinates")


def hashes(emit: Emit, curve: Any) -> None:
    for tag, size in ((None, 0), (None, 32), (None, 130), (b"tag", 5), (b"t" * 256, 5)):
        message = rng.randbytes(size)
        emit("hash", curve, message, model.hash_to_curve(curve, message, tag), **({"tag": tag.decode()} if tag else {}))


def bls(emit: Emit, curve: Any) -> None:
    group, secret = model.signature_group(curve), model.new_secret(curve, rng)
    key, messages = model.pubkey(curve, secret), [b"a", b"b"]
    signatures = [model.bls_sign(curve, secret, message) for message in messages]
    emit("sign", curve, b"a", signatures[0], secret=secret)
    emit("sign", curve, b"", model.bls_sign(curve, secret, b"", b"tag"), secret=secret, tag="tag")
    emit("sign", curve, b"a", model.bls_sign(curve, secret, model.sha256(b"a")), secret=secret, prehash="yes")
    emit("verify", curve, key, signatures[0], b"a", "ok")

    # Errors that cancel, in one batch.
    for message, signature, error in zip(messages, signatures, (group.base, group.neg(group.base)), strict=True):
        emit(
            "verify",
            curve,
            key,
            group.to_bytes(group.add(group.from_bytes(signature), error)),
            message,
            "bad_signature",
        )

    # Other spellings of a good signature, and pairs that would satisfy the equation if they were let in.
    last = model.be(signatures[0][-32:]) + curve.p
    emit("verify", curve, key, signatures[0][:-32] + be32(last), b"a", "bad_signature")
    emit("verify", curve, key[:-32] + be32(model.be(key[-32:]) + curve.p), signatures[0], b"a", "not_canonical")
    emit("verify", curve, key, group.to_bytes(None), b"a", "bad_signature")
    emit("verify", curve, curve.to_bytes(None), group.to_bytes(None), b"a", "identity")
    twist = model.G2
    small = twist.from_bytes(refused_points(twist)[-2][0])
    if curve is twist:
        emit(
            "verify", curve, twist.to_bytes(twist.add(twist.from_bytes(key), small)), signatures[0], b"a", "mixed_order"
        )
    else:
        shifted = twist.to_bytes(twist.add(twist.from_bytes(signatures[0]), small))
        emit("verify", curve, key, shifted, b"a", "bad_signature")
        emit("hide", curve, shifted, "bad_signature")


def ecdsa(emit: Emit, curve: Any) -> None:
    """Signatures that no honest signer meets: each key is solved for, given R, s and the digest."""
    n = curve.order

    def case(point: Any, s: int, digest: int, verdict: str, written: tuple[int, int] | None = None) -> None:
        r = point[0].re % n if point else 1
        key = curve.mul(pow(r, -1, n), curve.add(curve.mul(s, point), curve.neg(curve.mul(digest, curve.base))))
        signature = be32(*(written or (r, s)))
        emit("verify", curve, curve.to_bytes(key), signature, be32(digest), verdict, prehash="yes", digested="yes")

    beyond = next(filter(None, (curve.lift(curve.of(n + x), 0) for x in range(1, 99))))
    small = next(filter(None, (curve.lift(curve.of(x), 0) for x in range(1, 99))))
    case(beyond, 3, 5, "ok")
    case(beyond, 3, 5, "bad_signature", (beyond[0].re, 3))
    case(small, 3, 5, "bad_signature", (small[0].re + curve.p - n, 3))
    case(small, 3, 5, "bad_signature", (small[0].re, 3 + n))
    for s, digest in ((1, 0), (n - 1, n), (2, 2**256 - 1)):
        case(small, s, digest, "ok")
    case(curve.mul(2, curve.base), 7, 7, "ok")  # the two terms of the sum are equal
    case(None, 1, 5, "bad_signature")  # or opposite
    for written in ((0, 0), (0, 1), (small[0].re, 0), (n, n)):
        case(small, 1, 0, "bad_signature", written)


def emit_all(emit: Emit) -> None:
    for curve in model.CURVES.values():
        paired = curve in (model.G1, model.G2)
        for section in (hidden_keys, keys, hashes, *((bn254_points, bls) if paired else (sec1_points,))):
            section(emit, curve)
    ecdsa(emit, model.NIST256)
