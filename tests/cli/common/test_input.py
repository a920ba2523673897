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
            ("k.hidden", "ellig decode -c ed25519 {}"),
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
        self.refused("cut -f2,3 line | ellig decode", "more than one key")

    def test_keys_beside_pem_blocks_are_not_lost_as_prose(self):
        self.sh("ellig keygen -o a; ellig keygen -o b")
        self.same(
            "{ ellig pubkey a; echo and Bob:; sleep 0.1; cat b.pub; } | ellig encode | ellig decode", "ellig pubkey a b"
        )
        self.sh("ellig keygen -c p256 -o c")
        self.sh(
            "{ cat c.pub; tail -n +2 c.pub; } | ellig encode", status=2, error="input:5: this key in DER is damaged"
        )

    def test_long_utf16_in_pieces(self):
        self.write("long", (CLEAN * 3000).encode("utf-16"))
        self.write("clean", CLEAN * 3000)
        self.same("dd bs=4097 status=none < long | ellig decode -c gls254", "ellig decode -c gls254 clean")


class Mistakes(Case):
    def test_the_cause_is_named(self):
        long = HIDDEN[0] + HIDDEN[1]
        for data, cause in (
            (HIDDEN[0], "for raw bytes, give --from raw"),
            (b"#" + HIDDEN[0][1:], "binary data"),
            (base64.encodebytes(long), "57 bytes, not 32 or 64"),
            ("# keys\r" + CLEAN.replace("\n", "\r"), "lone CR"),
            (CLEAN.encode("utf-16-le"), "text that is not in UTF-8"),
            (CLEAN[:10].encode("utf-16") + b"a", "UTF-16 text is damaged or cut short"),
            (CLEAN[1:], "not one value of 32 or 64 bytes"),
            (CLEAN.replace("\n", " "), "not one value of 32 or 64 bytes"),
            ("-----BEGIN PUBLIC KEY-----\nMCow", "cut short"),
        ):
            self.refused("ellig decode", cause, stdin=data)

    def test_a_cut_off_raw_record(self):
        output = self.sh(
            "ellig decode --from raw --size 32", b"".join(HIDDEN)[:-1], 2, ":3: expected a hidden key, but this last"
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


class HiddenFiles(Case):
    """A hidden key decodes on any curve and may pass for a public key, so the names of keygen's files are checked."""

    def test_one_is_refused_on_another_curve_than_the_key_beside_it(self):
        self.sh(
            "ellig keygen -o x; ellig sign -k x x.pub > s; ellig keygen -c p256 -o w; ellig keygen -c p256 -n 2 -o many"
        )
        for name in ("w.hidden", "many.hidden"):
            for command in (
                "decode",
                "decode -c curve25519",
                "audit",
                "derive -k x --hidden-key",
                "verify x.pub -s s --hidden-key -p",
                "seal -c curve25519 x.pub --hidden-key -r",
            ):
                self.refused(f"ellig {command} {name}", "give -c p256")
        self.same("ellig decode -c p256 w.hidden many.hidden", "ellig pubkey w many")

    def test_an_ed25519_key_is_read_on_curve25519_only_if_that_is_asked_for(self):
        self.sh("ellig keygen -c ed25519 -o e; ellig keygen -o x")
        self.refused("ellig decode e.hidden", "give -c ed25519")
        self.same("ellig decode -c curve25519 e.hidden --to age", "ellig pubkey e --to age")
        self.same("ELLIG_CURVE=x25519 ellig decode e.hidden --to age", "ellig pubkey e --to age")
        self.same("ellig derive -k x --hidden-key e.hidden", "ellig pubkey e --to age | ellig derive -k x")

    def test_no_command_takes_one_for_a_public_key(self):
        self.sh(
            "ellig keygen -o k; ellig pubkey k > plain.hidden; ellig sign -k k k.pub > s\n"
            "ellig seal -r k.pub --sign-with k k.pub > sealed"
        )
        for command in (
            "encode",
            "encode --bare",
            "convert --to pem",
            "derive -k k",
            "encapsulate -c xwing",
            "verify k.pub -s s -p",
            "seal -c curve25519 k.pub -r",
            "open -k k sealed --signer",
        ):
            self.refused(f"ellig {command} plain.hidden", "plain.hidden: by its name this is a hidden key")
            self.assertEqual(
                "--hidden-key" in self.errors, "--hidden-key" in self.sh(f"ellig {command.split()[0]} --help")
            )


class WireGuardSecrets(Case):
    """One WireGuard secret in 16 is also a valid public key."""

    def setUp(self):
        super().setUp()
        keys = self.sh("ellig keygen -n 400 | ellig convert --to base64").split()
        is_clamped = {key: (raw := base64.b64decode(key))[0] & 7 == 0 and raw[31] >> 6 == 1 for key in keys}
        self.clamped, self.other = (next(key for key in keys if is_clamped[key] == wanted) for wanted in (True, False))
        self.commands = ("encode", "encode --from wg", "convert --to age", "seal -c x25519 --to base64 /dev/null -r")

    def test_clamped_base64_is_refused_and_not_quoted(self):
        for command in self.commands:
            for text in (
                self.clamped,
                f"# mine\r\n{self.clamped} # laptop\r\n{self.other}\r\n",
                self.clamped.rstrip("="),
            ):
                self.refused(f"ellig {command} -", "may be a WireGuard secret key", stdin=text)
                self.assertNotIn(self.clamped[:12], self.errors)
            self.refused(f"ellig {command} {self.clamped}", "give --public")
            self.sh(f"ellig {command} {self.clamped} --public", error="")

    def test_an_earlier_value_that_is_not_clamped_counts_only_in_its_own_input(self):
        self.write("list", f"{self.other}\n" + f"{self.clamped}\n" * 5000)
        self.write("alone", self.clamped)
        for command in self.commands:
            self.sh(f"ellig {command} list -j 3", error="")
        self.sh("ellig encode list alone", status=2, error="alone:1: ")
        self.refused("ellig seal -c x25519 /dev/null -r list -r alone", "alone:1: ")

    def test_hex_and_the_lines_of_keygen_are_never_doubted(self):
        self.sh(f"ellig encode {base64.b64decode(self.clamped).hex()}", error="")
        secret = self.sh("ellig keygen | cut -f 3")
        self.sh("ellig encode -q", stdin=f"{self.clamped}\t{self.clamped}\t{secret}", error="")


class Revocation(Case):
    def setUp(self):
        super().setUp()
        self.sh("ellig keygen -c ed25519 -o a; ellig keygen -c ed25519 -o b; ellig sign -k a -m m > s")
        self.a, self.b = self.sh("ellig pubkey a b --to ssh").splitlines()

    def test_it_holds_for_the_whole_file_in_every_command(self):
        for lines in ([f"@revoked * {self.a}", self.a, self.b], [self.a, *[self.b] * 5000, f"@revoked * {self.a}"]):
            self.write("list", "\n".join(lines))
            self.write("messages", "m\n" * len(lines))
            self.write("signatures", self.read("s") * len(lines))
            for command in (
                "encode list",
                "convert --to hex < list",
                "derive -k b list",
                "verify -p list -s signatures --lines messages",
            ):
                answers = self.sh(f"ellig {command} --keep-going -j 3", status=2, error="@revoked on line").split()
                self.assertEqual([answer == "-" for answer in answers], [self.a in line for line in lines], command)
            self.refused("ellig encode list", "list:1: this key is marked @revoked")
            self.sh("cat list | ellig seal -r - s | tee sealed | ellig open -k b", error="skipping")
            self.sh("ellig open -k a sealed", status=1)

    def test_on_a_pipe_it_holds_from_its_line_on(self):
        answers = self.sh("ellig encode --keep-going", f"{self.b}\n@revoked * {self.a}\n{self.a}\n", 2).split()
        self.assertEqual([answer == "-" for answer in answers], [False, True, True])

    def test_a_line_with_a_mistyped_option_is_no_signer(self):
        self.sh("ellig seal -r b.pub --sign-with a s > sealed")
        for option in ("valid_before=20200101", 'valid_before="20200101"', "certauthority"):
            self.write("signers", f"a@b {option} {self.a}\n")
            self.refused("ellig verify -p signers -s s -m m", "signers:1: this SSH line has an unknown option")
            self.refused("ellig open -k b --signer signers sealed", "signers:1: this SSH line has an unknown option")


class OtherServices(Case):
    def test_pem_in_base64_is_named(self):
        self.sh("ellig keygen -o k; base64 -w 0 k.pub > public; base64 k > secret")
        self.refused("ellig encode public", "public:1: expected a public key, but this is PEM inside base64")
        self.refused("ellig pubkey secret", "decode it with 'base64 -d'")
        self.refused("ellig hash-to-curve -m a -o secret", "holds a secret key")

    def test_a_secret_key_in_utf16_is_not_replaced(self):
        self.write("k", self.sh("ellig keygen").encode("utf-16"))
        self.refused("ellig hash-to-curve -m a -o k", "holds a secret key")

    def test_the_advice_on_binary_input_names_only_options_that_work(self):
        self.sh("ellig keygen -c mlkem768 -o k; ellig encapsulate --plain k.pub > line; cut -f 1 line | xxd -r -p > ct")
        self.refused("ellig decapsulate -k k ct", "need --plain too")
        self.refused("ellig decapsulate -k k --from raw ct", "need --plain too")
        self.same("ellig decapsulate -k k --from raw --plain ct", "cut -f 2 line")
        self.write("raw", bytes(range(11, 43)))
        for command in ("seal k -r", "verify -s k -m a -p", "sign -m a -k"):
            self.refused(f"ellig {command} raw", "binary data")
            self.assertNotIn("--from", self.errors)

    def test_der_on_one_line(self):
        self.sh("ellig keygen -c p256 -o k; ellig sign -k k -m a > signature")
        for write in ("base64 -w 0", "xxd -p | tr -d '\\n'"):
            self.sh(f"ellig pubkey k --to der | {write} > public; ellig convert --secret --to der k | {write} > secret")
            self.same("ellig convert --to pem public", "cat k.pub")
            self.same("ellig convert --to pem $(cat public)", "ellig pubkey secret --to pem")
            self.sh("ellig verify -p public -s signature -m a; ellig seal -r public k.pub | ellig open -k secret")
            self.refused("ellig encode secret", "this is a secret key")
            self.refused("ellig hash-to-curve -m a -o secret", "holds a secret key")

    def test_the_real_error_comes_before_a_guess_at_the_curve(self):
        self.sh("echo one > words; echo two > wrong; ellig keygen -c ed25519 -o k --passphrase --passphrase-file words")
        for options, cause in (("absent", "No such file"), ("k --passphrase-file wrong", "passphrase")):
            for keep_going in ("", "--keep-going"):
                self.sh(f"ellig pubkey --to ssh {options} {keep_going}", status=2, error=cause)
                self.assertNotIn("format", self.errors)
