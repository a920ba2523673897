"""Sizes and offsets that pass 32 bits, and the most that is asked of a 32-bit address space."""

import shutil

from harness import Case, needs

FOUR_GIB = 1 << 32


class LargeFiles(Case):
    def setUp(self):
        super().setUp()
        self.sh(f"printf start > big; truncate -s {FOUR_GIB + 200000} big; printf end >> big")

    def test_sealing_and_opening(self):
        if shutil.disk_usage(self.folder).free < 2 * FOUR_GIB:
            self.skipTest("needs room for a file of over 4 GiB")
        self.sh("ellig keygen -o k; ellig seal -r k.pub -o sealed big")
        # Padmé keeps six bits of such a length, after the first, and the bits below them are random.
        step = FOUR_GIB >> 6
        self.assertIn((self.folder / "sealed").stat().st_size, range(FOUR_GIB + step, FOUR_GIB + 2 * step))

        # Damage in the padding lets all the data out first, and is reported with its place.
        self.sh("truncate -s -1 sealed")
        self.sh("cmp big <(ellig open -k k sealed || echo $? > status)", error="after its first 4")
        self.assertEqual(self.read("status"), b"1\n")

    @needs("openssl")
    def test_a_signature_covers_all_of_the_file(self):
        self.sh("ellig keygen -c p256 -o k; ellig sign -k k --to der -o s big")
        self.assertEqual(self.sh("openssl dgst -sha256 -verify k.pub -signature s big"), "Verified OK\n")

    def test_a_size_is_not_cut_to_fit_a_limit(self):
        self.sh("ellig keygen -c ed25519 -o k")
        self.refused("ellig sign -k k big", "at most 1 GiB")
        self.refused("ellig pubkey big", "big")

    def test_standard_input_may_stand_far_into_a_file(self):
        self.sh("ellig keygen -c ed25519 -o k")
        skip = f"dd bs=1 skip={FOUR_GIB + 200000} count=0 status=none"
        self.same(f"({skip}; ellig sign -k k) < big", "printf end | ellig sign -k k")

    def test_the_longest_message_fits_in_memory_from_a_pipe(self):
        self.sh("ellig keygen -c ed25519 -o k; head -c 1G big | ellig sign -k k > s")

    def test_a_passphrase_fits_beside_every_thread(self):
        self.sh("echo words > p; head -c 40M big > data; ellig seal -j 1000 --passphrase --passphrase-file p -o s data")
        self.sh("ellig open -j 1000 --passphrase --passphrase-file p s | cmp - data")
