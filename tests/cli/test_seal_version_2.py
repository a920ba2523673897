"""seal and open with several recipients, passphrases, signatures, text and folders."""

import base64
import importlib.util
import random
import shutil
import sys
import unittest
from pathlib import Path

from harness import Case, needs

FIXTURES = Path(__file__).resolve().parents[1] / "fixtures" / "sealed"
MODEL = Path(__file__).resolve().parents[3] / "shared" / "model"
CURVES = ("curve25519", "ed25519", "curve1174", "gls254", "secp256k1", "p256", "bn254-g1", "bn254-g2")
CAPACITY = 65534
WRONG_START = "sealed to another key, is damaged, or is no sealed file"


def some_data(size):
    return random.Random(size).randbytes(size)


class WithKeys(Case):
    def setUp(self):
        super().setUp()
        self.sh("for name in a b c; do ellig keygen -o $name; done; echo hi > data")

    def does_not_open(self, arguments, error):
        before = self.files()
        self.refused(f"ellig open {arguments} -o opened", error, status=1)
        self.assertEqual(self.files(), before)


class Recipients(WithKeys):
    def test_each_of_a_mix_of_curves_opens_the_file(self):
        for curve in CURVES:
            self.sh(f"ellig keygen -c {curve} -o {curve}.key; cat {curve}.key.pub >> team")
        self.sh("ellig seal -r a.pub -r team -c gls254 -r $(ellig pubkey gls254.key) -o sealed data", error="")
        for key in ("a", *(f"{curve}.key" for curve in CURVES)):
            self.assertEqual(self.sh(f"ellig open -k {key} sealed", error=""), "hi\n")
        self.does_not_open("-k b sealed", WRONG_START)

    def test_a_key_given_twice_counts_once(self):
        self.sh("ellig keygen -c ed25519 -o e")
        self.same(
            "ellig seal --no-pad -r e.pub -r $(ellig pubkey e --to age) -r <(cat e.pub e.pub) data | wc -c",
            "ellig seal --no-pad -r e.pub data | wc -c",
        )

    def test_every_secret_is_tried(self):
        self.sh("ellig keygen -c gls254 -n 3 > lines; cat b lines > mixed")
        for recipients in ("-r a.pub", "-r <(tail -1 lines)", "-r c.pub -r <(tail -1 lines)"):
            self.assertEqual(self.sh(f"ellig seal {recipients} data | ellig open -k mixed -k a"), "hi\n")

    def test_a_sender_may_have_only_x(self):
        self.sh("ellig keygen -c secp256k1 -o k; ellig pubkey --x-only k > x")
        self.assertEqual(self.sh("ellig seal -c secp256k1 --x-only -r x data | ellig open -k k"), "hi\n")
        self.refused("ellig seal -c secp256k1 -r x data", "x:1")
        self.sh("ellig seal -r a.pub --sign-with k data | ellig open -k a -c secp256k1 --signer x")

    def test_limits_are_named(self):
        self.sh("ellig keygen -n 683 > many; head -682 many | ellig seal -r - -o sealed data")
        self.assertEqual(self.sh("sed -n 427,682p many | tac | ellig open -k - sealed"), "hi\n")
        self.sh("ellig seal -r <(head -682 many) --sign-with b -o long data")
        for line in (1, 25, 26, 400, 682):
            self.assertEqual(self.sh(f"sed -n {line}p many | ellig open -k c -k - -j 3 --signer b.pub long"), "hi\n")
        self.refused("ellig seal -r many data", "many:683: too many recipients")
        self.assertIn("682", self.errors)
        self.refused("ellig seal -r <(ellig keygen -q -n 1000000000 2> /dev/null) data", "682")
        self.refused("ellig open -k a -k <(head -256 many) sealed", "256")

    @needs("ssh-keygen")
    def test_a_list_may_hold_types_that_we_lack_but_nothing_damaged(self):
        self.sh(
            "ssh-keygen -q -t rsa -b 1024 -N '' -f rsa; for n in 1 2; do ssh-keygen -q -t ed25519 -N '' -f id$n; done"
        )
        self.sh("{ cat rsa.pub id1.pub; echo @revoked host $(cat id2.pub); } > list")
        self.sh("ellig seal -r list -o sealed data", error="list:1: this is an RSA key")
        self.assertIn("list:3: this SSH key is marked @revoked", self.errors)
        self.assertEqual(self.sh("ellig open -k id1 sealed"), "hi\n")
        self.does_not_open("-k id2 sealed", WRONG_START)
        self.sh("cat id2.pub list | ellig seal -r - -o sealed data", error="marked @revoked on line 4")
        self.does_not_open("-k id2 sealed", WRONG_START)
        self.refused("ellig seal -r a.pub -r rsa.pub data", "an RSA key")
        self.refused("ellig seal -r a.pub -r /dev/null data", "/dev/null")
        self.refused(
            "{ cat id1.pub; cut -c1-70 id2.pub; } > list; ellig seal -r list data", "list:2: the SSH key is damaged"
        )

    @needs("openssl")
    def test_only_the_first_certificate_counts(self):
        self.sh("ellig keygen -c p256 -o leaf; ellig keygen -c ed25519 -o issuer; openssl genrsa -out root 1024")
        self.sh("for k in leaf issuer root; do openssl req -x509 -key $k -subj /CN=$k > $k.crt; done")
        self.sh("cat leaf.crt issuer.crt root.crt > chain; ellig seal -r chain -o sealed data", error="")
        self.assertEqual(self.sh("cat leaf chain | ellig open -k - sealed"), "hi\n")
        self.does_not_open("-k issuer sealed", WRONG_START)
        self.refused("cat root.crt leaf.crt > chain2; ellig seal -r chain2 data", "an RSA key")
        self.sh("for k in leaf issuer; do ellig seal -r a.pub --sign-with $k -o by-$k data; done")
        self.sh("ellig open -k a --signer chain by-leaf")
        self.does_not_open("-k a --signer chain by-issuer", "not signed by")

    def test_a_likely_slip_with_hidden_keys_gets_a_warning(self):
        self.sh(
            "ellig seal -c curve25519 --hidden-key -r $(ellig pubkey a) data > /dev/null", error="also a public key"
        )
        self.sh(
            "ellig pubkey a > a2.hidden; ellig seal -c curve25519 -r a2.hidden data > /dev/null", error="--hidden-key"
        )
        self.sh("ellig seal -c curve25519 --hidden-key -r $(ellig encode -q a.pub) data > /dev/null", error="")

    def test_hidden_key_describes_only_what_names_no_curve(self):
        self.sh("ellig seal -c curve25519 --hidden-key -r a.hidden -r b.pub -o sealed data")
        self.assertEqual(self.sh("ellig open -k a sealed; ellig open -k b sealed"), "hi\nhi\n")


