"""Writes the self-test's answers: make_self_test.py MODEL_FOLDER > lib/self_test/answers.inc

They come from the Python model. What that lacks is asked of the program in ELLIG_ANSWER, whose kernels must all agree
and which the tests beside this file hold to the standards.
"""

import hashlib
import importlib
import sys
from collections.abc import Iterable
from typing import Any

from library import ask, question

sys.dont_write_bytecode = True
sys.path.insert(0, sys.argv[1])
edwards: Any = importlib.import_module("ellig_model")
weierstrass: Any = importlib.import_module("weierstrass_model")
kems: Any = importlib.import_module("kem_model")

STATUSES = ["ok", "not_canonical", "not_on_curve", "identity", "low_order", "mixed_order", "no_bare_encoding"]
STATUSES += ["bad_secret", "bad_signature", "bad_prefix", "not_hidden", "bad_modulus", "not_ciphertext"]
STATUSES += ["too_many_zeros"]
TRAITS = 15
Result = bytes | str  # a record or a status


def arbitrary(size: int) -> list[bytes]:
    """As in lib/self_test/trial.cpp, like the next two."""

    def example(state: int) -> bytes:
        return bytes((state := (state * 6364136223846793005 + 1442695040888963407) % 2**64) >> 56 for _ in range(size))

    return [example(3 * size + i) for i in range(3)]


def secrets_of(size: int) -> list[bytes]:
    return [b"\x01" + secret[1:-1] + b"\x01" for secret in arbitrary(size)]


def fingerprint(result: Result) -> str:
    value = 0xCBF29CE484222325
    for byte in bytes([STATUSES.index(result)]) if isinstance(result, str) else b"\0" + result:
        value = (value ^ byte) * 0x100000001B3 % 2**64
    return str(value)


class Sheet:
    """The rows of one suite."""

    def __init__(self, suite: str) -> None:
        self.suite = suite

    def row(self, name: str, examples: Iterable[str]) -> None:
        quoted = ", ".join(f'"{example}"' for example in examples)
        print(f'{{"{self.suite}", "{name}", {{{quoted}}}}},')

    def inputs(self, name: str, examples: list[bytes]) -> None:
        self.row(name, (example.hex() for example in examples))

    def results(self, name: str, *alternatives: Iterable[Result]) -> None:
        self.row(name, (" ".join(map(fingerprint, each)) for each in zip(*alternatives, strict=True)))

    def asked(self, operation: str, inputs: list[bytes], **options: bytes | str) -> list[bytes]:
        return [bytes.fromhex(each) for each in ask([question(operation, self.suite, x, **options) for x in inputs])]


def with_refused(examples: list[Any], refused: Result) -> list[Any]:
    return [examples[0], refused, examples[2]]


def no_key(curve: Any, key: bytes) -> tuple[bytes, str]:
    """What only the whole of the key check refuses."""
    if curve is edwards.GLS254:
        return next((x, "not_on_curve") for x in map(edwards.to32, range(1, 99)) if not curve.from_bytes(x))
    if curve.name in edwards.CURVES:
        low = next(point for point in curve.low_order_points() if point != curve.identity)
        return curve.to_bytes(curve.add(curve.from_bytes(key), low)), "mixed_order"
    if curve is weierstrass.G2:
        return curve.to_bytes(curve.map(curve.of(5, 7))), "mixed_order"
    return (key[:1] + no_x(curve) if len(key) == 33 else key[:-1] + bytes([key[-1] ^ 1])), "not_on_curve"


def no_x(curve: Any) -> bytes:
    return next(x for x in range(1, 99) if not curve.lift(curve.of(x), 0)).to_bytes(32 * curve.degree, "big")


