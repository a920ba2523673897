"""The core on a Cortex-M4: its answers, its size, and the instructions that it runs. It prints what it measures."""

import re
import unittest
from pathlib import Path
from random import Random
from statistics import mean

from board import Disassembly, Request, binutil, run

MOST_FLASH = 64 << 10
MOST_STACK = 8 << 10
STATUSES = (
    "ok not_canonical not_on_curve identity low_order mixed_order no_bare_encoding bad_secret bad_signature".split()
)
KNOWN = Path(__file__).parents[1].joinpath("lib/answers/known_answers.txt").read_text().splitlines()


def unhex(text):
    return bytes.fromhex(text.strip("-"))


def flipped(data, bit):
    return (int.from_bytes(data, "little") ^ 1 << bit).to_bytes(len(data), "little")


class Curve(unittest.TestCase):
    """What holds on both curves."""

    curve: str
    hidden_size: int
    kept_of_200: range
    pubkey_cycles: int | None
    figures: list[str]

    @classmethod
    def setUpClass(cls):
        cls.figures = []

    @classmethod
    def tearDownClass(cls):
        print("", *(f"{cls.curve:11} {line}" for line in cls.figures), sep="\n")

    def known(self, operation, options=""):
        """The model's (secret, input, answer) for the questions that have just these options and perhaps a secret."""
        shape = re.compile(rf"{operation} {self.curve} {options}(?:secret=(\w+) )?(\S+) = (\w+)")
        found = [match.groups("") for line in KNOWN if (match := shape.fullmatch(line))]
        self.assertGreaterEqual(len(found), 5, operation)
        return [(unhex(secret), unhex(given), answer) for secret, given, answer in found]

    def expect(self, cases):
        """Each case is a request, and its output in hex or its status."""
        replies = run(self.curve, [request for request, _ in cases])
        for (request, answer), reply in zip(cases, replies, strict=True):
            self.assertEqual(STATUSES[reply.status] if reply.status else reply.out.hex() or "ok", answer, request)
            self.assertLessEqual(reply.stack, MOST_STACK, request.name)
        return replies

    def record(self, what, replies, paper=None):
        """`paper` is the cycles in table 6 of "Faster Complete Formulas for the GLS254 Binary Curve"."""
        count, stack = round(mean(reply.instructions for reply in replies)), max(reply.stack for reply in replies)
        beside = f"; the paper has {paper:,} cycles" if paper else ""
        self.figures.append(f"{what:22} {count:9,} instructions, {stack:5,} bytes of stack{beside}")
        if paper:
            self.assertLessEqual(count, 2 * paper, what)

    def constant(self, what, replies, paper=None):
        self.assertGreater(len({reply.out for reply in replies}), 2, what)
        self.assertEqual(len({reply.instructions for reply in replies}), 1, f"{what} depends on its input")
        self.record(what, replies, paper)

    def test_the_count_of_instructions_is_exact(self):
        turns = [1, 2, 3, 4, 5, 6, 1000001]
        replies = run(self.curve, [Request("spin", secret=n.to_bytes(4, "little")) for n in turns])
        self.assertEqual(
            [reply.instructions - replies[0].instructions for reply in replies], [2 * n - 2 for n in turns]
        )

    def test_size(self):
        sizes = dict(re.findall(r"^\.(text|rodata) +(\d+)", binutil("size", "-A", file=f"{self.curve}.elf"), re.M))
        code, tables = int(sizes["text"]), int(sizes["rodata"])
        self.figures.append(f"{code:,} bytes of code, {tables:,} of tables")
        self.assertLessEqual(code + tables, MOST_FLASH)

    def test_no_division_or_runtime_helper_meets_a_secret(self):
        """Division and memcmp take a time that depends on the data; the three other routines go by address and size."""
        needed = binutil("nm", "--undefined-only", "--demangle", "--just-symbols", file=f"{self.curve}.o").splitlines()
        self.assertEqual([name for name in needed if not re.fullmatch(r"mem(cpy|move|set|cmp)|ellig::.*", name)], [])

        program = Disassembly(self.curve)
        self.assertLessEqual({"keygen", "decode", "derive_bare"}, program.roots(r"\tumull\t"))
        self.assertLessEqual(program.roots(r"\t[su]div|<memcmp>"), {"verify", "reset"})  # the board compares names

    def test_decode(self):
        for size in (32, 64):
            known = [(hidden, key) for _, hidden, key in self.known("decode") if len(hidden) == size]
            cases = [(Request("decode", 32, key=hidden), key) for hidden, key in known]
            self.constant(f"decode {size} bytes", self.expect(cases))

    def test_pubkey(self):
        cases = [(Request("pubkey", 32, secret), key) for _, secret, key in self.known("pubkey")]
        self.constant("pubkey", self.expect(cases), self.pubkey_cycles)

    def test_hidden_keygen(self):
        """The random bytes begin with a known secret. Curve25519 throws it away half the time, and draws another."""
        rng, size = Random(1), self.hidden_size
        pairs = [(secret, key) for _, secret, key in self.known("pubkey")][-8:] * 25
        streams = [secret.ljust(size, b"\0") + rng.randbytes(1900) for secret, _ in pairs]
        replies = run(self.curve, [Request("keygen", 64 + size, random=stream) for stream in streams])
        self.assertEqual({reply.status for reply in replies}, {0})
        self.assertLessEqual(max(reply.stack for reply in replies), MOST_STACK)
        self.record("hidden keygen (mean)", replies)

        made = [(reply.out[:32], reply.out[32:64].hex(), reply.out[64:]) for reply in replies]
        kept = [
            (key, pair[1]) for (secret, key, _), pair in zip(made, pairs, strict=True) if secret[1:31] == pair[0][1:31]
        ]
        self.assertIn(len(kept), self.kept_of_200)
        self.assertEqual([key for key, _ in kept], [known for _, known in kept])
        self.expect([(Request("decode", 32, key=hidden), key) for _, key, hidden in made])
        self.expect([(Request("pubkey", 32, secret), key) for secret, key, _ in made[:20]])