class Damage(WithKeys):
    def sealed(self):
        self.sh("ellig seal -r a.pub -r b.pub -r c.pub -o sealed data")
        return self.read("sealed")

    def test_every_byte_of_the_header_counts(self):
        good = self.sealed()
        (self.folder / "in").mkdir()
        for at in range(320):
            self.write(f"in/{at}", good[:at] + bytes([good[at] ^ 1 << at % 8]) + good[at + 1 :])
        self.write("in/good", good)
        self.sh("ellig open -k b --keep-going --output-dir out in/*", status=1)
        self.assertEqual(self.sh("ls -A out"), "good\n")

    def test_stanzas_cannot_be_removed_swapped_or_borrowed(self):
        good, other = self.sealed(), self.sealed()
        start, a, b, c, body = good[:32], good[32:128], good[128:224], good[224:320], good[320:]
        self.write("whole", start + a + b + c + body)
        self.sh("ellig open -k b whole")
        for stanzas in (b + c, a + b, a + c, b + a + c, c + b + a, other[32:128] + b + c, a + other[128:224] + c):
            self.write("changed", start + stanzas + body)
            self.does_not_open("-k b changed", "damaged")


class Fixtures(WithKeys):
    def setUp(self):
        super().setUp()
        shutil.copytree(FIXTURES, self.folder, dirs_exist_ok=True)
        self.sh("chmod 600 *.key; ellig pubkey signer.key --to pem > signer.pub")

    def test_every_recipient_opens_them(self):
        self.write("words", "sésame \n")
        for name in ("model.bin", "ellig.bin", "ellig.txt"):
            for line in range(1, len(CURVES) + 1):
                self.sh(f"sed -n {line}p everyone.key | ellig open -k - --signer signer.pub {name} | cmp - message.txt")
        for name in ("model.bin", "ellig.bin"):
            self.sh(f"ellig open --passphrase --passphrase-file words {name} | cmp - message.txt")

    def test_a_recipient_cannot_forge_a_signed_file(self):
        self.sh("ellig open -k alice.key --signer signer.pub signed.bin | cmp - message.txt", error="")
        for name in ("other-data", "stripped", "readdressed"):
            self.sh(f"ellig open -k alice.key {name}.bin", error="nobody checked")
            self.does_not_open(f"-k alice.key --signer signer.pub {name}.bin", "not signed by")
        self.does_not_open("-k carol.key --signer signer.pub readdressed.bin", "not signed by")
        self.does_not_open("-k alice.key stripped-short.bin", "signature is missing")
        self.refused("ellig open -k alice.key --signer signer.pub unsigned.bin", "is not signed", status=1)

    def test_a_stanza_disguised_as_padding_does_not_count(self):
        self.sh("ellig open -k alice.key --signer signer.pub forwarded.bin | cmp - message.txt")
        self.does_not_open("-k carol.key --signer signer.pub forwarded.bin", WRONG_START)

    def test_impossible_headers_are_refused(self):
        self.does_not_open("-k alice.key huge-header.bin", "header is damaged")
        self.does_not_open("-k alice.key huge-signature.bin", "signature is missing")
        self.does_not_open("-k alice.key later-version.bin", "later version")