def keys_and_hiding(sheet: Sheet, model: Any, curve: Any, keys: list[bytes]) -> None:
    is_edwards = model is edwards
    sheet.inputs("keys", keys)
    sheet.results("pubkey", keys)
    refused, status = no_key(curve, keys[1])
    sheet.inputs("doubtful keys", with_refused(keys, refused))
    sheet.results("check", ["ok", status, "ok"])
    parts = keys if is_edwards else [key[len(key) % 2 :][: 32 * curve.degree] for key in keys]
    sheet.inputs("doubtful parts", with_refused(parts, refused if is_edwards else no_x(curve)))
    sheet.results("check_plain", ["ok", status if is_edwards else "not_on_curve", "ok"])

    encodings = {"gls254": ["uncompressed"], "p256": ["uncompressed", "coordinates"], "bn254-g2": []}
    encodings["secp256k1"] = ["uncompressed", "x_only", "coordinates"]
    for encoding in encodings.get(curve.name, ["coordinates"]):
        sheet.results(encoding, sheet.asked("convert", keys, out=encoding))

    hidden = arbitrary(64 if is_edwards else model.hidden_size(curve))
    decoded = [model.decode(curve, each) for each in hidden]
    sheet.results("decode", decoded)
    seen = ask([question("inspect", curve.name, each, traits=bytes(range(TRAITS))) for each in hidden])
    sheet.results("traits", (bytes(map(int, line.split()[1:])) for line in seen))
    point = None if is_edwards else keys[1]
    if "uncompressed" in encodings.get(curve.name, []):
        point = sheet.asked("convert", keys, out="uncompressed")[1][-64:]
    sheet.inputs("doubtful hidden keys", with_refused(hidden, point) if point else hidden)
    sheet.results("decode_peers", with_refused(decoded, "not_hidden") if point else decoded)
    if is_edwards:
        sheet.results("decode representative", (model.decode(curve, each) for each in arbitrary(32)))
        sheet.results("decode_bare", (model.decode_bare(curve, each) for each in arbitrary(32)))


def signed(curve: Any, secret: bytes, message: bytes) -> bytes:
    if curve in (edwards.GLS254, edwards.CURVE1174):
        return edwards.sign(curve, secret, message)
    if curve in (weierstrass.G1, weierstrass.G2):
        return weierstrass.bls_sign(curve, secret, message)
    prehash = "yes" if curve is weierstrass.NIST256 else "no"
    return Sheet(curve.name).asked("sign", [message], secret=secret, random=b"\0", prehash=prehash)[0]


def messages_and_signatures(sheet: Sheet, model: Any, curve: Any, secrets: list[bytes]) -> None:
    messages = arbitrary(150)
    sheet.results("hash_to_curve", (model.hash_to_curve(curve, message) for message in messages))
    sheet.results("sign", (signed(curve, secrets[0], message) for message in messages))
    others = with_refused(messages, b"another message")
    signatures = [signed(curve, *each) for each in zip(secrets, others, strict=True)]
    sheet.inputs("signatures", signatures)
    sheet.results("verify", ["ok", "bad_signature", "ok"])
    size = len(signatures[0])
    if curve in (weierstrass.G1, weierstrass.G2):
        sheet.results("hash_to_curve keccak256", sheet.asked("hash", messages, hash="keccak256"))
    else:
        sheet.results("verify one signer", ["ok", "bad_signature", "bad_signature"])
        size = 96 if size == 64 else size
    sheet.results("reveal", (model.reveal_signature(curve, each) for each in arbitrary(size)))
    if curve is weierstrass.NIST256:
        negated = [each[:32] + (curve.order - model.be(each[32:])).to_bytes(32, "big") for each in signatures]
        sheet.results("hide", signatures, negated)
    else:
        sheet.results("hide", signatures)


