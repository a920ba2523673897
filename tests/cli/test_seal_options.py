"""Sealed files of a fixed size, signers, and passphrases for both a file and a key."""

import re

from harness import Case, needs

CHUNK = 65552


class WithKeys(Case):
    def setUp(self):
        super().setUp()
        self.sh("for name in a b c; do ellig keygen -c ed25519 -o $name; done; echo hi > data")


class FixedSize(WithKeys):
    def test_the_size_is_exact_whatever_is_inside(self):
        self.sh("ellig keygen -c xwing -o q")
        for word, size in (("2000", 2000), ("3K", 3072), ("1m", 1 << 20)):
            for options in ("", "-r b.pub --sign-with c", "-q -r q.pub"):
                self.sh(
                    f"ellig seal -r a.pub {options} --pad-to {word} data > sealed; ellig open -k a sealed | cmp - data"
                )
                self.assertEqual(len(self.read("sealed")), size)
        self.assertEqual(self.sh("ellig seal -r a.pub --pad-to 1K --to base64 data | base64 -d | wc -c"), "1024\n")

    def test_every_size_round_the_end_of_a_chunk(self):
        for size in (*range(CHUNK + 120, CHUNK + 170, 3), *range(4 * CHUNK + 120, 4 * CHUNK + 170, 3)):
            self.sh(f"ellig seal -r a.pub --pad-to {size} data > sealed; ellig open -k a sealed | cmp - data")
            self.assertEqual(len(self.read("sealed")), size)

    def test_data_that_does_not_fit_is_refused_with_the_next_size_that_would_do(self):
        for length in (0, 1000, 65534, 4 * 65534, 4 * 65534 + 1):
            for options in ("", "--sign-with c"):
                seal = f"ellig seal -r a.pub {options} --pad-to"
                self.refused(f"head -c {length} /dev/urandom > data; {seal} 10 data", "the next size that would do is")
                size = int(re.findall(r"\d+", self.errors)[-1])
                self.sh(f"cat data | {seal} {size} | ellig open -k a | cmp - data")
                self.refused(f"{seal} {size - 1} < data", f"is {size}\n")
                self.sh(f"cat data | {seal} {size - 1} > part", status=2, error="does not fit")
                self.sh("ellig open -k a part > out", status=1)

    def test_a_stream_that_overflows_leaves_no_file_that_opens(self):
        self.sh("ellig seal -r a.pub --pad-to 1M -o sealed < <(yes)", status=2, error="needs at least")
        self.assertNotIn("sealed", self.files())
        self.sh("ellig seal -r a.pub --pad-to 1M < <(yes) > part", status=2)
        self.sh("ellig open -k a part > out", status=1, error="cut short")

    def test_wrong_sizes(self):
        for word in ("''", "K", "1.5M", "-1", "1KB", "1T", "0x100", "99999999999G"):
            self.refused(f"ellig seal -r a.pub --pad-to {word} data", "--pad-to takes")
        self.refused("ellig seal -r a.pub --pad-to 1K --no-pad data", "excludes")


class Signers(WithKeys):
    def test_nothing_of_a_forged_file_is_printed(self):
        self.sh(
            "head -c 600000 /dev/urandom > data; ellig seal -r a.pub --sign-with c data -o sealed; base64 sealed > text"
        )
        for source in ("sealed", "< sealed", "text"):
            self.refused(f"ellig open -k a --signer b.pub {source}", "not signed by that signer", status=1)
            self.sh(f"ellig open -k a --signer c.pub {source} | cmp - data")
        self.sh("cat data sealed > late; { head -c 600000 >&2; ellig open -k a --signer c.pub; } < late | cmp - data")

    def test_the_second_pass_checks_again(self):
        self.sh("head -c 9M /dev/zero | ellig seal -r a.pub --sign-with c -o sealed")
        self.sh("ellig open -k a --signer c.pub sealed | { head -c 1; truncate -s 8M sealed; cat; } | wc -c", status=1)

    def test_any_of_several_may_have_signed(self):
        self.sh("ellig seal -r a.pub --sign-with c data -o sealed")
        self.same("ellig open -k a --signer b.pub --signer c.pub --signer a.pub sealed", "cat data")
        self.refused("ellig open -k a --signer b.pub --signer a.pub sealed", "not signed by", status=1)

    def test_a_file_and_a_key_each_have_their_own_passphrase(self):
        self.sh("echo one > file; echo two > key; ellig keygen -o locked --passphrase --passphrase-file key")
        both = "--passphrase --passphrase-file file --key-passphrase-file key"
        self.sh(f"ellig seal {both} --sign-with locked data -o signed; ellig seal -r locked.pub data -o sealed")
        self.same(f"ellig open {both} -k locked --signer locked.pub signed", "cat data")
        self.same(f"ellig open {both} -k locked sealed", "cat data")
        self.same("ellig open --key-passphrase-file key -k locked sealed", "cat data")
        self.refused(
            "ellig seal --passphrase --passphrase-file file --sign-with locked data", "use --key-passphrase-file"
        )
        self.refused("ellig open --passphrase-file file --key-passphrase-file key -k locked sealed", "no use")