class Signatures(WithKeys):
    def test_every_curve_signs(self):
        for curve in CURVES:
            self.sh(f"for k in me other; do ellig keygen -c {curve} --force -o $k; done; cat b.pub me.pub > both")
            self.sh("ellig seal -r a.pub --sign-with me -o sealed data")
            for signer in ("me.pub", "both", f"$(ellig pubkey me) -c {curve}"):
                self.assertEqual(self.sh(f"ellig open -k a --signer {signer} sealed", error=""), "hi\n")
            self.assertEqual(self.sh("ellig open -k a sealed", error="nobody checked"), "hi\n")
            self.does_not_open("-k a --signer other.pub sealed", "not signed by")

    def test_a_signature_may_straddle_chunks_and_runs(self):
        for size in (0, *(n * CAPACITY - d for n in (1, 4) for d in (65, 64, 63, 30, 1, 0)), 5_000_000):
            self.write("data", some_data(size))
            with self.subTest(size):
                self.sh(
                    "ellig seal -r a.pub --sign-with b -j 3 data | ellig open -k a --signer b.pub -j 3 | cmp - data"
                )

    def test_a_straddling_signature_cannot_be_cut_off(self):
        self.write("data", some_data(CAPACITY - 30))
        self.sh("ellig seal -r a.pub --sign-with b --no-pad data > sealed; truncate -s $((128 + 65552)) sealed")
        self.does_not_open("-k a --signer b.pub sealed", "damaged")

    def test_an_unsigned_file_gives_nothing(self):
        for recipients in ("-r a.pub", "-r a.pub -r c.pub"):
            self.sh(f"ellig seal {recipients} -o sealed data")
            self.refused("ellig open -k a --signer b.pub sealed", "is not signed", status=1)

    def test_nor_does_one_that_no_signer_could_have_signed(self):
        self.sh("ellig keygen -c gls254 -o g; ellig seal -r a.pub --sign-with g -o sealed data")
        self.refused("ellig open -k a --signer b.pub sealed", "not signed by", status=1)

    @needs("ssh-keygen")
    def test_ssh_options_are_refused(self):
        self.sh("ssh-keygen -q -t ed25519 -N '' -f id; ellig seal -r a.pub --sign-with id -o sealed data")
        key = self.read("id.pub").decode()
        self.write("signers", f"ann@example.org,*@example.com {key}")
        self.sh("ellig open -k a --signer signers sealed")
        for fields in (
            'ann valid-before="20200101"',
            "ann cert-authority",
            'ann namespaces="git"',
            "@cert-authority *",
        ):
            self.write("signers", f"{fields} {key}")
            self.refused("ellig open -k a --signer signers sealed", "signers:1: this SSH line has options")
        self.write("signers", f"@revoked * {key}")
        self.refused("ellig open -k a --signer signers sealed", "@revoked")
        self.write("plain", key)
        self.refused("ellig open -k a --signer plain --signer signers sealed", "@revoked on line 1 of signers")


