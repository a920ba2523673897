"""Post-quantum keys, to and from OpenSSL 3.5 (ELLIG_OPENSSL) and age 1.3 (in ELLIG_AGE_FOLDER)."""

import os
import unittest

from harness import Case

OPENSSL, AGE_FOLDER = os.environ.get("ELLIG_OPENSSL", ""), os.environ.get("ELLIG_AGE_FOLDER", "")
ALGORITHMS = {"mlkem768": "ML-KEM-768", "mlkem1024": "ML-KEM-1024"}


@unittest.skipUnless(OPENSSL, "needs ELLIG_OPENSSL")
class OpenSSL(Case):
    def setUp(self):
        super().setUp()
        self.add_command("openssl", [OPENSSL])

    def test_key_files_agree(self):
        for name, algorithm in ALGORITHMS.items():
            for form in ("seed-priv", "seed-only", "bare-seed"):
                self.sh(f"openssl genpkey -algorithm {algorithm} -provparam ml-kem.output_formats={form} -out k")
                self.same("ellig pubkey --to pem k", "openssl pkey -in k -pubout")
            self.sh("openssl pkey -in k -provparam ml-kem.output_formats=priv-only -out expanded")
            self.refused("ellig pubkey expanded", "needs its seed")

            self.sh(f"echo sesame > words; ellig keygen -c {name} -o ours --force --passphrase --passphrase-file words")
            self.same("openssl pkey -in ours -passin file:words -pubout", "cat ours.pub")
            self.sh(f"ellig keygen -c {name} -o ours --force")
            self.same("openssl pkey -in ours -provparam ml-kem.output_formats=seed-only", "cat ours")

    def test_shared_secrets_agree(self):
        for algorithm in ALGORITHMS.values():
            self.sh(f"openssl genpkey -algorithm {algorithm} -out k; openssl pkey -in k -pubout -out k.pub")
            self.sh("openssl pkeyutl -encap -pubin -inkey k.pub -out ciphertext -secret shared")
            self.write("ciphertext.hex", self.read("ciphertext").hex())
            self.assertEqual(self.sh("ellig decapsulate -k k ciphertext.hex").strip(), self.read("shared").hex())

            ciphertext, shared = self.sh("ellig encapsulate --plain k.pub").split()
            self.write("ciphertext", bytes.fromhex(ciphertext))
            self.sh("openssl pkeyutl -decap -inkey k -in ciphertext -secret shared")
            self.assertEqual(self.read("shared").hex(), shared)


@unittest.skipUnless(AGE_FOLDER, "needs ELLIG_AGE_FOLDER")
class Age(Case):
    def setUp(self):
        super().setUp()
        for name in ("age", "age-keygen"):
            self.add_command(name, [f"{AGE_FOLDER}/{name}"])
        self.write("report", os.urandom(100000))

    def test_its_keys_seal_and_open(self):
        self.sh("age-keygen -pq -o id.txt")
        self.same("ellig pubkey --to age id.txt", "age-keygen -y id.txt")
        self.sh('ellig seal -r "$(age-keygen -y id.txt)" report -o sealed; ellig open -k id.txt sealed | cmp - report')

    def test_it_reads_ours(self):
        self.sh("ellig keygen -c xwing -o k; ellig convert --secret --to age k -o id.txt")
        self.same("ellig convert --to age k.pub", "age-keygen -y id.txt")
        self.sh('age -r "$(ellig convert --to age k.pub)" report | age -d -i id.txt | cmp - report')
