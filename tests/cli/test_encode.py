"""encode, on keys, bare points and signatures."""

from harness import CURVES, Case

BASE_U = "09" + "00" * 31
P = 2**255 - 19


class Encode(Case):
    def test_each_encoding_is_fresh(self):
        self.assertEqual(self.sh(f"ellig encode {BASE_U} {BASE_U} | tee hidden | sort -u | wc -l"), "2\n")
        self.assertEqual(self.sh("ellig decode hidden"), f"{BASE_U}\n" * 2)

    def test_says_why_a_value_is_no_public_key(self):
        def little(number):
            return number.to_bytes(32, "little").hex()

        for options, value, cause in (
            ("", little(2), "not on the curve"),
            ("", little(P + 9), "not canonical"),
            ("", little(1), "low order"),
            ("", little(pow(9, -1, P)), "mixed order"),
            ("-c ed25519", little(1), "the identity"),
        ):
            self.refused(f"ellig encode {options} {value}", cause)

    def test_explains_itself_to_other_data(self):
        self.refused("ellig encode", "'ellig seal' hides other data", stdin="Dear Bob,\n")

    def test_bare_points_round_trip_in_each_spelling(self):
        self.write("random", bytes((i * i + 7 * i) % 251 for i in range(32 * 20)))
        for curve in CURVES[:3]:
            for spelling in ("hex", "xy"):
                decode = f"ellig decode --bare -c {curve} --to {spelling}"
                self.sh(f"{decode} --from raw --size 32 random > points")
                self.assertEqual(
                    self.sh(f"ellig encode --bare -c {curve} points | {decode}", error="").encode(), self.read("points")
                )

    def test_about_half_of_all_points_have_no_bare_encoding(self):
        self.sh("ellig keygen -n 200 | cut -f2 > keys")
        lines = self.sh("ellig encode --bare --keep-going keys", status=1, error="no bare encoding").splitlines()
        self.assertEqual(len(lines), 200)
        self.assertTrue(50 < lines.count("-") < 150)

    def test_bare_warns_once_of_ordinary_keys(self):
        for source, warnings in (("-n 8 | cut -f2", 1), ("-n 5000 | cut -f2", 1), ("-n 7 | cut -f2", 0), ("-n 1", 1)):
            self.sh(f"ellig keygen {source} | ellig encode --bare --keep-going || true")
            self.assertEqual(self.errors.count("can be told from random"), warnings, source)

    def test_warns_once_of_keys_that_were_made_for_the_short_form(self):
        self.sh("ellig keygen --size 32 -o short; ellig keygen -o long")
        self.sh("ellig keygen --size 32 -n 3 --to base64 -o many")
        for command, warnings in (
            ("ellig keygen --size 32 -n 5000 | ellig encode", 1),
            ("ellig keygen --size 32 --to base64 | ellig encode", 1),
            ("ellig encode long.pub short.pub many.pub --public", 1),
            ("ellig encode many.pub --public", 1),
            ("ellig encode long.pub; ellig encode -q short.pub; ellig encode < short.pub", 0),
            ("ellig keygen --to base64 | ellig encode; ellig keygen -c gls254 | ellig encode", 0),
        ):
            self.sh(command)
            self.assertEqual(self.errors.count("without --size 32"), warnings, command)

    def test_only_keys_made_for_the_long_form_stay_random_in_it(self):
        def encodable(options):
            bare = "ellig decode | { ellig encode --bare --keep-going 2> /dev/null || true; }"
            return int(self.sh(f"ellig keygen -n 20000 {options} | ellig encode | {bare} | grep -vc '^-'"))

        # Half for random strings and 9/16 otherwise; the standard deviation is 71.
        self.assertLess(abs(encodable("") - 10000), 500)
        self.assertGreater(encodable("--size 32"), 10750)

    def test_a_signature_of_another_program_is_hidden_only_if_it_comes_back(self):
        order = 2**252 + 27742317777372353535851937790883648493
        self.sh("ellig keygen -c ed25519 -o k; ellig sign -k k -m a | tee s | xxd -r -p > raw")
        self.same("ellig encode --signature -c ed25519 raw | ellig decode --signature -c ed25519", "cat s")
        r, s = self.read("raw")[:32], int.from_bytes(self.read("raw")[32:], "little")
        p = 2**255 - 19
        mixed = ((p - int.from_bytes(r, "little") % 2**255) | (~r[31] & 0x80) << 248).to_bytes(32, "little")
        for point, scalar in ((r, s + 2**255), (r, s + order), (mixed, s)):
            signature = (point + scalar.to_bytes(32, "little")).hex()
            self.refused(f"ellig encode --signature {signature}", "would not come back unchanged")