class Passphrases(WithKeys):
    def test_a_passphrase_beside_a_key(self):
        self.write("words", " open sesame\nsecond line\n")
        self.write("windows", " open sesame\r\n".encode("utf-16"))
        self.write("trimmed", "open sesame")
        self.sh("ellig seal -r a.pub --passphrase --passphrase-file words -o sealed data")
        self.assertEqual(self.sh("ellig open --passphrase --passphrase-file windows sealed"), "hi\n")
        self.assertEqual(self.sh("ellig open -k a --passphrase sealed"), "hi\n")  # and nothing is asked
        self.does_not_open("--passphrase --passphrase-file trimmed sealed", "passphrase")

    def test_refusals(self):
        self.write("empty", "\n")
        self.refused("ellig seal --passphrase --passphrase-file empty data", "empty")
        for words in ("sésame".encode("latin-1"), "sesame".encode("utf-16-le"), "sesame".encode("utf-32"), b"a\rb\r"):
            self.write("words", words)
            for command in ("seal data", "keygen -o new"):
                self.refused(f"ellig {command} --passphrase --passphrase-file words", "could not be typed")
        self.refused("ellig seal --passphrase absent", "absent: No such file")
        self.refused("ellig seal --passphrase data", "--passphrase-file")
        self.refused("ellig seal data", "--passphrase")
        self.refused("ellig open data", "--passphrase")
        self.refused("ellig seal -r a.pub --passphrase-file data data", "--passphrase")
        self.refused("ellig seal --passphrase=sesame data", "--passphrase")
        self.assertNotIn("sesame", self.errors)

    def test_a_new_one_is_typed_twice_and_never_shown(self):
        for second, status in (("sesam", 2), ("sesame", 0)):
            terminal = self.on_terminal("ellig seal --passphrase -o sealed data")
            terminal.wait_for("assphrase")
            terminal.type("sesame\n")
            terminal.wait_for("again")
            terminal.type(second + "\n")
            self.assertNotIn("sesam", terminal.finish(status))
            self.assertEqual("sealed" in self.files(), status == 0)
        terminal = self.on_terminal("ellig open --passphrase sealed")
        terminal.wait_for("assphrase")
        terminal.type("sesame\n")
        self.assertIn("hi", terminal.finish())

    @needs("ssh-keygen")
    def test_a_locked_key_is_asked_for_only_after_the_others_have_failed(self):
        self.sh("for n in 1 2; do ssh-keygen -q -t ed25519 -a 1 -N words$n -f id$n; done")
        self.assertEqual(self.sh("ellig seal -r b.pub -r a.pub data | ellig open -k id1 -k a", error=""), "hi\n")
        self.sh("ellig seal -r id2.pub --output-dir sealed data a.pub b.pub; ellig seal -r id1.pub -o first data")
        terminal = self.on_terminal("ellig open -k id1 -k a -k id2 --output-dir opened sealed/*")
        for n in (1, 2):
            terminal.wait_for(f"id{n}")
            terminal.type(f"words{n}\n")
        self.assertEqual(terminal.finish().count("assphrase"), 2)
        self.assertEqual(self.read("opened/data"), b"hi\n")
        self.assertEqual(self.sh("echo words1 > w; ellig open -k id2 -k id1 --passphrase-file w first"), "hi\n")
        self.refused("ellig open -k id2 --passphrase-file w sealed/data", "id2:1: wrong passphrase")