def exchanges(sheet: Sheet, model: Any, curve: Any, secrets: list[bytes], keys: list[bytes]) -> None:
    for form, own in (("", 3 * secrets[:1]), (" pairs", secrets)):
        pairs = list(zip(own, keys, strict=True))
        shared = [model.derive(curve, *pair) for pair in pairs]
        sheet.results("derive" + form, shared)
        if curve is edwards.GLS254:
            shared = [curve.to_uncompressed(curve.mul(model.le(k), model.key_point(curve, key))) for k, key in pairs]
        if curve in (edwards.GLS254, edwards.CURVE25519):
            sheet.results("derive_bare" + form, shared)
    if curve is edwards.ED25519:
        sheet.results("exchange_keys", (edwards.CURVE25519.to_bytes(curve.from_bytes(key)) for key in keys))
        sheet.results("exchange_secret", (model.to32(model.secret_scalar(curve, secret)) for secret in secrets))


def opened(secret: bytes, capsule: bytes) -> bytes:
    """X-Wing's shared secret from the masked capsule of a sealed file."""
    hidden = capsule[:32]
    ephemeral = edwards.decode(edwards.CURVE25519, hidden)
    curve = kems.x25519(kems.XWING.halves(secret)[1], ephemeral)
    mask = hashlib.shake_256(b"ellig seal v2 xwing mask" + curve + hidden + kems.XWING.pubkey(secret)[-32:])
    unmasked = bytes(a ^ b for a, b in zip(capsule[32:], mask.digest(1536), strict=True))
    return bytes(kems.XWING.decapsulate(secret, kems.MLKEM768.decode_ciphertext(unmasked) + ephemeral))


def encapsulation(sheet: Sheet, kem: Any) -> None:
    is_hybrid = kem is kems.XWING
    lattice = kems.MLKEM768 if is_hybrid else kem
    secrets = secrets_of(kem.secret_size)
    own = [kem.pubkey(secret) for secret in secrets]
    sheet.results("pubkey", own)
    keys = [kem.decode(hidden) for hidden in arbitrary(384 * lattice.k + 32 + 64 * is_hybrid)]
    sheet.results("decode", keys)
    sheet.results("traits", 3 * [bytes(TRAITS)])
    sheet.results("decode_peers", with_refused(keys, "not_hidden"))
    for status in ("bad_modulus", "too_many_zeros", "not_ciphertext"):
        sheet.results(status, ["ok", status, "ok"])

    made = [kem.encapsulate(key, bytes(32 + 32 * is_hybrid)) for key in keys]
    sheet.results("encapsulate", (ciphertext for ciphertext, _ in made))
    sheet.results("encapsulated", (shared for _, shared in made))
    ciphertexts = [kem.encapsulate(own[i % 2], m)[0] for i, m in enumerate(arbitrary(32 + 32 * is_hybrid))]
    sheet.inputs("ciphertexts", ciphertexts)
    sheet.results("decapsulate", (kem.decapsulate(secrets[0], each) for each in ciphertexts))
    sheet.results("decapsulate pairs", map(kem.decapsulate, secrets, ciphertexts))
    sheet.results("reveal", map(kem.decode_ciphertext, arbitrary(384 * (lattice.k + 1) + 64 * is_hybrid)))
    if is_hybrid:
        sheet.results("open capsules", (opened(secrets[0], capsule) for capsule in arbitrary(1568)))
    else:
        parts = [b"".join(kems.pack(f, 12) for f in kem.expand(secret)[0]) for secret in secrets]
        each = zip(parts, own, secrets, strict=True)
        sheet.results("expand", (s + key + hashlib.sha3_256(key).digest() + seed[32:] for s, key, seed in each))


def main() -> None:
    print("// Made by tests/lib/answers/make_self_test.py.")
    secrets = secrets_of(32)
    for model in (edwards, weierstrass):
        for curve in model.CURVES.values():
            sheet = Sheet(curve.name)
            keys = [model.pubkey(curve, secret) for secret in secrets]
            keys_and_hiding(sheet, model, curve, keys)
            messages_and_signatures(sheet, model, curve, secrets)
            exchanges(sheet, model, curve, secrets, keys)
    for name, kem in kems.KEMS.items():
        encapsulation(Sheet(name), kem)


main()
