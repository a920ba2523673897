"""libsecp256k1 and crrl's raw ECDH, both ways. ELLIG_PEERS names the program that runs them."""

import os
import unittest
from random import Random

from library import Case, ask, draws, question, run

PEERS = os.environ.get("ELLIG_PEERS", "")


def strings(count, size):
    rng = Random(size)
    return [rng.randbytes(size) for _ in range(count)]


def peers(operation, *columns):
    lines = [" ".join(field.hex() or "-" for field in fields) for fields in zip(*columns, strict=True)]
    return run([PEERS, "answer", operation], lines)


def as_bytes(answers):
    return [bytes.fromhex(answer) for answer in answers]


@unittest.skipUnless(PEERS, "needs ELLIG_PEERS")
class Peers(Case):
    def agree(self, operation, inputs, expected, curve="secp256k1", **options):
        self.expect([(question(operation, curve, i, **options), e) for i, e in zip(inputs, expected, strict=True)])

    def test_any_string_decodes_alike(self):
        hidden = strings(20000, 64)
        self.agree("decode", hidden, peers("ellswift-decode", hidden))

    def test_its_hidden_keys_are_the_keys_of_their_secrets(self):
        secrets = strings(2000, 32)
        self.agree(
            "decode", peers("ellswift-create", secrets), ask([question("pubkey", "secp256k1", s) for s in secrets])
        )

    def test_it_decodes_our_hidden_keys(self):
        keys = ask([question("pubkey", "secp256k1", secret) for secret in strings(2000, 32)])
        for hidden in zip(*draws([question("encode", "secp256k1", key) for key in keys]), strict=True):
            self.assertEqual(peers("ellswift-decode", hidden), keys)

    def test_its_hidden_keys_pass_the_audit(self):
        hidden = "".join(peers("ellswift-create", strings(100000, 32)))
        self.expect([(question("audit", "secp256k1", hidden, size=64), "pass")])

    def test_bip340_both_ways(self):
        messages = [text[: i % 150] for i, text in enumerate(strings(300, 150))]
        for secret in strings(6, 32):
            key = bytes.fromhex(ask([question("pubkey", "secp256k1", secret, out="x_only")])[0])
            theirs = zip(peers("bip340-sign", [secret] * len(messages), messages), messages, strict=True)
            self.expect([(question("verify", "secp256k1", key, *signed, in_="x_only"), "ok") for signed in theirs])
            for ours in zip(*draws([question("sign", "secp256k1", m, secret=secret) for m in messages]), strict=True):
                self.assertEqual(set(peers("bip340-verify", [key] * len(messages), ours, messages)), {"valid"})

    def test_raw_ecdh(self):
        secrets = [secret + b"\x1f" for secret in strings(500, 31)]
        points = as_bytes(ask([question("pubkey", "gls254", secret, out="uncompressed") for secret in secrets]))
        for secret in secrets[:8]:
            expected = peers("gls254-raw-ecdh", [secret] * len(points), points)
            self.agree("derive_bare", points, expected, "gls254", in_="uncompressed", secret=secret)