class Text(WithKeys):
    def test_lines_have_76_characters_and_are_plain_base64(self):
        for size in (0, 3, 64, 600_000):
            self.write("data", some_data(size))
            text = self.sh("ellig seal -r a.pub --to base64 --no-pad -j 2 data")
            self.assertEqual(text.encode(), base64.encodebytes(base64.b64decode(text)))
            self.sh("base64 -d | ellig open -k a | cmp - data", stdin=text)
            self.sh("dd bs=997 status=none | ellig open -k a | cmp - data", stdin=text)

    def test_it_survives_mail_and_editors(self):
        for size in (4, 200_000):
            self.write("data", some_data(size))
            text = self.sh("ellig seal -r a.pub -r b.pub --to base64 data")
            digits = text.replace("\n", "")
            for changed in (
                digits,
                digits.rstrip("="),
                text.replace("\n", "\r\n"),
                "\n\n" + text.replace("\n", " \n\t") + "\n",
                "\ufeff" + text,
                text.encode("utf-16"),
                "\n".join(digits[at : at + 61] for at in range(0, len(digits), 61)),
            ):
                self.sh("ellig open -k b | cmp - data", stdin=changed)

    def test_damage_is_named(self):
        self.write("data", some_data(200_000))
        text = self.sh("ellig seal -r a.pub --to base64 data")
        for changed in (text[:150_000] + "*" + text[150_000:], text[:500] + "*" + text[500:], text + "--\nAnn\n"):
            self.write("sealed", changed)
            self.does_not_open("-k a sealed", "base64")
        for changed in ("Dear Ann,\n" + text, text.replace("\n", "\n> ", 1)[76:]):
            self.write("sealed", changed)
            self.does_not_open("-k a sealed", "remove all else")

    def test_padding_in_the_middle_is_damage_wherever_a_read_ends(self):
        self.sh("head -c 200000 /dev/zero | ellig seal -r a.pub -o whole")
        whole = self.read("whole")
        for cut in (1000, 49208, 49211, 49214):  # the first read ends after 65,617 digits
            self.write("sealed", base64.b64encode(whole[:cut]) + base64.b64encode(whole[cut:]))
            self.does_not_open("-k a sealed", "base64")

    def test_it_may_go_to_a_terminal(self):
        self.assertRegex(self.on_terminal("ellig seal -r a.pub --to base64 data").finish(), r"^\S{76}\r\n")


class Folders(WithKeys):
    def test_each_file_has_its_own_output_and_capsules(self):
        (self.folder / "in").mkdir()
        for n in range(40):
            self.write(f"in/{n}", some_data(n % 4 * 100_000))
        self.sh("ellig seal -r <(cat a.pub) -r b.pub --sign-with <(cat c) -j 3 --output-dir new/sealed in/*")
        pieces = [self.read(f"new/sealed/{n}")[at : at + 32] for n in range(40) for at in range(0, 224, 32)]
        self.assertEqual(len(set(pieces)), len(pieces))
        self.sh("ellig open -k <(cat a) --signer c.pub -j 3 --output-dir opened new/sealed/*; diff -r in opened")
        self.assertEqual(self.mode("opened/7"), 0o600)

    def test_what_would_be_lost_is_refused(self):
        self.sh("mkdir other; echo other > other/data; echo x > other/b")
        self.refused("ellig seal -r a.pub --output-dir out a.pub data other/data", "data")
        self.refused("ellig seal -r a.pub data other/data", "--output-dir")
        self.refused("ellig seal -r a.pub other", "give --output-dir")
        self.refused("ellig seal -r a.pub -o x --output-dir out data", "--output-dir")
        self.assertNotIn("out", self.files())
        before = self.read("b"), self.read("data")
        self.refused("ellig seal -r a.pub --output-dir . data", "data")
        self.refused("ellig seal -r a.pub --output-dir . other/b", "secret key")
        self.assertEqual((self.read("b"), self.read("data")), before)

    def test_a_failure_stops_the_run_unless_it_keeps_going(self):
        self.sh("ellig seal -r a.pub --output-dir sealed data b.pub; echo junk > sealed/c")
        for jobs in (1, 3):
            self.sh(
                f"ellig open -k a -j {jobs} --output-dir o{jobs} sealed/*", status=1, error="sealed/c: does not open"
            )
            self.assertEqual(self.sh(f"ls -A o{jobs}"), "b.pub\n")
        self.sh("ellig open -k a --keep-going --output-dir all sealed/*", status=1, error="sealed/c: does not open")
        self.assertEqual(self.sh("ls -A all"), "b.pub\ndata\n")
        self.sh("ellig seal -r a.pub --keep-going --output-dir some missing data", status=2, error="missing")
        self.assertEqual(self.sh("ls -A some"), "data\n")


