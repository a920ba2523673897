"""keygen, pubkey, encode and decode."""

import base64

from harness import CURVES, Case

BASE_U = "09" + "00" * 31
BASE_V = 14781619447589544791020593568409986887264606134616475288964881837755586237401
P = 2**255 - 19


class Keygen(Case):
    def test_the_columns_of_a_line_agree(self):
        for curve in CURVES:
            with self.subTest(curve):
                lines = self.sh(f"umask 077; ellig keygen -c {curve} -n 40 | tee keys", error="").splitlines()
                hidden = 128 if curve == "gls254" else 64
                self.assertRegex(
                    lines[0], rf"^[0-9a-f]{{{hidden}}}\t[0-9a-f]{{64}}\tellig-secret:{curve}:[0-9a-f]{{64}}$"
                )
                self.assertEqual(len(set(lines)), 40)
                self.same("ellig decode keys", "cut -f2 keys")
                self.same("ellig pubkey keys", "cut -f2 keys")
                self.same("cut -f3 keys | ellig pubkey", "cut -f2 keys")
                self.same(f"ellig encode keys | ellig decode -c {curve}", "cut -f2 keys")

    def test_the_size_of_the_hidden_key_can_be_chosen(self):
        self.same("ellig keygen -n 9 --size 64 | tee keys | ellig decode --size 64", "cut -f2 keys")
        self.refused("ellig keygen --size 48", "--size must be 32 or 64")
        self.refused("ellig keygen --size 32 -c gls254", "--size must be 64")

    def test_of_two_runs_at_once_one_wins_every_file(self):
        self.sh(
            "for i in $(seq 60); do ellig keygen --force -o k & ellig keygen --force -o k & wait; "
            "ellig pubkey k --to pem | cmp - k.pub; ellig decode k.hidden --to pem | cmp - k.pub; done"
        )

    def test_files_hold_pem(self):
        for curve in CURVES:
            self.assertEqual(
                self.sh(f"umask 022; ellig keygen -c {curve} -o k --force").encode(), self.read("k.hidden")
            )
            self.assertEqual([self.mode(name) for name in self.files()], [0o600, 0o644, 0o644])
            self.same("ellig pubkey k --to pem", "cat k.pub")
            self.same(f"ellig decode -c {curve} k.hidden --to pem", "cat k.pub")

    def test_files_hold_lines_when_there_is_a_count(self):
        self.same("ellig keygen -n 700 -o k --to base64", "cat k.hidden")
        self.assertEqual(self.read("k").count(b"ellig-secret:curve25519:"), 700)
        self.same("ellig pubkey k --to base64", "cat k.pub")
        self.same("ellig decode k.hidden --to base64", "cat k.pub")
        self.assertEqual(self.sh("ellig keygen -n 0"), "")

    def test_no_file_is_replaced_without_force(self):
        for name in ("k", "k.pub", "k.hidden"):
            self.write(name, "precious")
            self.refused("ellig keygen -o k", f"{name} exists; use --force")
            self.assertEqual((self.files(), self.read(name)), ([name], b"precious"))
            self.sh(f"rm {name}")

    def test_a_replaced_secret_does_not_inherit_a_loose_mode(self):
        self.sh("touch k; chmod 666 k; umask 0; ellig keygen -o k --force")
        self.assertEqual(self.mode("k"), 0o600)

    def test_the_secret_is_not_overwritten_through_a_link(self):
        self.refused("ln -s k k.pub; ellig keygen -o k --force", "same file")
        self.refused("ellig keygen -o /dev/fd/3 --force 3> log", "not a regular file")
        self.refused("mkfifo pipe; ellig keygen -o pipe --force", "not a regular file")

    def test_warns_when_others_can_read_the_secrets(self):
        self.sh("umask 022; ellig keygen > open", error="others can read")
        self.sh("umask 022; ellig keygen -q > open; umask 077; ellig keygen > closed", error="")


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
        for data in (b"Dear Bob,\n", bytes(range(256))):
            self.refused("ellig encode", "hides only public keys", stdin=data)
            self.assertIn("ellig seal", self.errors)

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
        self.sh("ellig keygen -o short; ellig keygen --size 64 -o long; ellig keygen -n 3 --to base64 -o many")
        for command, warnings in (
            ("ellig keygen -n 5000 | ellig encode", 1),
            ("ellig keygen --to base64 | ellig encode", 1),
            ("ellig encode long.pub short.pub many.pub", 1),
            ("ellig encode many.pub", 1),
            ("ellig encode long.pub; ellig encode -q short.pub; ellig encode < short.pub", 0),
            ("ellig keygen --size 64 --to base64 | ellig encode; ellig keygen -c gls254 | ellig encode", 0),
        ):
            self.sh(command)
            self.assertEqual(self.errors.count("keygen --size 64"), warnings, command)

    def test_only_keys_made_for_the_long_form_stay_random_in_it(self):
        def encodable(options):
            bare = "ellig decode | { ellig encode --bare --keep-going 2> /dev/null || true; }"
            return int(self.sh(f"ellig keygen -n 20000 {options} | ellig encode | {bare} | grep -vc '^-'"))

        # Half for random strings and 9/16 otherwise; the standard deviation is 71.
        self.assertLess(abs(encodable("--size 64") - 10000), 500)
        self.assertGreater(encodable(""), 10750)


