"""Each way in which one command's output can feed another and be published must pass the audit.

An audit raises a false alarm once in a million runs, and a count of bits less often still.
"""

import json
import math

from harness import ALL_CURVES, Case

COUNT = 5000
EDWARDS = ("curve25519", "ed25519", "curve1174")
LONG_SIZE = {curve: 128 if curve == "bn254-g2" else 64 for curve in ALL_CURVES}
# The ways to write a key on each curve, besides hex and PEM.
FORMS = {
    "curve25519": ("--to xy", "--to age", "--to wg"),
    "ed25519": ("--to xy", "--to ssh"),
    "curve1174": ("--to xy",),
    "gls254": ("--uncompressed",),
    "secp256k1": ("--to xy", "--uncompressed", "--x-only"),
    "p256": ("--to xy", "--uncompressed", "--to ssh"),
    "bn254-g1": ("--to xy",),
    "bn254-g2": (),
}


class Pipelines(Case):
    def each(self, curves):
        for curve in curves:
            self.environment["ELLIG_CURVE"] = curve
            self.sh(f"ellig keygen -n {COUNT} -o keys --force > /dev/null")
            self.sh(f"head -1 keys > one; seq {COUNT} > messages")
            yield curve

    def audited(self, pipeline, options="", failures=()):
        with self.subTest(curve=self.environment["ELLIG_CURVE"], pipeline=pipeline):
            report = json.loads(self.sh(f"{pipeline} | ellig audit --json {options}", status=1 if failures else 0))
            self.assertEqual(report["skipped"], [])
            self.assertEqual(tuple(test["id"] for test in report["tests"] if test["result"] == "fail"), failures)

    def random_strings(self, size, count=COUNT):
        return f"head -c {size * count} /dev/urandom | xxd -p -c {size}"

    def test_keys_in_every_form(self):
        for curve in self.each(ALL_CURVES):
            self.audited("cat keys.hidden")
            if curve in EDWARDS:
                self.audited(f"ellig keygen -n {COUNT} --size 32")
            self.audited(f"ellig keygen -n {COUNT} | ellig encode")
            for form in ("", "--to pem", *FORMS[curve]):
                encode = f"ellig encode --public {form if form == '--x-only' else ''}"
                self.audited(f"ellig pubkey keys {form} | {encode}")
                self.audited(f"ellig decode keys.hidden {form} | {encode}")
                if form in ("", "--to xy", "--uncompressed", "--x-only"):
                    self.audited(f"ellig hash-to-curve --lines messages {form} | {encode}")
            self.audited(f"{self.random_strings(LONG_SIZE[curve])} | ellig decode | ellig encode")

    def test_keys_that_cross_to_another_curve(self):
        for _ in self.each(["ed25519"]):
            self.audited("ellig pubkey keys --to age | ellig encode", "-c curve25519")
            self.audited("ellig decode -c curve25519 keys.hidden | ellig encode -c curve25519", "-c curve25519")
        for _ in self.each(["curve25519"]):
            self.audited("ellig decode -c ed25519 < keys.hidden | ellig encode -c ed25519", "-c ed25519")

    def test_shared_secrets_that_are_points(self):
        for _ in self.each(["curve25519", "gls254"]):
            self.audited("ellig derive --bare -k one keys.pub | ellig encode")
        for _ in self.each(["secp256k1"]):
            self.audited("ellig derive -k one keys.pub | ellig encode --x-only")

    def test_keys_of_the_short_form_are_found_in_the_long(self):
        for _ in self.each(EDWARDS):
            keygen = f"ellig keygen --size 32 -n {COUNT}"
            for source in (keygen, f"{keygen} | ellig pubkey", f"{self.random_strings(32)} | ellig decode"):
                self.audited(f"{source} | ellig encode -q", failures=("favoured-keys",))

    def test_bare_points(self):
        encode = "{ ellig encode --bare --keep-going 2> /dev/null || true; } | grep -v '^-'"
        for _ in self.each(EDWARDS):
            for form in ("", "--to xy"):
                self.audited(f"{self.random_strings(32)} | ellig decode --bare {form} | {encode}")
                self.audited(f"{self.random_strings(64, 2 * COUNT)} | ellig decode --bare {form} | {encode}")

    def test_signatures(self):
        group_of_point = {curve: curve for curve in ("ed25519", "secp256k1")}
        group_of_point |= {"curve25519": "ed25519", "bn254-g1": "bn254-g2", "bn254-g2": "bn254-g1"}
        sign = "ellig sign -k one --lines messages"
        for curve in self.each(ALL_CURVES):
            for pipeline in (
                f"{sign} --hidden",
                f"{sign} | ellig encode --signature",
                f"{sign} --hidden | ellig decode --signature | ellig encode --signature",
            ):
                self.assert_bits_are_even([bytes.fromhex(line) for line in self.sh(f"{pipeline} | tee hidden").split()])
                if group := group_of_point.get(curve):  # on p256 the point is a quotient: see the library's tests
                    self.audited(f"cut -c -{2 * LONG_SIZE[group]} hidden", f"-c {group}")

    def test_sealed_files(self):
        self.sh(f"mkdir empty; cd empty; seq {COUNT} | xargs touch")
        for curve in self.each(ALL_CURVES):
            size = 32 if curve in EDWARDS else LONG_SIZE[curve]
            group = "curve25519" if curve == "ed25519" else curve
            recipient = "--hidden-key -r $(head -1 keys.hidden)"
            self.sh(f"rm -rf sealed; ellig seal -c {curve} {recipient} --sign-with one --output-dir sealed empty/*")
            self.audited("true", f"-c {group} --from raw --size {size} --offset 32 sealed/*")
            files = [self.read(f"sealed/{n}") for n in range(1, COUNT + 1)]
            shortest = min(map(len, files))  # their lengths are random
            self.assert_bits_are_even([file[:shortest] + file[-shortest:] for file in files])

    def assert_bits_are_even(self, strings):
        self.assertEqual(len(strings), COUNT)
        rows = [f"{int.from_bytes(string, 'big'):0{8 * len(string)}b}" for string in strings]
        worst = max(abs(column.count("1") - COUNT / 2) for column in zip(*rows, strict=True))
        self.assertLess(worst, 7 * math.sqrt(COUNT) / 2, self.environment["ELLIG_CURVE"])
