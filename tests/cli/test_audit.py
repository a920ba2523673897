"""audit's input, report and exit statuses. Its statistics are tested with the library."""

import json
import random

from harness import CURVES, Case

NOTHING_FOUND = "Verdict: no known distinguisher found\n"


def strings(count, size=32):
    rng = random.Random(size)
    return [rng.randbytes(size) for _ in range(count)]


def lines(values):
    return "".join(value.hex() + "\n" for value in values).encode()


def unpadded(values):
    return [value[:-1] + bytes([value[-1] & 0x3F]) for value in values]


class Audit(Case):
    def report(self, arguments="", stdin=b"", status=0):
        return json.loads(self.sh(f"ellig audit --json {arguments}", stdin=stdin, status=status))

    def row(self, text, title):
        return next(line for line in text.splitlines() if line.startswith(title))

    def test_the_output_of_keygen_passes_on_the_curve_that_it_names(self):
        for curve in CURVES:
            text = self.sh(f"ellig keygen -c {curve} -n 3000 | ellig audit")
            self.assertIn(f"hidden keys on {curve}\n", text)
            self.assertIn("at most 1e-06", text)
            self.assertTrue(text.endswith(NOTHING_FOUND))
            self.assertNotRegex(text, "FAIL|too few|secure")

    def test_a_fault_is_named_explained_and_mapped(self):
        text = self.sh("ellig audit", stdin=lines(unpadded(strings(100))), status=1)
        self.assertRegex(self.row(text, "constant padding"), r"ones in bit 254 +0 +50\.0  FAIL$")
        self.assertIn("fresh random bit", self.row(text, "FAIL: constant padding"))
        self.assertEqual(self.row(text, "  192"), "  192 " + " ........" * 7 + " ......00")
        self.assertIn("bits 6 and 7 of byte 31 are always 0", self.row(text, "FAIL: "))
        self.assertNotIn("\n  128 ", text)
        self.assertTrue(text.splitlines()[-1].startswith("Verdict: distinguishable from random"))

    def test_a_fault_fails_even_below_the_sample_size(self):
        tests = self.report(stdin=lines(strings(1) * 150), status=1)["tests"]
        uneven = next(test for test in tests if test["id"] == "uneven-low-order-point")
        self.assertEqual(uneven["result"], "fail")
        self.assertLess(uneven["strings"], uneven["strings_needed"])

    def test_skipped_tests_are_listed(self):
        text = self.sh("ellig audit", stdin=lines(strings(100)))
        self.assertRegex(self.row(text, "stepping the secret"), r"too few samples \(needs 469\)$")
        self.assertIn("stepping the secret", self.row(text, "Skipped"))
        self.assertRegex(text, r"\nVerdict: no known distinguisher found, but \d+ tests were skipped[^\n]*\n$")

    def test_too_little_or_malformed_input(self):
        self.assertEqual(self.sh("ellig audit", status=2, error="no hidden keys"), "")
        self.sh("ellig audit", stdin=lines(strings(1)), status=2, error="no test could run")
        self.write("keys", lines(strings(50)) + b"abcd\n")
        self.assertEqual(self.sh("ellig audit keys", status=2, error="keys:51:"), "")

    def test_json_keeps_its_shape(self):
        values = unpadded(strings(100))
        report = self.report("-c curve1174", lines(values), status=1)
        tests, bits = {test["id"]: test for test in report.pop("tests")}, report.pop("bits")
        self.assertEqual(report.pop("skipped"), [name for name, test in tests.items() if test["result"] == "skipped"])
        self.assertEqual(
            report,
            {
                "curve": "curve1174",
                "strings": 100,
                "strings_of_32_bytes": 100,
                "strings_of_64_bytes": 0,
                "strings_tested_for_repeats": 100,
                "false_alarm_rate": 1e-6,
                "result": "fail",
                "verdict": "distinguishable from random",
            },
        )
        padding = tests["constant-padding"]
        self.assertAlmostEqual(padding.pop("p_value") * 2**100, 12)
        self.assertIn("random bit", padding.pop("advice"))
        self.assertEqual(
            padding,
            {
                "id": "constant-padding",
                "title": "constant padding",
                "result": "fail",
                "strings": 100,
                "strings_needed": 27,
                "counted": "ones in bit 254",
                "trials": 100,
                "observed": 0,
                "expected": 50,
            },
        )
        self.assertEqual((tests["repeated-key"]["result"], tests["repeated-key"]["advice"]), ("pass", None))
        ones = [sum(value[bit // 8] >> bit % 8 & 1 for value in values) for bit in range(256)]
        self.assertEqual(bits, {"map": "." * 254 + "00", "ones": ones})

    def test_it_is_no_pass_if_the_curves_own_tests_could_not_run(self):
        self.sh("ellig audit -c secp256k1", lines(strings(3000)), 2, "its hidden keys have 64 bytes")
        self.sh("ellig audit -c secp256k1", lines(unpadded(strings(3000))), 1, "")

    def test_without_a_curve_long_strings_get_the_tests_for_mlkem(self):
        self.sh("ellig keygen -c mlkem768 -n 20 > keys; ellig encapsulate -q --plain keys > plain")
        self.sh("cut -f 1 keys | ellig audit; ellig encapsulate keys | ellig audit", error="")
        for source, test in (("cut -f 2 keys", "plain-keys"), ("cat plain", "plain-ciphertexts")):
            report = json.loads(self.sh(f"{source} | ellig audit --json", status=1))
            self.assertIn(test, [each["id"] for each in report["tests"] if each["result"] == "fail"])

    def test_a_passing_report_on_mlkem_is_short_and_names_no_curve(self):
        text = self.sh("ellig audit -c mlkem768", lines(strings(2000, 1536)))
        self.assertLess(len(text.splitlines()), 30)
        self.assertNotIn("25519", text)
        self.assertTrue(text.endswith(NOTHING_FOUND))

    def test_the_report_names_the_offset_of_a_flawed_key_and_only_what_was_tested(self):
        keys = self.sh("ellig keygen --size 64 -n 200 | cut -f 2 | { ellig encode -q --bare --keep-going || true; }")
        flawed = [bytes.fromhex(key) for key in keys.split() if key != "-"][:50]
        self.write(
            "capture", lines(noise[:77] + key + noise[77:] for key, noise in zip(flawed, strings(50, 168), strict=True))
        )
        text = self.sh("ellig audit capture", status=1).splitlines()
        tested = "read as hidden keys on curve25519 at offsets 0, 77, 136 and 168"
        self.assertEqual(text[0], f"50 strings of 200 bytes, {tested}")
        self.assertTrue(text[-1].endswith(f"({tested})"))
        self.assertIn("no low-order point at offset 77 ", self.row("\n".join(text), "FAIL: "))
        report = self.report("capture", status=1)
        failed = {(test["curve"], test["offset"], test["size"]) for test in report["tests"] if test["result"] == "fail"}
        self.assertEqual((failed, report["last_offset_screened"]), ({("curve25519", 77, 32)}, 168))

    def test_no_curve_is_named_if_the_strings_are_too_short_for_its_tests(self):
        text = self.sh("ellig audit --from raw --size 20", b"".join(strings(100, 20)), 2, "could not run")
        self.assertNotIn("25519", text)
        self.assertTrue(text.endswith("(read only as bits and plain keys)\n"))

    def test_fixed_bits_are_named_before_the_plain_keys_that_they_resemble(self):
        capture = lines(value[:-1] + bytes([value[-1] & 3]) for value in strings(500, 100))
        text = self.sh("ellig audit", capture, 1)
        self.assertRegex(self.row(text, "FAIL: "), "biased bits.*bits 2 to 7 of byte 99 are always 0")
        self.assertIn("Fixed bits can explain", self.row(text, "FAIL: plain public keys"))
        self.assertNotIn("never hidden", text)
        failed = [test for test in self.report(stdin=capture, status=1)["tests"] if test["result"] == "fail"]
        self.assertEqual([test["id"] for test in failed if "explained_by_fixed_bits" not in test], ["biased-bits"])

    def test_mixed_sizes_keep_their_order(self):
        short, long = strings(2), strings(2, 64)
        report = self.report(stdin=lines([long[0], short[0], long[1], short[1], short[0]]), status=1)
        self.assertEqual((report["strings_of_32_bytes"], report["strings_of_64_bytes"]), (3, 2))
        self.assertEqual(report["tests"][0]["counted"], "repeats, as in strings 2 and 5")

    def test_offset_and_stride_pick_strings_out_of_records(self):
        values = strings(40)
        expected = self.report(stdin=lines(values))
        raw = "--from raw --size 32"
        self.assertEqual(self.report(raw, b"".join(values)), expected)
        self.assertEqual(self.report(f"{raw} --stride 35", b"".join(value + b"end" for value in values)), expected)
        records = [b"magic" + value + b"end" for value in values]
        self.assertEqual(self.report(f"{raw} --offset 5 --stride 40", b"".join(records)), expected)
        for number, record in enumerate(records):
            self.write(f"capture{number:02}", record + bytes(100))
        self.assertEqual(self.report(f"{raw} --offset 5 capture*"), expected)

    def test_keep_going_passes_over_a_short_capture(self):
        values = strings(40)
        for number, value in enumerate(values):
            self.write(f"capture{number:02}", b"magic" + value)
        self.write("capture10-short", b"magic")
        report = self.report("--from raw --size 32 --offset 5 --keep-going capture* absent", status=2)
        self.assertRegex(self.errors, "capture10-short.*\n.*absent")
        self.assertEqual(report, self.report(stdin=lines(values)))

    def test_layouts_that_cannot_work_are_refused(self):
        self.write("short", bytes(40))
        self.write("empty", b"")
        for arguments, error in (
            ("--size 32 --offset 0 short", "--from raw"),
            ("--from raw --offset 0 short", "--size"),
            ("--from raw --size 32 --stride 31 short", "--stride"),
            ("--from raw --size 32 --offset -1 short", "--offset"),
            ("--from raw --size 32 --offset 9 short", "short"),
            ("--from raw --size 32 --offset 99 short", "short"),
            ("--from raw --size 32 --offset 0 short empty", "empty"),
        ):
            with self.subTest(arguments):
                self.sh(f"ellig audit {arguments}", status=2, error=error)

    def test_colour_only_on_a_terminal_that_wants_it(self):
        self.write("keys", lines(strings(100)))
        self.assertIn("\x1b[32mpass\x1b[0m", self.on_terminal("TERM=xterm NO_COLOR= ellig audit keys").finish())
        for settings in ("TERM=xterm NO_COLOR=1", "TERM=dumb NO_COLOR="):
            self.assertNotIn("[32m", self.on_terminal(f"{settings} ellig audit keys").finish())
        self.assertNotIn("\x1b", self.sh("TERM=xterm NO_COLOR= ellig audit keys"))

    def test_audit_counts_long_strings_only_when_there_are_such(self):
        report = json.loads(self.sh("ellig keygen -c bn254-g2 -n 60 | ellig audit --json"))
        self.assertEqual([report[f"strings_of_{size}_bytes"] for size in (32, 64, 128)], [0, 0, 60])
        self.assertNotIn("strings_of_128_bytes", self.sh("ellig keygen -c p256 -n 60 | ellig audit --json"))
