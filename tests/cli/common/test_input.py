"""Files as people save them, and mistakes that people make."""

import base64

from harness import Case

HIDDEN = [bytes([0xFB, 0xFF, i]) * 10 + b"ab" for i in range(3)]
CLEAN = "".join(f"{value.hex()}\n" for value in HIDDEN)
SAVINGS = {
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "no last newline": lambda text: text.rstrip().encode(),
    "UTF-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: ("\ufeff# é 🔑\n" + text).replace("\n", "\r\n").encode("utf-16-le"),
    "big-endian UTF-16": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "spaces": lambda text: "".join(f" \t{line}\u00a0 \n" for line in text.splitlines()).encode(),
    "comments in Latin-1": lambda text: f"\n# clé de José\n\n{text}  # end".encode("latin-1"),
}


class Savings(Case):
    def test_every_reader_takes_every_saving(self):
        self.sh("ellig keygen -c ed25519 -o k; ellig keygen -n 2 > lines")
        self.sh("ellig pubkey k --to ssh > ssh; ellig sign -k k -m a > s")
        for name, command in (
            ("k", "ellig sign -k {} -m a"),
            ("k.pub", "ellig derive -k k {}"),
            ("k.hidden", "ellig decode {}"),
            ("lines", "ellig pubkey {}"),
            ("ssh", "ellig verify -p {} -s s -m a"),
            ("s", "ellig verify -p k.pub -s {} -m a"),
        ):
            expected = self.sh(command.format(name))
            for saving, save in SAVINGS.items():
                with self.subTest(name=name, saving=saving):
                    self.write("saved", save(self.read(name).decode()))
                    self.assertEqual(self.sh(command.format("saved"), error=""), expected)

    def test_every_spelling_of_a_value(self):
        expected = self.sh("ellig decode", stdin=CLEAN)
        for spell in (
            lambda value: value.hex().upper(),
            lambda value: "0x" + value.hex(),
            lambda value: value.hex(":"),
            lambda value: value.hex() + " # Ann's",
            lambda value: value.hex() + "\tsome file",
            lambda value: "\ufeff" + value.hex(),
            lambda value: base64.b64encode(value).decode(),
            lambda value: base64.b64encode(value).decode().rstrip("="),
            lambda value: base64.urlsafe_b64encode(value).decode(),
        ):
            self.assertEqual(self.sh("ellig decode", stdin="\n".join(map(spell, HIDDEN))), expected, spell(HIDDEN[0]))

    def test_a_line_of_keygen_copied_from_a_terminal(self):
        self.same("ellig keygen | tee line | expand | ellig decode", "cut -f2 line")
        self.refused("cut -f2,3 line | ellig decode", "part of a line from keygen")
        self.refused("tr '\\t' , < line | ellig pubkey", "tabs have been replaced")

    def test_keys_beside_pem_blocks_are_not_lost_as_prose(self):
        self.sh("ellig keygen -o a; ellig keygen -o b")
        self.same(
            "{ ellig pubkey a; echo and Bob:; sleep 0.1; cat b.pub; } | ellig encode | ellig decode", "ellig pubkey a b"
        )
        self.sh("{ cat a.pub; tail -n +2 b.pub; } | ellig encode", status=2, error="lost its BEGIN line")

    def test_long_utf16_in_pieces(self):
        self.write("long", (CLEAN * 3000).encode("utf-16"))
        self.write("clean", CLEAN * 3000)
        self.same("dd bs=4097 status=none < long | ellig decode -c gls254", "ellig decode -c gls254 clean")


