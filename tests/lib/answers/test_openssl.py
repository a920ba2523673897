"""The SEC 1 curves against OpenSSL, both ways."""

from random import Random
from unittest import SkipTest

from library import Case, ask, draws, question

try:
    from cryptography.hazmat.primitives.asymmetric import ec, utils
    from cryptography.hazmat.primitives.hashes import SHA256
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
except ImportError:
    raise SkipTest("needs Python's cryptography") from None

CURVES = {"secp256k1": ec.SECP256K1(), "p256": ec.SECP256R1()}
FORMS = {"standard": PublicFormat.CompressedPoint, "uncompressed": PublicFormat.UncompressedPoint}
ECDSA = ec.ECDSA(SHA256())
ORDER = 0xFFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551
MESSAGES = [Random(size).randbytes(size) for size in range(0, 200, 5)]


def keys(curve, count):
    return [ec.derive_private_key(Random(seed).randrange(ORDER), CURVES[curve]) for seed in range(count)]


def secret(key):
    return key.private_numbers().private_value.to_bytes(32, "big")


def public(key, form="standard"):
    return key.public_key().public_bytes(Encoding.X962, FORMS[form])


def fixed(r, s):
    return r.to_bytes(32, "big") + s.to_bytes(32, "big")


class OpenSsl(Case):
    def verify(self, key, signature, message):
        r, s = (int.from_bytes(half, "big") for half in (signature[:32], signature[32:]))
        key.public_key().verify(utils.encode_dss_signature(r, s), message, ECDSA)

    def test_keys_and_shared_secrets(self):
        cases = []
        for curve in CURVES:
            ours, *peers = keys(curve, 40)
            for peer in peers:
                shared = ours.exchange(ec.ECDH(), peer.public_key())
                for form in FORMS:
                    cases.append((question("pubkey", curve, secret(peer), out=form), public(peer, form)))
                    cases.append((question("derive", curve, public(peer, form), in_=form, secret=secret(ours)), shared))
        self.expect(cases)

    def test_it_accepts_our_signatures_and_no_nonce_repeats(self):
        nonces = []
        for key in keys("p256", 2):
            asked = [question("sign", "p256", message, secret=secret(key), prehash="yes") for message in MESSAGES]
            for message, signatures in zip(MESSAGES, draws(asked), strict=True):
                for signature in signatures:
                    self.verify(key, signature, message)
                    nonces.append(signature[:32])
        self.assertEqual(len(set(nonces)), len(nonces))

    def test_nonces_differ_even_if_the_random_source_repeats(self):
        options = {"prehash": "yes", "random": "00"}
        asked = [question("sign", "p256", m, secret=secret(k), **options) for k in keys("p256", 2) for m in MESSAGES]
        nonces = [signature[:32] for (signature,) in draws(asked)]
        self.assertEqual(len(set(nonces)), len(asked))

    def test_we_accept_its_signatures_with_either_s(self):
        cases = []
        for key, message in zip(keys("p256", len(MESSAGES)), MESSAGES, strict=True):
            r, s = utils.decode_dss_signature(key.sign(message, ECDSA))
            for signature, verdict in (
                (fixed(r, s), "ok"),
                (fixed(r, ORDER - s), "ok"),
                (fixed(r, s ^ 1), "bad_signature"),
                (fixed(ORDER - r, s), "bad_signature"),
            ):
                cases.append((question("verify", "p256", public(key), signature, message, prehash="yes"), verdict))
        self.expect(cases)

    def test_its_signatures_come_back_from_hiding(self):
        (key,) = keys("p256", 1)
        signatures = [fixed(*utils.decode_dss_signature(key.sign(message, ECDSA))) for message in MESSAGES]
        hidden = draws([question("hide", "p256", signature) for signature in signatures])
        cases = [(each, message) for several, message in zip(hidden, MESSAGES, strict=True) for each in several]
        for (_, message), revealed in zip(cases, ask([question("reveal", "p256", h) for h, _ in cases]), strict=True):
            self.verify(key, bytes.fromhex(revealed), message)