class Replacing(WithKeys):
    def test_an_empty_pipe_does_not_replace_a_file(self):
        self.sh("ellig seal -r a.pub -o backup data")
        before = self.read("backup")
        for options in ("", "--sign-with c", "--to base64"):
            self.sh(f"ellig open -k c backup | ellig seal -r b.pub {options} -o backup", status=2, error="--force")
        self.sh("ellig seal -r b.pub -o backup <(true)", status=2, error="--force")
        self.assertEqual(self.read("backup"), before)
        self.sh(": > empty; : > spare; true | ellig seal -r a.pub -o spare; true | ellig seal -r a.pub -o new")
        self.sh("ellig seal -r a.pub -o new empty; true | ellig seal -r b.pub --force -o backup")
        self.assertEqual(self.sh("ellig open -k b backup"), "")

    def test_only_open_may_replace_a_secret_key(self):
        self.refused("ellig seal -r a.pub -o b data", "--force")
        self.sh("ellig seal -r a.pub c | ellig open -k a -o b; cmp b c; ellig pubkey b.old --to pem | cmp - b.pub")

    def test_a_missing_cipher_is_explained(self):
        self.write("fips.cnf", "openssl_conf = a\n[a]\nalg_section = b\n[b]\ndefault_properties = fips=yes\n")
        self.sh("head -c 5M /dev/zero > big; ellig seal -r a.pub -o sealed big")
        self.refused("OPENSSL_CONF=fips.cnf ellig seal -r a.pub -o new big", "FIPS", status=3)
        self.refused("OPENSSL_CONF=fips.cnf ellig open -k a -o new sealed", "FIPS", status=3)


@unittest.skipUnless(
    MODEL.is_dir() and importlib.util.find_spec("cryptography"), "needs ../shared/model and Python's cryptography"
)
class AgainstTheModel(Case):
    def setUp(self):
        super().setUp()
        sys.path.append(str(MODEL))
        self.model, self.rng = importlib.import_module("seal2"), random.Random(1)

    def new_key(self, name, file):
        first = self.model.ellig_model
        family = first if name in first.CURVES else self.model.weierstrass_model
        secret, public, _ = family.keygen(family.CURVES[name], self.rng)
        self.write(file, f"ellig-secret:{name}:{secret.hex()}\n")
        self.sh(f"chmod 600 {file}; ellig pubkey {file} --to pem > {file}.pub")
        return self.model.Key(family.CURVES[name], public, secret)

    def test_both_ways_on_every_curve(self):
        first = self.model.ellig_model
        signer = self.new_key("curve1174", "signer")
        for name, size in zip(CURVES, (0, 1, 300, CAPACITY - 48, CAPACITY - 47, CAPACITY, 300_000, 5), strict=True):
            with self.subTest(name):
                key, data, padded = self.new_key(name, "key"), some_data(size), size % 2 == 0
                self.sh(f"ellig seal -r key.pub --sign-with signer {'' if padded else '--no-pad'} > ours", stdin=data)
                opened, signature = self.model.unseal(key, self.read("ours"))
                self.assertTrue(opened == data)
                text = self.model.signed_text(self.read("ours")[:32], data)
                self.assertTrue(first.verify(signer.curve, signer.public, signature, text))

                theirs = self.model.seal([key], data, padded, lambda t: first.sign(signer.curve, signer.secret, t))
                self.assertEqual(len(theirs), len(self.read("ours")))
                self.sh("ellig open -k key --signer signer.pub > opened", stdin=theirs)
                self.assertTrue(self.read("opened") == data)

    def test_it_opens_ours_by_passphrase_and_by_a_later_key(self):
        if not importlib.util.find_spec("cryptography.hazmat.primitives.kdf.argon2"):
            self.skipTest("needs cryptography 44")
        key = self.new_key("curve25519", "key")
        self.write("words", "sésame\n")
        self.sh("ellig seal -r key.pub --passphrase --passphrase-file words -o ours", stdin="hi")
        for lock in (key, self.model.Passphrase("sésame".encode())):
            self.assertEqual(self.model.unseal(lock, self.read("ours")), (b"hi", b""))
