"""The same bytes always mean the same, and no key is dropped."""

import base64
import os
import random
import time

from harness import PATIENCE, Case


class Splitting(Case):
    def setUp(self):
        super().setUp()
        self.sh("ellig keygen --size 64 -o k")
        self.pem, self.key = self.read("k.pub").decode(), self.sh("ellig pubkey k").strip()

    def keys_in(self, text, options="", status=0):
        self.write("hidden", self.sh(f"ellig encode {options}", stdin=text, status=status))
        return self.sh("ellig decode --keep-going hidden || true").split()

    def test_a_damaged_key_is_never_prose(self):
        key, b64 = self.key, base64.b64encode(bytes.fromhex(self.key)).decode()
        for damaged in (
            key[1:],
            key[:9] + "g" + key[10:],
            key[:9] + " " + key[9:],
            f'"{key}"',
            f"Bob: {key}",
            f"{key},",
            b64[1:],
            b64[:20] + " " + b64[20:],
            b64[:9] + "*" + b64[10:],
            f"Bob's key:{key}",
            f"PublicKey = {b64}",
            "ssh-ed25519 AAAA",
            "age1" + "q" * 50,
            "-",
        ):
            with self.subTest(damaged):
                self.sh("ellig encode", stdin=self.pem + damaged, status=2, error="input:4: ")
                text = f"{damaged}\n{self.pem}{damaged}\n"
                self.assertEqual(self.keys_in(text, "--keep-going", 2), ["-", key, "-"])

    def test_a_valid_key_in_any_spelling_is_never_prose(self):
        raw = next(
            key
            for line in self.sh("ellig keygen -n 200").splitlines()
            if base64.urlsafe_b64encode(key := bytes.fromhex(line.split()[1]))[5:38].count(b"_") > 1
        )
        for spelling in (raw.hex(":"), base64.urlsafe_b64encode(raw).decode()):
            self.assertEqual(self.keys_in(f"{self.pem}{spelling}\n", "--public"), [self.key, raw.hex()])

    def test_prose_is_ignored_after_a_block_or_just_before_one(self):
        prose = "Dear Bob,\nhere it is (see https://example.org/a/long/path/to/the/page/of/keys/2026/12):\n" + "-" * 72
        prose += "\n/home/ann/projects/ellig/keys/ann.pub"
        self.assertEqual(self.keys_in(f"{self.key}\n{prose}\n{self.pem}Alice\n{self.key}\n{prose}"), [self.key] * 3)
        self.assertEqual(self.keys_in(f"Alice\n{self.pem}"), [self.key])
        self.refused("ellig encode", "input:1: ", stdin=f"{prose}\n{self.key}\n{self.pem}")
        for gap, status in ((2**20 - 999, 0), (2**20 + 1, 2)):
            for jobs in (1, 32):
                self.sh(f"ellig encode -j {jobs}", stdin="my key:\n" + "\n" * gap + self.pem, status=status)

    def test_prose_may_be_in_any_code_page_and_a_block_may_end_as_a_c_string(self):
        pem = self.pem.encode()
        for text in ("Привет, вот мой ключ\n".encode("cp1251") + pem, pem + b"\0", pem + bytes(99), pem + b"\x1a"):
            self.assertEqual(self.keys_in(text), [self.key])
        self.assertEqual(self.keys_in("# это мой ключ\n".encode("cp1251") + self.key.encode()), [self.key])

    def test_a_block_without_its_end_does_not_swallow_the_next(self):
        self.assertEqual(self.keys_in(self.pem[:60] + "\n" + self.pem, "--keep-going", 2), ["-", self.key])

    def test_results_do_not_depend_on_pauses_or_threads(self):
        self.sh("ellig keygen -c ed25519 -o ed")
        secret, line = self.read("ed").decode(), self.sh("ellig keygen -c ed25519")
        data = f"junk\nsome prose\n{'ab' * 21}\n{secret}{self.read('ed.pub').decode()}more\n{line}{secret}".encode()
        expected = self.sh("ellig pubkey --keep-going", stdin=data, status=2), self.errors
        self.assertEqual([len(word) for word in expected[0].split()], [1, 1, 1, 64, 64, 64])
        rng = random.Random(13)
        for jobs in (1, 2, 32) * 3:
            process = self.start(f"ellig pubkey --keep-going -j {jobs}")
            cuts = sorted(rng.sample(range(len(data)), 12))
            for start, end in zip([0, *cuts], [*cuts, len(data)], strict=True):
                os.write(process.stdin.fileno(), data[start:end])
                time.sleep(0.01)
            self.assertEqual(tuple(part.decode() for part in process.communicate(timeout=PATIENCE)), expected)
        self.same("{ echo my key:; sleep 1.2; cat k.pub; } | ellig encode | ellig decode", "ellig pubkey k")

    def test_the_first_key_settles_the_curve_however_late_it_comes(self):
        self.sh("ellig keygen -c ed25519 -o ed; { yes abc || true; } | head -3000 > list; cat ed.pub >> list")
        self.same(
            "{ ellig encode -j 32 --keep-going absent list || true; } | tail -1 | ellig decode -c ed25519",
            "ellig pubkey ed",
        )

    def test_several_keys_on_one_line_are_refused(self):
        self.sh("ellig keygen -n 3 > lines")
        for joined in ("echo $(cat lines)", "paste -s lines", "cut -f3 lines | paste -s"):
            self.refused(f"{joined} | ellig pubkey", "more than one key")
        self.refused("paste -s lines | ellig decode", "more than one key")
        self.refused("cut -f1 lines | paste -s | ellig decode", "more than one key")
        self.refused("ellig pubkey lines --to age | paste -s | ellig encode", "more than one key")
        self.same("cut -f1,2 lines | sed 's/$/\\tname/' | ellig decode", "cut -f2 lines")

    def test_keep_going_passes_a_missing_file_and_an_overlong_line(self):
        self.write("long", f"{self.key}\n{'a' * 3_000_000}\n{self.key}\nx\n")
        for command in ("encode", "decode"):
            lines = self.sh(f"ellig {command} --keep-going -H absent . long", status=2).splitlines()
            self.assertEqual(
                [line if len(line) < 64 else "" for line in lines], ["-\tabsent", "-\t."] + ["", "-\tlong"] * 2
            )
            self.assertRegex(self.errors, "absent: No such.*\n.*directory\n.*long:2: a line may .*\n.*long:4: ")
        lines = self.sh("ellig hash-to-curve --lines --keep-going absent long", status=2).split()
        self.assertEqual([line == "-" for line in lines], [True, False, True, False, False])
