"""Commands, options and help."""

import re
import shlex

from harness import Case

HIDDEN = [bytes([0xFB, 0xFF, i]) * 10 + b"ab" for i in range(3)]
CLEAN = "".join(f"{value.hex()}\n" for value in HIDDEN)


class Usage(Case):
    def test_a_mistyped_word_gets_the_choices(self):
        self.refused("ellig encdoe", "unknown command 'encdoe'; choose from keygen")
        self.refused("ellig keygen -c ed2519", "unknown curve 'ed2519'")
        self.refused("ellig keygen -c p384k", "choose from curve25519, ed25519, curve1174, gls254")
        self.refused("ELLIG_CURVE=gls245 ellig keygen", "unknown ELLIG_CURVE 'gls245'; choose from")
        self.refused("ellig decode --to bas64", "choose from hex, base64")
        self.refused("ellig decode --keepgoing", " --keep-going,")

    def test_wrong_usage(self):
        for arguments, error in (
            ("", "Usage: ellig COMMAND"),
            ("-c gls254 keygen", "the command comes first"),
            ("encode --from fingerprint", "only written"),
            ("keygen -n -1", "-n takes a whole number"),
            ("keygen -n 1e6", "-n takes a whole number"),
            ("keygen -j 0", "-j takes a whole number"),
            ("keygen -n", "-n needs a value"),
            ("keygen alice", "ellig keygen -o FILE"),
            ("info all", "too many arguments"),
            ("encrypt", "did you mean 'seal'"),
            ("decrypt", "did you mean 'open'"),
            ("hide", "did you mean 'encode'"),
            ("genkey", "did you mean 'keygen'"),
            ("keygen --force=no", "takes no value"),
            ("keygen -c ed25519 -c gls254", "-c is given twice"),
            ("keygen --kernel abacus", "kernel"),
            ("sign -m a", "-k SECRET is required"),
            ("decode --bare --signature", "--bare excludes --signature"),
        ):
            self.refused(f"ellig {arguments}", error)

    def test_a_literal_may_begin_with_a_dash(self):
        for start in ("-o", "-q", "--"):
            self.same(f"ellig decode {start}{'A' * 41}", f"echo {start}{'A' * 41} | ellig decode")
        self.same('ellig keygen -o k > /dev/null; ellig encode "$(cat k.pub)" | ellig decode', "ellig pubkey k")

    def test_a_long_name_after_its_option_is_no_value(self):
        self.sh("ellig keygen -o k")
        name = "release-signing-public-key-for-2026-12-30"
        for command, file in (
            ("pubkey k", name),
            ("pubkey k", name.title()),
            ("convert --to hex k.pub", "x" + name[1:]),
        ):
            self.same(f"ellig {command} -o{file}; cat {file}", "ellig pubkey k")
        self.refused(f"ellig encode {name}-absent", f"{name}-absent: No such file")

    def test_an_empty_argument_is_named(self):
        for words, cause in (
            ("seal -r ''", "-r is empty"),
            ("sign -m a -k ''", "-k is empty"),
            ("keygen -o ''", "-o is empty"),
            ("encode ''", "an argument is empty"),
        ):
            self.refused(f"ellig {words}", cause)

    def test_no_option_of_any_command_quotes_a_damaged_secret(self):
        self.sh("ellig keygen -o k")
        digits = "5c0ffee1" * 8
        secrets = (f"elig-secret:curve25519:{digits}", "Qm/" * 13 + "Zx8", bytes.fromhex(digits).hex(":"))
        needs = {"seal": "-r k.pub", "open": "-k k", "sign": "-k k", "derive": "-k k", "verify": "-p k.pub -s k"}
        for command in ("keygen", "convert", "decode", "sign", "verify", "derive", "seal", "open", "audit"):
            options = re.findall(r"(--\S+) [A-Z]", self.sh(f"ellig {command} --help").split("Options:")[1])
            script = "".join(
                f"ellig {command} {needs.get(command, '')} {option} {secret} < /dev/null > /dev/null || true\n"
                for option in ("", *options)
                for secret in secrets
                if option not in ("--output", "--output-dir")
            )
            self.sh(script)
            self.assertNotRegex(self.errors, "5c0ffee15c|Qm/Qm/|5c:0f:fe", command)

    def test_an_empty_value_does_not_take_the_next_word(self):
        self.same("ellig hash-to-curve --message= -q", "ellig hash-to-curve /dev/null")

    def test_a_value_reaches_its_command_byte_for_byte(self):
        self.sh("ellig keygen -o k")
        pem = self.read("k.pub").decode().rstrip()
        for message in (pem, "[[1100]]", "[a,b]", "{}", "%%", "--", "-q", "--dst=", "=x", '"a"', "-" + "A" * 42):
            self.write("message", message)
            expected = self.sh("ellig hash-to-curve message")
            for form in ("-m {}", "-qm {}", "-qm{}", "--message {}", "--message={}"):
                command = "ellig hash-to-curve " + form.format('"$(cat message)"')
                self.assertEqual(self.sh(command), expected, (form, message))

    def test_a_dash_dash_ends_the_options(self):
        self.write("--to", CLEAN)
        self.same("ellig decode -- --to", "ellig decode ./--to")

    def test_help_has_an_example_for_each_command(self):
        overview = self.sh("ellig --help")
        self.assertIn("Hiding is not encryption", overview)
        commands = [line.split()[0] for line in overview.split("Commands:\n")[1].split("\n\n")[0].splitlines()]
        self.assertEqual(len(commands), 16)
        for command in commands:
            self.assertIn(f"ellig {command}", self.sh(f"ellig help {command}").split("Examples:")[1])

    def test_no_message_quotes_what_could_be_a_secret(self):
        self.sh("ellig keygen -c secp256k1 -o k; ellig keygen -o x")
        secrets = self.sh(
            "ellig convert --secret --to nsec k; ellig convert --secret --to wg x; ellig convert --secret --to age x\n"
            "ellig convert --secret --to der k | base64 -w 0; echo; ellig convert --secret --to line k | cut -d: -f3"
        ).split()
        for secret in (*secrets, secrets[0][:-1], secrets[0].upper()):
            for command in (
                "pubkey",
                "sign -m a -k",
                "sign -k k",
                "open -k k",
                "seal -r k.pub",
                "keygen -c",
                "keygen --to",
                "",
            ):
                self.refused(f"ellig {command} {secret}", "ellig: ")
                self.assertNotIn(secret[12:32], self.errors)
        self.refused(f"ellig encode {secrets[0]}", "never taken as an argument")
        for name in ("nsec1.txt", "my-secret-key-1.pem", "age-plugin-card.txt", "PrivateKey=1"):
            self.sh(f"ellig keygen -o {name}; ellig pubkey {name}")

    def test_values_of_options_pass_unchanged(self):
        for message in ("", "[a,b]", "[[a]]", "--help", "-q", "--", "a=", "++", "-" + "A" * 42, "'a'"):
            expected = self.sh("ellig hash-to-curve", stdin=message)
            for words in (f"-m {shlex.quote(message)}", shlex.quote(f"--message={message}")):
                self.assertEqual(self.sh(f"ellig hash-to-curve {words} -q"), expected, words)
