"""Writes the installed known answers from the Python model, with no help from ellig itself.

Usage: make_known_answers.py MODEL_FOLDER > packaging/known-answers.json
"""

import hashlib
import importlib
import json
import sys
from collections.abc import Iterator
from random import Random
from typing import Any

sys.dont_write_bytecode = True
sys.path.insert(0, sys.argv[1])
edwards: Any = importlib.import_module("ellig_model")  # which also has gls254, and sealed files of version 1
weierstrass: Any = importlib.import_module("weierstrass_model")
kems: Any = importlib.import_module("kem_model")
version_2: Any = importlib.import_module("seal2")

rng = Random(3)
MESSAGE = b"Meet me by the old mill.\n"
Case = dict[str, Any]


def big(data: bytes) -> int:
    return int.from_bytes(data, "big")


def flipped(data: bytes, place: int, bit: int = 0) -> bytes:
    changed = bytearray(data)
    changed[place] ^= 1 << bit
    return bytes(changed)


class CurveKey:
    def __init__(self, name: str) -> None:
        self.model = edwards if name in edwards.CURVES else weierstrass
        self.curve = self.model.CURVES[name]
        self.secret, self.public, self.generated = self.model.keygen(self.curve, rng)
        self.lock = version_2.Key(self.curve, self.public, self.secret)

    def encode(self) -> bytes:
        return self.model.encode(self.curve, self.public, rng)

    def decode(self, hidden: bytes) -> bytes:
        return self.model.decode(self.curve, hidden)

    def sign(self, message: bytes) -> bytes:
        """As `ellig sign` does by default, except that some of the nonces are simply drawn."""
        if self.curve in (edwards.CURVE1174, edwards.GLS254):
            return edwards.sign(self.curve, self.secret, message)
        if self.curve in (weierstrass.G1, weierstrass.G2):
            return weierstrass.bls_sign(self.curve, self.secret, message)
        if self.model is edwards:
            return self.sign_eddsa(message)
        return self.sign_ecdsa(message) if self.curve is weierstrass.NIST256 else self.sign_bip340(message)

    def sign_eddsa(self, message: bytes) -> bytes:
        curve = edwards.ED25519
        scalar, nonce = edwards.secret_scalar(self.curve, self.secret), rng.randrange(curve.order)
        if self.curve is edwards.CURVE25519 and curve.mul(scalar, curve.base)[0] % 2:
            scalar = -scalar % curve.order
        key, commitment = (curve.to_bytes(curve.mul(each, curve.base)) for each in (scalar, nonce))
        challenge = edwards.le(hashlib.sha512(commitment + key + message).digest())
        return commitment + edwards.to32((nonce + challenge * scalar) % curve.order)

    def sign_ecdsa(self, message: bytes) -> bytes:
        nonce, order = weierstrass.new_secret(self.curve, rng), self.curve.order
        r = big(weierstrass.pubkey(self.curve, nonce)[1:]) % order
        s = (big(hashlib.sha256(message).digest()) + r * big(self.secret)) * pow(big(nonce), -1, order) % order
        return r.to_bytes(32, "big") + s.to_bytes(32, "big")

    def sign_bip340(self, message: bytes) -> bytes:
        def with_even_y(secret: bytes) -> tuple[int, bytes]:
            point = weierstrass.pubkey(self.curve, secret)
            return (big(secret) if point[0] == 2 else -big(secret)), point[1:]

        (scalar, key), (nonce, r) = with_even_y(self.secret), with_even_y(weierstrass.new_secret(self.curve, rng))
        tag = hashlib.sha256(b"BIP0340/challenge").digest()
        challenge = big(hashlib.sha256(tag + tag + r + key + message).digest())
        return r + ((nonce + challenge * scalar) % self.curve.order).to_bytes(32, "big")

    def hide_signature(self, signature: bytes) -> bytes:
        if self.model is weierstrass:
            return weierstrass.hide_signature(self.curve, signature, rng)
        head = signature[:16] if len(signature) == 48 else edwards.encode(edwards.ED25519, signature[:32], rng)
        return head + edwards.to32(rng.randrange(edwards.le(signature[-32:]), 2**256, self.curve.order))

    def hidden_signatures(self) -> Iterator[Case]:
        for message in (b"", MESSAGE):
            signature = self.sign(message)
            hidden = self.hide_signature(signature)
            assert self.model.reveal_signature(self.curve, hidden) == signature
            yield {"message": message, "hidden": hidden, "signature": signature, "valid": True}
        other = flipped(hidden, -20)
        revealed = self.model.reveal_signature(self.curve, other)
        yield {"message": MESSAGE, "hidden": other, "signature": revealed, "valid": False}


