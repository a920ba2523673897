"""The stored sealed files, honest and forged. Never write them again: add new ones."""

import shutil

from harness import ALL_CURVES, Case
from sealing import SEALED_FIXTURES, WRONG_START, WithKeys


class Fixtures(WithKeys):
    def setUp(self):
        super().setUp()
        shutil.copytree(SEALED_FIXTURES, self.folder, dirs_exist_ok=True)
        self.sh("chmod 600 *.key; ellig pubkey signer.key --to pem > signer.pub")

    def test_every_recipient_opens_them(self):
        self.write("words", "sésame \n")
        for name in ("model.bin", "ellig.bin", "ellig.txt"):
            for line in range(1, len(ALL_CURVES) + 1):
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


class PostQuantum(Case):
    def test_each_key_opens_what_ellig_and_the_model_wrote(self):
        for line in (1, 2, 3):
            self.sh(f"umask 077; sed -n {line}p '{SEALED_FIXTURES}/post-quantum.key' > k")
            for writer in ("ellig", "model"):
                self.same(
                    f"ellig open -k k '{SEALED_FIXTURES}/post-quantum-{writer}.bin'",
                    f"cat '{SEALED_FIXTURES}/message.txt'",
                )
