"""Writes sealed files, honest and forged, from the Python model: make_fixtures.py MODEL_FOLDER OUTPUT_FOLDER"""

import hashlib
import importlib
import sys
from pathlib import Path
from random import Random
from typing import Any

sys.dont_write_bytecode = True
sys.path.insert(0, sys.argv[1])
model: Any = importlib.import_module("ellig_model")
weierstrass: Any = importlib.import_module("weierstrass_model")
kems: Any = importlib.import_module("kem_model")
seal2: Any = importlib.import_module("seal2")
folder, rng = Path(sys.argv[2]), Random(2)
MESSAGE = b"Pay the bearer 10 coins, out of the usual account, by the end of May.\n"


def new_keys(name: str, curves: list[Any]) -> list[Any]:
    lines, keys = "", []
    for curve in curves:
        secret, public, _ = (model if curve.name in model.CURVES else weierstrass).keygen(curve, rng)
        lines += f"ellig-secret:{curve.name}:{secret.hex()}\n"
        keys.append(seal2.Key(curve, public, secret))
    (folder / name).write_text(lines)
    return keys


def stanza(key: Any, contents: bytes) -> bytes:
    capsule, wrapping_key = key.encapsulate(rng)
    return capsule + seal2.ChaCha20Poly1305(wrapping_key).encrypt(bytes(12), contents, None)


def header_of(contents: bytes, stanzas: bytes) -> bytes:
    return seal2.hkdf(contents, hashlib.sha256(stanzas).digest(), "commitment") + stanzas


def file_of(contents: bytes, header: bytes, carried: bytes, padding: bytes = b"") -> bytes:
    cipher = seal2.ChaCha20Poly1305(seal2.hkdf(contents, hashlib.sha256(header[32:]).digest(), "payload"))
    plain = carried + padding + len(carried).to_bytes(2, "little")
    return header + cipher.encrypt(model.chunk_nonce(0, True), plain, None)


def for_alice(contents: bytes) -> bytes:
    return file_of(contents, header_of(contents, stanza(alice, contents)), MESSAGE)


def sign(text: bytes) -> bytes:
    return model.sign(signer.curve, signer.secret, text)


everyone = new_keys("everyone.key", [*model.CURVES.values(), *weierstrass.CURVES.values()])
(alice,), (carol,) = new_keys("alice.key", [model.CURVE25519]), new_keys("carol.key", [model.CURVE25519])
(signer,) = new_keys("signer.key", [model.GLS254])

# What follows is what a second recipient of signed.bin can make, knowing its contents and its signature.
signed = seal2.seal([alice, everyone[0]], MESSAGE, False, sign, rng)
contents, header = next(seal2.unwrapped(everyone[0], signed)), signed[:224]
signature = seal2.unseal(everyone[0], signed)[1]
carried = MESSAGE + signature

# Padding is not checked, so it can be chosen to encrypt to a stanza at a multiple of 32.
wanted = rng.randbytes(-len(carried) % 32) + stanza(carol, contents)
key_stream = file_of(contents, header, carried, bytes(len(wanted)))[len(header + carried) :]
forwarded = file_of(contents, header, carried, bytes(a ^ b for a, b in zip(wanted, key_stream, strict=False)))
assert wanted in forwarded
longer = contents[:32] + (len(header) + 96).to_bytes(4, "little") + contents[36:]
stanzas = b"".join(stanza(key, longer) for key in (alice, everyone[0], carol))

files = {
    "message.txt": MESSAGE,
    "model.bin": seal2.seal([seal2.Passphrase("sésame ".encode()), *everyone], MESSAGE, True, sign, rng),
    "signed.bin": signed,
    "other-data.bin": file_of(contents, header, MESSAGE.replace(b"10", b"99") + signature),
    "forwarded.bin": forwarded,
    "readdressed.bin": file_of(longer, header_of(longer, stanzas), carried),
    "stripped.bin": file_of(contents, header, MESSAGE),
    "stripped-short.bin": file_of(contents, header, MESSAGE[:20]),
    "unsigned.bin": for_alice(contents[:32] + (128).to_bytes(4, "little") + bytes(12)),
    "huge-header.bin": for_alice(contents[:32] + (2**32 - 32).to_bytes(4, "little") + bytes(12)),
    "huge-signature.bin": for_alice(contents[:32] + (128).to_bytes(4, "little") + b"\xff\xff" + bytes(10)),
    "later-version.bin": for_alice(contents[:32] + (128).to_bytes(4, "little") + bytes(11) + b"\x01"),
}

lines, locks = "", []
for name, kem in kems.KEMS.items():
    seed = rng.randbytes(kem.secret_size)
    lines += f"ellig-secret:{name}:{seed.hex()}\n"
    halves = kem.pubkey(seed), seed
    locks.append(kems.HybridKey(*halves) if name == "xwing" else kems.LatticeKey(kem, *halves))
files |= {"post-quantum.key": lines.encode(), "post-quantum-model.bin": seal2.seal(locks, MESSAGE, rng=rng)}

for name, data in files.items():
    (folder / name).write_bytes(data)