class KemKey:
    def __init__(self, name: str) -> None:
        self.kem = kems.KEMS[name]
        self.secret = rng.randbytes(self.kem.secret_size)
        self.public = self.kem.pubkey(self.secret)
        self.generated = self.encode()
        halves = self.public, self.secret
        self.lock = kems.HybridKey(*halves) if self.kem is kems.XWING else kems.LatticeKey(self.kem, *halves)

    def encode(self) -> bytes:
        return self.kem.encode(self.public, rng)

    def decode(self, hidden: bytes) -> bytes:
        return self.kem.decode(hidden)

    def hidden_ciphertexts(self) -> Iterator[Case]:
        ciphertext, _ = self.kem.encapsulate(self.public, rng.randbytes(64 if self.kem is kems.XWING else 32))
        honest = self.kem.encode_ciphertext(ciphertext, rng)
        for comment, hidden in {"honest": honest, "random, so ML-KEM rejects it": rng.randbytes(len(honest))}.items():
            plain = self.kem.decode_ciphertext(hidden)
            shared = self.kem.decapsulate(self.secret, plain)
            yield {"comment": comment, "hidden": hidden, "ciphertext": plain, "shared": shared}


def hidden_keys(key: CurveKey | KemKey) -> Iterator[Case]:
    encoded = key.encode()
    strings = {"the suite's key": encoded, "random": rng.randbytes(len(encoded)), "all ones": b"\xff" * len(encoded)}
    if len(key.generated) != len(encoded):
        strings |= {"the suite's key, in 32 bytes": key.generated, "random, in 32 bytes": rng.randbytes(32)}
    for comment, hidden in strings.items():
        yield {"comment": comment, "hidden": hidden, "public": key.decode(hidden)}


def opens(comment: str, file: bytes, data: bytes | None = MESSAGE, **more: bytes) -> Case:
    return {"comment": comment, **more, "data": data, "file": file}


def fails(comment: str, file: bytes, **more: bytes) -> Case:
    return opens(comment, file, None, **more)


def files_of_version_1(key: CurveKey) -> Iterator[Case]:
    file = edwards.seal(key.curve, key.public, MESSAGE, False, rng)
    yield opens("version 1, without padding", file)
    yield opens("version 1, padded, with no data", edwards.seal(key.curve, key.public, b"", True, rng), b"")
    yield fails("version 1, with another capsule for the same point", flipped(file, 31, 7))
    yield fails("version 1, cut after the capsule", file[: key.lock.capsule_size()])
    yield fails("version 1, with a wrong tag", flipped(file, -1))


def files_of_version_2(key: CurveKey | KemKey) -> Iterator[Case]:
    stranger = CurveKey("gls254").lock
    file = version_2.seal([key.lock], MESSAGE, False, rng=rng)
    yield opens("version 2, without padding", file)
    second = version_2.seal([stranger, key.lock], MESSAGE, rng=rng, size=len(file) + 301)
    yield opens("version 2, padded, with this key second", second)
    yield fails("version 2, with the other recipient's stanza changed", flipped(second, 40))
    yield fails("version 2, with a wrong commitment", flipped(file, 0))
    yield fails("version 2, a byte short", file[:-1])
    yield fails("version 2, a byte long", file + b"\0")
    yield fails("version 2, for another key", version_2.seal([stranger], MESSAGE, False, rng=rng))
    if isinstance(key, CurveKey):
        signed = version_2.seal([key.lock], MESSAGE, False, key.sign, rng)
        missigned = version_2.seal([key.lock], MESSAGE, False, lambda text: key.sign(text + b"!"), rng)
        yield opens("version 2, signed", signed, signer=key.public)
        yield fails("version 2, with a signature of something else", missigned, signer=key.public)
        yield fails("version 2, with no signature", file, signer=key.public)