class OtherText(WithKeys):
    def test_its_line_is_named(self):
        for length in (3, 56, 200_000):
            text = self.sh(f"head -c {length} /dev/zero | ellig seal -r a.pub --no-pad --to base64")
            after = text.count("\n") + 1
            for mail, line in (
                ("Dear Ann,\n\n" + text, 1),
                ("\nHi Ann\nhere it is\n\n" + text, 2),
                ("Grüße\r\n" + text, 1),
                (text + "\nAnn\n", after + 1),
                (text + "\nSent from my phone", after + 1),
                (text + "-- \nAnn\n", after),
                (text.replace("\n", "") + "\nBest\n", 2),
            ):
                self.sh("ellig open -k a -o out", mail, 1, f"standard input:{line}: ")
                self.assertIn("other text", self.errors)
            self.sh("ellig open -k b", text, 1, "sealed to another key")


class Trust(WithKeys):
    def test_ssh_options_are_enforced_or_warned_of(self):
        key = self.sh("ellig sign -k a data > signature; ellig pubkey a --to ssh")
        verify = "ellig verify -p signer -s signature data"
        for options, cause in (
            ('valid-before="20200101"', "valid"),
            ('valid-after="29990101Z"', "valid"),
            ('expiry-time="202001011200"', "valid"),
            ("cert-authority", "authority"),
        ):
            self.write("signer", f"ann@example.com {options} {key}")
            self.refused(verify, cause)
            self.sh("cat signer a.pub > two; cat signature signature | ellig verify -p two -s - data data", status=2)
        self.write("signer", f'ann@example.com valid-after="20200101",valid-before="29990101" {key}')
        self.sh(verify, error="")
        self.write("signer", f'namespaces="git",no-verify-required {key}')
        self.assertEqual(
            self.sh(verify, error="does not enforce this SSH line's namespaces and no-verify-required"), "ok\n"
        )

    @needs("ssh-keygen")
    def test_who_cannot_open_the_file_is_told_even_when_quiet(self):
        key = self.sh("ssh-keygen -q -t rsa -b 1024 -N '' -f rsa; ellig pubkey a --to ssh | tee a.ssh")
        self.sh("cat rsa.pub a.ssh > team; ellig seal -q -r team data -o sealed", error="skipping team:1")
        for line in (f"@cert-authority *.example.com {key}", f"cert-authority {key}"):
            self.sh("ellig seal -q -r - data -o sealed", line, error="certificate authority")
        self.sh("ssh-keygen -q -s rsa -I ann a.ssh; cat a.ssh <(echo @revoked '*' $(cat a.ssh-cert.pub)) b.pub > team")
        self.sh("ellig seal -q -r team data -o sealed", error="team:1: this key is marked @revoked")
        self.sh("ellig open -k a sealed", status=1)

    def test_a_hidden_key_on_another_curve_than_its_neighbour(self):
        self.sh("ellig keygen -c gls254 -o w; ellig keygen -o x")
        self.sh("ellig encode w.pub > w.hidden")
        for command in ("decode", "derive -k x --hidden-key", "seal -c x25519 data -o sealed --hidden-key -r"):
            self.sh(f"ellig {command} w.hidden", error="give -c gls254")
            self.sh(f"ellig {command} x.hidden", error="")
        self.sh("ellig decode -c gls254 w.hidden", error="")

    def test_a_passphrase_opens_however_its_accents_were_typed(self):
        self.write("composed", "caf\u00e9\n")
        self.write("decomposed", "cafe\u0301\n")
        self.sh("ellig seal --passphrase --passphrase-file composed data -o sealed")
        self.same("ellig open --passphrase --passphrase-file decomposed sealed", "cat data")
        self.sh("ellig keygen -o k --passphrase --passphrase-file decomposed")
        self.same("ellig pubkey k --passphrase-file composed --to pem", "cat k.pub")

    def test_trying_many_keys_shows_its_progress(self):
        self.sh("ellig keygen -c bn254-g2 -n 256 > keys; head -c 1M /dev/urandom > junk")
        self.on_terminal("exec ellig open -j 1 -k keys junk").wait_for("% of the keys tried")
