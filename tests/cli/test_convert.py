"""convert, checked by the programs that own the formats."""

import base64
import hashlib

from harness import ALL_CURVES, Case, needs

SUITES = (*ALL_CURVES, "mlkem768", "mlkem1024", "xwing")
OWN_FORMATS = {"curve25519": "age wg", "ed25519": "ssh", "p256": "ssh", "xwing": "age"}
# The example of NIP 19.
NSEC = "nsec1vl029mgpspedva04g90vltkh6fvh240zqtv9k0t9af8935ke9laqsnlfe5"
NPUB = "npub10elfcs4fr0l0r8af98jlmgdh9c8tcxjvz9qkw038js35mp4dma8qzvjptg"
NOSTR_X = "7e7e9c42a91bfef19fa929e5fda1b72e0ebc1a4c1141673e2794234d86addf4e"


class PublicKeys(Case):
    def test_every_format_that_fits_comes_back(self):
        for suite in SUITES:
            self.sh(f"rm -f k*; ellig keygen -c {suite} -o k")
            for form in f"hex base64 raw pem der {OWN_FORMATS.get(suite, '')}".split():
                self.sh(f"ellig convert --to {form} k.pub > one; ellig convert --to {form} k | cmp - one")
                self.same(f"ellig convert -c {suite} --public --from {form} --to pem one", "cat k.pub")
            digest = base64.b64encode(
                hashlib.sha256(self.sh("ellig pubkey k --to der").encode(errors="surrogateescape")).digest()
            )
            if "ssh" not in OWN_FORMATS.get(suite, ""):
                self.assertEqual(self.sh("ellig convert --to fingerprint k"), f"SHA256:{digest.decode().rstrip('=')}\n")

    @needs("ssh-keygen")
    def test_fingerprints_are_those_of_ssh(self):
        for kind in ("ed25519", "ecdsa"):
            self.sh(f"ssh-keygen -q -t {kind} -N '' -f {kind}")
            for name in (kind, f"{kind}.pub"):
                self.same(f"ellig convert --to fingerprint {name}", f"ssh-keygen -l -f {kind} | cut -d ' ' -f 2")

    def test_ssh_options_are_not_dropped_in_silence(self):
        key = self.sh("ellig keygen -c ed25519 | ellig convert --to ssh", error="")
        self.assertEqual(self.sh("ellig convert --to ssh", f"no-pty {key}", error="options are not kept"), key)

    def test_no_sign_is_invented(self):
        self.sh("ellig keygen -o x; ellig keygen -c ed25519 -o ed")
        for form in ("hex", "pem", "xy", "fingerprint", "hex --uncompressed"):
            self.refused(f"ellig convert --to {form} {NPUB}", "will not invent the sign")
        self.refused(f"ellig convert -c secp256k1 --x-only --to pem {NOSTR_X}", "form of key")
        self.refused("ellig convert --to ssh x.pub", "pem, der, age, wg")
        self.assertEqual(self.sh(f"ellig convert --to hex --x-only {NPUB}"), NOSTR_X + "\n")
        self.assertEqual(self.sh(f"ellig convert -c secp256k1 --x-only --to npub {NOSTR_X}"), NPUB + "\n")
        self.assertEqual(self.sh("ellig convert --to npub", stdin=NSEC), NPUB + "\n")
        self.same("ellig convert --to age ed.pub", "ellig pubkey --to age ed")

    def test_an_npub_is_hidden_with_either_sign(self):
        keys = self.sh("ellig encode | ellig decode -c secp256k1", stdin=f"{NPUB}\n" * 2000).split()
        self.assertEqual({key[2:] for key in keys}, {NOSTR_X})
        self.assertAlmostEqual(sum(key.startswith("02") for key in keys), 1000, delta=140)

    def test_what_is_no_key_is_refused(self):
        self.refused(f"ellig convert --to pem {'00' * 32}", "low order")
        self.refused("ellig keygen | ellig convert --to line", "give --secret")
        self.refused("ellig keygen | ellig convert", "--to FORMAT is required")