def unusual_files(key: CurveKey) -> Iterator[Case]:
    """What does not depend on the suite is tested on curve25519 alone."""

    def chunk(cipher: Any, index: int, is_last: bool, data: bytes, count: int) -> bytes:
        return cipher.encrypt(edwards.chunk_nonce(index, is_last), data + count.to_bytes(2, "little"), None)

    def version_1(*chunks: tuple[int, bool, bytes, int]) -> bytes:
        secret, _, capsule = edwards.keygen(key.curve, rng)
        cipher = edwards.seal_cipher(key.curve, edwards.derive(key.curve, secret, key.public), capsule, key.public)
        return capsule + b"".join(chunk(cipher, *each) for each in chunks)

    def with_contents(header_size: int, last_byte: int) -> bytes:
        contents = rng.randbytes(32) + header_size.to_bytes(4, "little") + bytes(11) + bytes([last_byte])
        capsule, wrapping_key = key.lock.encapsulate(rng)
        stanza = capsule + version_2.ChaCha20Poly1305(wrapping_key).encrypt(bytes(12), contents, None)
        rest = stanza.ljust(header_size - 32, b"\0")
        salt = hashlib.sha256(rest).digest()
        cipher = version_2.ChaCha20Poly1305(version_2.hkdf(contents, salt, "payload"))
        return version_2.hkdf(contents, salt, "commitment") + rest + chunk(cipher, 0, True, MESSAGE, len(MESSAGE))

    size = len(MESSAGE)
    two_chunks = version_1((0, False, MESSAGE.ljust(65534, b"\0"), size), (1, True, bytes(9), 0))
    yield opens("version 1, with a second chunk that is all padding", two_chunks)
    yield fails("version 1, whose only chunk is not marked as the last", version_1((0, False, MESSAGE, size)))
    yield fails("version 1, whose only chunk has the index 1", version_1((1, True, MESSAGE, size)))
    yield fails("version 1, with a count that exceeds its chunk", version_1((0, True, MESSAGE, size + 1)))
    yield opens("version 2, with a filler", with_contents(160, 0))
    yield fails("version 2, with a header size that is no multiple of 32", with_contents(161, 0))
    yield fails("of a later version", with_contents(128, 1))
    passphrase = "s\N{LATIN SMALL LETTER E WITH ACUTE}same".encode()
    file = version_2.seal([version_2.Passphrase(passphrase)], MESSAGE, rng=rng)
    yield opens("version 2, for a passphrase", file, passphrase=passphrase)


def answers(name: str) -> Case:
    key = KemKey(name) if name in kems.KEMS else CurveKey(name)
    suite = {"secret": key.secret, "public": key.public, "hidden_keys": list(hidden_keys(key))}
    files = list(files_of_version_2(key))
    if isinstance(key, KemKey):
        suite["hidden_ciphertexts"] = list(key.hidden_ciphertexts())
    else:
        suite["hidden_signatures"] = list(key.hidden_signatures())
        files += files_of_version_1(key) if key.model is edwards else []
        files += unusual_files(key) if name == "curve25519" else []
    return suite | {"sealed_files": files}


about = "Known answers for ellig's formats. KNOWN ANSWERS in ellig-formats(5) explains them. The keys protect nothing."
suites = {name: answers(name) for name in [*edwards.CURVES, *weierstrass.CURVES, *kems.KEMS]}
print(json.dumps({"about": about, "suites": suites}, indent=1, default=bytes.hex))