class Formats(Case):
    def test_keys_come_back_through_each_format(self):
        own = {"curve25519": "xy age wg", "ed25519": "xy ssh", "curve1174": "xy", "gls254": ""}
        for curve in CURVES:
            self.sh(f"ellig keygen -c {curve} -n 3 -o k --force")
            for name in f"hex base64 raw pem der {own[curve]}".split():
                with self.subTest(curve=curve, format=name):
                    self.sh(f"ellig pubkey k --to {name} > spelt")
                    self.same(f"ellig encode -c {curve} --from {name} spelt | ellig decode -c {curve}", "cat k.pub")
                    if name != "raw":
                        self.same(f"ellig encode -c {curve} spelt | ellig decode -c {curve}", "cat k.pub")

    def test_coordinates_are_those_of_rfc_7748(self):
        self.assertIn(self.sh(f"ellig encode {BASE_U} | ellig decode --to xy"), (f"9 {BASE_V}\n", f"9 {P - BASE_V}\n"))
        for spelling in ("9 {}", "9, {}", "(9, {})", "[9,{}]", "(9 : {} : 1)"):
            self.same(f"ellig encode '{spelling.format(BASE_V)}' | ellig decode", f"echo {BASE_U}")
        self.same(f"printf '9\\t{BASE_V}' | ellig encode --from xy | ellig decode", f"echo {BASE_U}")
        self.refused(f"ellig encode '9 {BASE_V + 1}'", "not on the curve")

    def test_text_may_mix_sizes_of_hidden_key(self):
        self.sh("ellig keygen -n 9 -o k; ellig encode k.pub --to base64 > long")
        self.same("paste -d '\\n' k.hidden long | ellig decode", "paste -d '\\n' k.pub k.pub")
        self.refused(
            "ellig decode --size 32 long", "long:1: expected a hidden key, but this value has 64 bytes, not 32"
        )

    def test_raw_hidden_keys_need_a_size_except_on_gls254(self):
        self.refused("ellig decode --from raw", "need --size", stdin=bytes(64))
        self.assertEqual(self.sh("ellig decode --from raw --size 32", stdin=bytes(64)), ("0" * 64 + "\n") * 2)
        self.same("head -c 64 /dev/zero | ellig decode --from raw -c gls254", f"ellig decode -c gls254 {'0' * 128}")

    def test_only_hex_digits_means_hex(self):
        digits = "ab" * 32
        self.same(
            f"ellig decode --signature -c gls254 --from base64 {digits}",
            f"ellig decode --signature -c gls254 {base64.b64decode(digits).hex()}",
        )
        self.refused(f"ellig decode --signature -c gls254 {digits}", "32 bytes, not 48")

    def test_a_format_must_suit_the_value_and_the_curve(self):
        self.refused(f"ellig encode {BASE_U} --to pem", "no format for a hidden key")
        self.refused(f"ellig decode {BASE_U} --to ssh", "-c ed25519")
        self.refused(f"ellig decode {BASE_U} --to xy -c gls254", "no xy format")
        self.refused("ellig keygen --to age", "ellig pubkey --to age")


class Curves(Case):
    def test_the_option_beats_the_key_which_beats_the_environment(self):
        self.assertIn(":gls254:", self.sh("ELLIG_CURVE=GLS254 ellig keygen"))
        self.assertIn(":curve25519:", self.sh("ELLIG_CURVE=gls254 ellig keygen -c X25519"))
        self.sh("ellig keygen -c ed25519 -o k")
        self.same("ELLIG_CURVE=gls254 ellig pubkey k --to pem", "cat k.pub")

    def test_a_run_has_one_curve(self):
        self.sh("ellig keygen -c ed25519 -o ed; ellig keygen -o x")
        self.refused("ellig encode -c gls254 ed.pub", "this key is on ed25519, but the run is on gls254 because of -c")
        self.sh("ellig encode x.pub ed.pub", status=2, error="ed.pub:1: this key is on ed25519")
        self.refused("ellig derive -k x ed.pub", "the run is on curve25519 because of x")
