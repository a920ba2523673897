"""Sealed files that are signed."""

from harness import ALL_CURVES, needs
from sealing import CAPACITY, WithKeys, WithSigningKeys, some_data


class Signatures(WithKeys):
    def test_every_curve_signs(self):
        for curve in ALL_CURVES:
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
        self.refused(
            "ellig open -k a --signer plain --signer signers sealed", "signers:1: this SSH key is marked @revoked"
        )


class Signers(WithSigningKeys):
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
        damage = "dd if=/dev/zero of=sealed bs=1M seek=8 count=1 conv=notrunc"
        self.sh(f"ellig open -k a --signer c.pub sealed | {{ head -c 1; {damage}; cat; }} | wc -c", status=1)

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