class Curve25519(Curve):
    curve, hidden_size, kept_of_200, pubkey_cycles = "curve25519", 32, range(60, 141), None

    def test_x25519(self):
        cases = [(Request("derive_bare", 32, secret, peer), shared) for secret, peer, shared in self.known("derive")]
        self.constant(
            "X25519", self.expect([*cases, (Request("derive_bare", 32, cases[0][0].secret, bytes(32)), "low_order")])
        )


class Gls254(Curve):
    curve, hidden_size, kept_of_200, pubkey_cycles = "gls254", 64, range(200, 201), 1016515

    def test_decompression(self):
        cases = [(Request("check", key=key), status) for _, key, status in self.known("check")]
        self.record("decompress a key", self.expect(cases), 21939)

    def test_raw_ecdh(self):
        known = self.known("derive_bare", "in=uncompressed ")
        cases = [(Request("derive_bare", 64, secret, peer), shared) for secret, peer, shared in known]
        self.constant("raw ECDH", self.expect(cases), 1673324)

    def test_hash_to_curve(self):
        self.expect([(Request("hash", 32, message=message), point) for _, message, point in self.known("hash")])
        requests = [Request("hash", 32, message=Random(i).randbytes(32)) for i in range(8)]
        self.constant("hash to curve", run(self.curve, requests), 92369)

    def test_sign_and_verify(self):
        keys = {secret: unhex(key) for _, secret, key in self.known("pubkey")}
        known = self.known("sign")
        self.expect([(Request("sign", 48, secret, message=message), made) for secret, message, made in known])
        good = [Request("verify", key=keys[x], signature=unhex(made), message=message) for x, message, made in known]
        self.record("verify", self.expect([(request, "ok") for request in good]), 1735470)
        bad = [request._replace(signature=flipped(request.signature, 27 * i)) for i, request in enumerate(good)]
        self.expect([(request, "bad_signature") for request in [*bad, good[0]._replace(message=b"another")]])

        # The first signature under each secret also computes its public key, which the paper counts apart.
        requests = [Request("sign", 48, secret, message=bytes([i]) * 32) for secret in keys for i in range(2)]
        self.constant("sign", run(self.curve, requests)[1::2], 1034123)


del Curve  # so that it is not run itself