class SecretKeys(Case):
    def test_every_format_that_fits_comes_back(self):
        for suite in SUITES:
            self.sh(f"rm -f k*; ellig keygen -c {suite} -o k")
            for form in f"pem der line {OWN_FORMATS.get(suite, '')} {'nsec' * (suite == 'secp256k1')}".split():
                self.same(f"ellig convert --secret --to {form} k | ellig pubkey", "ellig pubkey k")
            self.same("ellig convert --secret --to line k | ellig convert --secret --to pem", "cat k")
        self.assertEqual(self.sh("ellig convert --secret --to nsec", stdin=NSEC), NSEC + "\n")

    @needs("ssh-keygen", "openssl", "age-keygen", "wg")
    def test_the_owner_of_each_format_finds_the_same_public_key(self):
        self.sh("ellig keygen -c ed25519 -o ed; ellig keygen -c p256 -o nist; ellig keygen -o x; echo pâss > words")
        for key, form, owner, public in (
            *((key, "ssh", "ssh-keygen -y -f out | cut -d ' ' -f 1,2", "ssh") for key in ("ed", "nist")),
            *((key, "age", "age-keygen -y out", "age") for key in ("ed", "x")),
            *((key, "wg", "wg pubkey < out", "wg") for key in ("ed", "x")),
            ("nist", "der", "openssl pkey -inform der -in out -pubout", "pem"),
            ("ed", "ssh --new-passphrase-file words", "ssh-keygen -y -P pâss -f out | cut -d ' ' -f 1,2", "ssh"),
            ("x", "pem --new-passphrase-file words", "openssl pkey -in out -passin file:words -pubout", "pem"),
        ):
            self.same(
                f"ellig convert --secret --to {form} --force -o out {key}; {owner}", f"ellig pubkey --to {public} {key}"
            )

    def test_a_format_that_does_not_fit_names_those_that_do(self):
        self.sh("ellig keygen -o k")
        self.refused("ellig convert --secret --to ssh k", "use pem, der, age, wg or line")
        self.refused("ellig convert --secret --to pem k.pub", "this is a public key")
        self.refused("ellig convert --secret --to age --new-passphrase k", "pem, der and ssh")
        for form in ("hex", "npub", "fingerprint"):
            self.refused(f"ellig convert --secret --to {form} k", "--secret writes pem")

    def test_a_passphrase_is_removed_only_when_that_is_asked(self):
        self.sh("echo old > old; echo new > new; ellig keygen -o k --passphrase --passphrase-file old")
        convert = "ellig convert --secret --passphrase-file old k"
        for form in ("pem", "line"):
            self.refused(f"{convert} --to {form}", "--no-passphrase")
        self.same(f"{convert} --to line --no-passphrase | ellig pubkey --to pem", "cat k.pub")
        self.sh(f"{convert} --to der --new-passphrase-file new --force -o k")
        self.refused("ellig pubkey k --passphrase-file old", "passphrase")
        self.same("ellig pubkey k --passphrase-file new --to pem", "cat k.pub")

    def test_a_new_passphrase_is_asked_for_twice(self):
        self.sh("ellig keygen -o k; echo one > words")
        for second, status in (("two", 2), ("one", 0)):
            terminal = self.on_terminal("ellig convert --secret --to pem --new-passphrase -o new k")
            for prompt, words in (("New passphrase", "one"), ("again", second)):
                terminal.wait_for(prompt)
                terminal.type(words + "\n")
            terminal.finish(status)
            self.assertEqual("new" in self.files(), status == 0)
        self.assertIn(b"ENCRYPTED", self.read("new"))
        self.same("ellig pubkey new --passphrase-file words", "ellig pubkey k")

    def test_a_secret_goes_where_nobody_else_can_read_it(self):
        self.sh("ellig keygen -o k; umask 022; echo x > old")
        self.sh("umask 022; ellig convert --secret --to age k > shell; ellig convert --secret --to age k -o old")
        self.assertEqual((self.mode("shell"), self.mode("old")), (0o600, 0o600))
        self.assertNotIn("AGE-", self.on_terminal("ellig convert --secret --to age k").finish(2))
        self.refused("ellig convert --secret --to pem k -o old", "holds a secret key")

    @needs("openssl")
    def test_replacing_the_input_loses_nothing(self):
        self.sh("ellig keygen -c ed25519 -o k; ln -s k link; ellig keygen -n 2 > lines; cut -f 3 lines > two")
        self.sh("openssl req -x509 -key k -subj /CN=a | cat k - > bundle; ellig keygen -o b; cat k k.pub b.pub > more")
        self.sh("cat two <(ellig pubkey b --to age) > mixed; echo x > words")
        before = {name: self.read(name) for name in self.files()}
        for arguments, cause in (
            ("pem k -o k", "give --force"),
            ("pem k -o link", "give --force"),
            ("age k -o k --force", "its seed"),
            ("wg link -o k --force", "its seed"),
            ("age -o k --force < k", "its seed"),
            ("ssh bundle -o bundle --force", "its certificate"),
            ("pem more -o more --force", "another key"),
            ("pem mixed -o mixed --force", "this is a public key"),
            ("line lines -o lines --force", "the hidden key"),
            ("pem k --force >> k", "also an input"),
            ("pem k --force -o /dev/fd/3 3<> k", "also an input"),
            ("pem k --force --new-passphrase-file words -o words", "also an input"),
        ):
            self.refused(f"ellig convert --secret --to {arguments}", cause)
        self.assertEqual({name: self.read(name) for name in self.files()}, before)
        self.same("ellig convert --secret --to ssh k -o k --force; ellig pubkey --from ssh k --to pem", "cat k.pub")
        self.same("ellig convert --secret --to age two -o two --force; ellig pubkey two", "cut -f 2 lines")
