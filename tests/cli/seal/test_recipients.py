"""Who can open a sealed file, and the lists of keys that say so."""

from harness import ALL_CURVES, CURVES, Case, needs
from sealing import WRONG_START, WithKeys, WithSigningKeys


class OneRecipient(Case):
    def round_trip(self, recipient, secret):
        self.assertEqual(self.sh(f"echo hi | ellig seal {recipient} | ellig open -k {secret}"), "hi\n")

    def test_every_curve_and_form_of_key(self):
        for curve in CURVES:
            with self.subTest(curve):
                self.sh(f"ellig keygen -c {curve} -o {curve} && ellig keygen -c {curve} > line")
                self.round_trip(f"-r {curve}.pub", curve)
                self.round_trip(f"-c {curve} -r $(ellig pubkey {curve})", curve)
                self.round_trip(f"-c {curve} --hidden-key -r {curve}.hidden", curve)
                self.round_trip(f"-c {curve} --hidden-key -r $(ellig encode {curve}.pub)", curve)
                self.round_trip("-r line", "line")

    @needs("age-keygen", "ssh-keygen", "wg")
    def test_keys_of_other_programs(self):
        self.sh(
            "age-keygen -o age 2> /dev/null && ssh-keygen -q -t ed25519 -N '' -f ssh && (umask 077; wg genkey > wg)"
        )
        self.round_trip("-r $(age-keygen -y age)", "age")
        self.round_trip("-r ssh.pub", "ssh")
        self.round_trip("-c curve25519 --public -r $(wg pubkey < wg)", "wg")

    def test_an_unusable_recipient_is_refused_before_anything_is_written(self):
        self.sh("ellig keygen -o key")
        for options, error in (
            ("-r $(ellig pubkey key)", "-c"),
            ("--hidden-key -r key.hidden", "-c"),
            ("-c curve25519 -r " + "00" * 32, "order"),
            ("-c curve25519 -r " + "ff" * 32, "--hidden-key"),
            ("-c gls254 -r key.pub", "curve25519"),
            ("-r key", "secret"),
            ("", "-r PUBLIC is required"),
        ):
            with self.subTest(options):
                self.refused(f"ELLIG_CURVE=x25519 ellig seal {options}", error)
                self.sh(f"ellig seal {options} -o sealed", status=2, error=error)
                self.assertNotIn("sealed", self.files())


class SeveralRecipients(WithKeys):
    def test_each_of_a_mix_of_curves_opens_the_file(self):
        for curve in ALL_CURVES:
            self.sh(f"ellig keygen -c {curve} -o {curve}.key; cat {curve}.key.pub >> team")
        self.sh("ellig seal -r a.pub -r team -c gls254 -r $(ellig pubkey gls254.key) -o sealed data", error="")
        for key in ("a", *(f"{curve}.key" for curve in ALL_CURVES)):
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
        self.sh("ellig seal -c curve25519 --hidden-key -r $(ellig encode -q a.pub) data > /dev/null", error="")

    def test_hidden_key_describes_only_what_names_no_curve(self):
        self.sh("ellig seal -c curve25519 --hidden-key -r a.hidden -r b.pub -o sealed data")
        self.assertEqual(self.sh("ellig open -k a sealed; ellig open -k b sealed"), "hi\nhi\n")


class Trust(WithSigningKeys):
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