class Mistakes(Case):
    def test_the_cause_is_named(self):
        long = HIDDEN[0] + HIDDEN[1]
        for data, cause in (
            (HIDDEN[0], "binary data; if it is raw bytes, give --from raw"),
            (b"#" + HIDDEN[0][1:], "binary data"),
            (base64.encodebytes(long), "wrapped over lines"),
            (f"{long.hex()[:60]}\n{long.hex()[60:120]}\n", "wrapped over lines"),
            ("# keys\r" + CLEAN.replace("\n", "\r"), "lone CR"),
            (CLEAN.encode("utf-16-le"), "save it as UTF-8"),
            (CLEAN[:10].encode("utf-16") + b"a", "ends in the middle of a character"),
            (CLEAN[1:], "63 hex digits"),
            (f'"{HIDDEN[0].hex()}"', "in quotes"),
            (CLEAN.replace("\n", " "), "more than one value"),
            ("-----BEGIN PUBLIC KEY-----\nMCow", "cut short"),
        ):
            self.refused("ellig decode", cause, stdin=data)

    def test_a_cut_off_raw_record(self):
        output = self.sh(
            "ellig decode --from raw --size 32", b"".join(HIDDEN)[:-1], 2, ":3: expected a hidden key, but the last"
        )
        self.assertEqual(output, self.sh("head -2 | ellig decode", stdin=CLEAN))
        self.sh("ellig decode --from raw --size 32", CLEAN * 32, error="looks like text")

    def test_a_run_stops_at_a_bad_record_unless_told_to_keep_going(self):
        self.write("mixed", f"# one\n\n{HIDDEN[0].hex()}\nnonsense\n{HIDDEN[1].hex()}\n")
        first, second, _ = self.sh("ellig decode", stdin=CLEAN).split()
        self.assertEqual(self.sh("ellig decode mixed", status=2, error="ellig: mixed:4: "), f"{first}\n")
        self.sh("ellig decode mixed --keep-going -H -o out", status=2, error="mixed:4: ")
        self.assertEqual(self.read("out").decode(), f"{first}\tmixed\n-\tmixed\n{second}\tmixed\n")
        self.assertEqual(self.sh("ellig encode --keep-going out", status=2).split()[1], "-")
        self.refused("ellig decode mixed --keep-going --to raw", "needs text output")

    def test_no_records_are_no_error(self):
        self.assertEqual(self.sh("for c in decode encode pubkey; do echo '# none' | ellig $c; done", error=""), "")

    def test_a_literal_wins_over_a_file_of_its_name(self):
        name = HIDDEN[0].hex()
        self.write(name, CLEAN)
        self.assertEqual(self.sh(f"ellig decode {name}", error="is taken as a value").count("\n"), 1)
        self.assertEqual(self.sh(f"ellig decode ./{name}", error="").count("\n"), 3)
        self.refused(f"ellig decode {name[2:]}", "31 bytes, not 32 or 64")
        self.refused("ellig decode absent", "absent: No such file")
        self.refused("ellig decode .", "Is a directory")

    def test_control_characters_never_reach_a_message_or_a_column(self):
        self.write("é\x1b[2J\n\u009b", "\x1b]0;title\x07\n")
        shown = r"é\x1b[2J\x0a\xc2\x9b"
        self.assertEqual(
            self.sh("ellig decode -H --keep-going *", status=2, error=f"ellig: {shown}:1: "), f"-\t{shown}\n"
        )
        self.assertRegex(self.errors, "^[ -~é]*\n$")
        self.refused("ellig $'\\e\\xff'", r"'\x1b\xff'")


class OtherServices(Case):
    def test_der_on_one_line(self):
        self.sh("ellig keygen -c p256 -o k; ellig sign -k k -m a > signature")
        for write in ("base64 -w 0", "xxd -p | tr -d '\\n'"):
            self.sh(f"ellig pubkey k --to der | {write} > public; ellig convert --secret --to der k | {write} > secret")
            self.same("ellig convert --to pem public", "cat k.pub")
            self.same("ellig convert --to pem $(cat public)", "ellig pubkey secret --to pem")
            self.sh("ellig verify -p public -s signature -m a; ellig seal -r public k.pub | ellig open -k secret")
            self.refused("ellig encode secret", "this is a secret key")
            self.refused("ellig hash-to-curve -m a -o secret", "holds a secret key")

    def test_keys_that_need_a_small_change_are_named(self):
        key = self.sh("ellig keygen | cut -f 2").strip()
        self.refused(f"ellig encode 05{key}", "libsignal")
        for curve, size in (("bn254-g1", 32), ("bn254-g2", 64)):
            self.refused(f"ellig encode -c {curve} 80{'00' * (size - 2)}01", "gnark")

    def test_the_real_error_comes_before_a_guess_at_the_curve(self):
        self.sh("echo one > words; echo two > wrong; ellig keygen -c ed25519 -o k --passphrase --passphrase-file words")
        for options, cause in (("absent", "No such file"), ("k --passphrase-file wrong", "passphrase")):
            for keep_going in ("", "--keep-going"):
                self.sh(f"ellig pubkey --to ssh {options} {keep_going}", status=2, error=cause)
                self.assertNotIn("format", self.errors)
