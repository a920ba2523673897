"""The Python package, and through it the shared library, against the program on every suite."""

import copy
import os
import subprocess
import tempfile
import threading
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import ellig
from ellig import Record

PROGRAM = os.environ["ELLIG"]
SUITES = [ellig.Suite(name) for name in ellig.suites()]
CURVES = [suite for suite in SUITES if suite.size(Record.SIGNATURE)]
KEMS = [suite for suite in SUITES if suite.size(Record.CIPHERTEXT)]
MESSAGES = [b"hello", b"a", b"x" * 300]


def lines(records):
    return "".join(record.hex() + "\n" for record in records).encode()


class AgainstTheProgram(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def run_program(self, suite, *words, given):
        done = subprocess.run([PROGRAM, *words, "-c", suite.name], input=given, capture_output=True, cwd=self.folder)
        self.assertEqual(done.returncode, 0, (suite, words, done.stderr))
        return done.stdout.decode().split()

    def program(self, suite, *words, given):
        return [bytes.fromhex(word) for word in self.run_program(suite, *words, given=given)]

    def pairs(self, suite):
        """Three key pairs, of which the first has its secret in the file `key`."""
        pairs = suite.keygen_many(3)
        (self.folder / "key").touch(0o600)
        (self.folder / "key").write_text(f"ellig-secret:{suite.name}:{pairs[0].secret.hex()}\n")
        return [pair.secret for pair in pairs], [pair.key for pair in pairs], [pair.hidden for pair in pairs]

    def test_the_suites_and_the_version_are_the_same(self):
        self.assertEqual((len(CURVES), len(KEMS)), (8, 3))
        self.assertEqual(subprocess.check_output([PROGRAM, "--version"], text=True).split()[1], ellig.__version__)

    def test_keys(self):
        for suite in SUITES:
            secrets, keys, hidden = self.pairs(suite)
            self.assertEqual(self.program(suite, "pubkey", "--to", "hex", "key", given=b""), keys[:1])
            self.assertEqual(suite.pubkey_many(secrets), keys)
            self.assertEqual(self.program(suite, "decode", given=lines(hidden + suite.encode_many(keys))), 2 * keys)
            theirs = self.program(suite, "encode", given=lines(keys))
            self.assertEqual(suite.decode_many(theirs), keys)
            self.assertEqual(suite.decode(theirs[1]), keys[1])

    def test_exchanges(self):
        for suite in CURVES:
            secrets, keys, hidden = self.pairs(suite)
            shared = self.program(suite, "derive", "-k", "key", given=lines(keys))
            self.assertEqual(suite.derive_many(secrets[0], keys), shared)
            self.assertEqual(suite.derive_many(secrets, 3 * keys[:1]), shared)
            if suite.size(Record.BARE_SHARED_SECRET):
                bare = self.program(suite, "derive", "--bare", "-k", "key", given=lines(keys))
                self.assertEqual(suite.derive_bare_many(secrets[0], keys), bare)
            if suite.name in ("p256", "secp256k1", "gls254"):
                uncompressed = self.program(suite, "decode", "--uncompressed", given=lines(hidden))
                self.assertEqual(suite.derive_many(secrets[0], uncompressed), shared)
                self.assertEqual(suite.derive(secrets[0], keys[2]), shared[2])

    def test_the_bare_map(self):
        for suite in (suite for suite in CURVES if suite.size(Record.BARE_POINT)):
            strings = [bytes([i]) * 32 for i in (1, 2, 3)]
            points = self.program(suite, "decode", "--bare", given=lines(strings))
            self.assertEqual(suite.decode_bare_many(strings), points)
            self.assertEqual(
                self.program(suite, "decode", "--bare", given=lines(suite.encode_bare_many(points))), points
            )

    def test_hashing(self):
        for suite in CURVES:
            for tag, options in ((None, []), (b"my-tag", ["--dst", "my-tag"])):
                points = self.program(suite, "hash-to-curve", "--lines", *options, given=b"\n".join(MESSAGES))
                self.assertEqual(suite.hash_to_curve_many(MESSAGES, tag), points)

    def test_a_long_message_hashes_alike_without_openssl(self):
        message = bytes(range(256)) * 5000
        for suite in map(ellig.Suite, ("p256", "ed25519", "gls254")):
            self.assertEqual([suite.hash_to_curve(message)], self.program(suite, "hash-to-curve", given=message))

    def test_signatures(self):
        modes = [({}, []), ({"hidden": True}, ["--hidden"]), ({"prehash": True}, ["--prehash"])]
        for suite in CURVES:
            secrets, keys, _ = self.pairs(suite)
            for mode, options in modes + [({"prehash": False}, ["--no-prehash"])] * (suite.name != "p256"):
                theirs = self.program(suite, "sign", "-k", "key", "--lines", *options, given=b"\n".join(MESSAGES))
                suite.verify_many(keys[0], theirs, MESSAGES, **mode)
                with self.assertRaises(ellig.RecordError) as refused:
                    suite.verify_many(keys, theirs, MESSAGES, **mode)
                self.assertEqual(refused.exception.failures, dict.fromkeys([1, 2], "the signature does not verify"))
                ours = suite.sign(secrets[0], b"", **mode).hex()
                verdict = self.run_program(suite, "verify", "-p", keys[0].hex(), "-s", ours, *options, given=b"")
                self.assertEqual(verdict, ["ok"])

    def test_encapsulation(self):
        for suite in KEMS:
            secrets, keys, _ = self.pairs(suite)
            for hidden, options in ((True, []), (False, ["--plain"])):
                made = self.program(suite, "encapsulate", *options, given=lines(keys))
                self.assertEqual(suite.decapsulate_many(secrets, made[::2]), made[1::2])
                ours = suite.encapsulate(keys[0], hidden=hidden)
                self.assertEqual(len(ours.ciphertext), len(made[0]))
                shared = self.program(suite, "decapsulate", "-k", "key", given=lines([ours.ciphertext]))
                self.assertEqual(shared, [ours.shared])


class ThePackage(unittest.TestCase):
    curve = ellig.Suite("curve25519")

    def test_wrong_arguments_name_their_cause(self):
        a, p256 = self.curve.keygen(), ellig.Suite("p256")
        cases = {
            "no suite 'curve448'; this build has curve25519": lambda: ellig.Suite("curve448"),
            "kernel 'abacus' does not run": lambda: ellig.Suite("p256", "abacus"),
            "has 32 or 64 bytes": lambda: self.curve.keygen(size=33),
            "decode on curve25519: a length": lambda: self.curve.decode(bytes(31)),
            "same length": lambda: self.curve.decode_many([bytes(31), bytes(33)]),
            "secret key on curve25519 has 32 bytes, not 64": lambda: self.curve.derive_many(bytes(64), [a.key] * 2),
            "one whole secret key for each": lambda: self.curve.derive_many([bytes(16)] * 2, [a.key] * 2),
            "one signature for each": lambda: self.curve.verify_many(a.key, [], [b""]),
            "lacks this operation": lambda: self.curve.encapsulate(a.key),
            "or these options": lambda: p256.sign(b"\1" * 32, b"", prehash=False),
            "hash_to_curve on curve25519: a length": lambda: self.curve.hash_to_curve(b"", b""),
        }
        for cause, call in cases.items():
            self.assertRaisesRegex(ellig.UsageError, cause, call)
        self.assertRaisesRegex(ellig.RecordError, "secret key: it is zero", p256.sign, bytes(32), b"")
        self.assertRaises(TypeError, self.curve.decode, "a" * 32)

    def test_a_batch_that_fails_keeps_its_good_results(self):
        a = self.curve.keygen()
        with self.assertRaisesRegex(ellig.RecordError, "record 1: the point has low order") as refused:
            self.curve.derive_bare_many(a.secret, [a.key, bytes(32)])
        self.assertEqual(refused.exception.results, [self.curve.derive(a.secret, a.key), None])
        self.assertEqual(self.curve.decode_many([]), [])

    def test_secrets_are_not_printed(self):
        pair = self.curve.keygen()
        self.assertNotIn(repr(pair.secret), repr(pair))

    def test_keygen_makes_the_short_form_only_when_asked(self):
        self.assertEqual([len(self.curve.keygen(size).hidden) for size in (None, 32, 64)], [64, 32, 64])

    def test_a_copy_outlives_its_original(self):
        self.assertEqual(len(copy.deepcopy(ellig.Suite("p256")).keygen().key), 33)

    def test_threads_share_a_suite(self):
        def secrets(count):
            pairs = self.curve.keygen_many(count)
            self.assertEqual(self.curve.decode_many([pair.hidden for pair in pairs]), [pair.key for pair in pairs])
            return {pair.secret for pair in pairs}

        counts = [1, 500] * 20
        with ThreadPoolExecutor(4) as pool:
            self.assertEqual(len(set().union(*pool.map(secrets, counts))), sum(counts))

    def test_a_call_releases_the_gil(self):
        """A second context is made only if another thread runs while the first is in use."""
        suite = ellig.Suite("bn254-g2", "portable")
        worker = threading.Thread(target=suite.hash_to_curve_many, args=([b""] * 300,))
        worker.start()
        while worker.is_alive() and len(suite._idle) < 2:
            suite.decode_many([bytes(128)])
            time.sleep(0)
        worker.join()
        self.assertEqual(len(suite._idle), 2)
