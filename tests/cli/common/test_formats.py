"""The formats of keys, and how the curve is chosen."""

import base64

from harness import CURVES, Case

BASE_U = "09" + "00" * 31
BASE_V = 14781619447589544791020593568409986887264606134616475288964881837755586237401
P = 2**255 - 19


class Formats(Case):
    def test_keys_come_back_through_each_format(self):
        own = {"curve25519": "xy age wg", "ed25519": "xy ssh", "curve1174": "xy", "gls254": ""}
        for curve in CURVES:
            self.sh(f"ellig keygen -c {curve} -n 3 -o k --force")
            encode = f"ellig encode --public -c {curve}"
            for name in f"hex base64 raw pem der {own[curve]}".split():
                with self.subTest(curve=curve, format=name):
                    self.sh(f"ellig pubkey k --to {name} > spelt")
                    self.same(f"{encode} --from {name} spelt | ellig decode -c {curve}", "cat k.pub")
                    if name != "raw":
                        self.same(f"{encode} spelt | ellig decode -c {curve}", "cat k.pub")

    def test_coordinates_are_those_of_rfc_7748(self):
        self.assertIn(self.sh(f"ellig encode {BASE_U} | ellig decode --to xy"), (f"9 {BASE_V}\n", f"9 {P - BASE_V}\n"))
        for spelling in ("9 {}", "9, {}", "(9, {})", "[9,{}]", "(9 : {} : 1)"):
            self.same(f"ellig encode '{spelling.format(BASE_V)}' | ellig decode", f"echo {BASE_U}")
        self.same(f"printf '9\\t{BASE_V}' | ellig encode --from xy | ellig decode", f"echo {BASE_U}")
        self.refused(f"ellig encode '9 {BASE_V + 1}'", "not on the curve")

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
