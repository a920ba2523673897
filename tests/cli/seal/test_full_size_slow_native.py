"""seal and open at full size, within their memory."""

from harness import Case, needs


class FullSize(Case):
    @needs("openssl")
    def test_five_gibibytes_round_trip(self):
        # A key stream, so that no chunk can stand in for another.
        stream = f"head -c 5G /dev/zero | openssl enc -aes-128-ctr -K {'0' * 32} -iv {'0' * 32}"
        self.sh(
            f"ellig keygen -o key; {stream} | measured sealing ellig seal -j 1000 -r key.pub"
            f" | measured opening ellig open -j 1000 -k key | cmp - <({stream})"
        )
        self.assertLess(int(self.read("sealing")), 64)
        self.assertLess(int(self.read("opening")), 64)

    def test_many_files_on_many_threads(self):
        self.sh("ellig keygen -o key; mkdir in; head -c 5M /dev/urandom | tee in/{1..40} > /dev/null")
        self.sh("measured sealing ellig seal -j 1000 -r key.pub --sign-with key --to base64 --output-dir sealed in/*")
        self.sh("measured opening ellig open -j 1000 -k key --signer key.pub --output-dir out sealed/*; diff -r in out")
        self.assertLess(int(self.read("sealing")), 64)
        self.assertLess(int(self.read("opening")), 64)

    def test_checking_and_salvaging_a_large_file(self):
        self.sh("ellig keygen -o key; head -c 300M /dev/zero | ellig seal -r key.pub -o sealed")
        self.sh("measured checking ellig open -j 1000 -k key --check sealed")
        self.sh("measured finding ellig open -j 1000 -k key --offset 0 --check < <(cat sealed /dev/zero)")
        self.sh("dd if=/dev/zero of=sealed bs=1M seek=1 count=100 conv=notrunc")
        size = self.sh("measured salvaging ellig open -j 1000 -k key --salvage sealed | wc -c", status=1)
        self.assertEqual(int(size), 300 << 20)
        self.assertLess(max(int(self.read(name)) for name in ("checking", "finding", "salvaging")), 64)

    def test_salvage_at_an_offset_gives_up_on_an_endless_input(self):
        self.sh("ellig keygen -o key; head -c 70000 /dev/urandom > data; ellig seal -r key.pub --no-pad -o sealed data")
        self.sh("ellig open -k key --offset 0 --salvage -o out <(head -c -5 sealed; cat /dev/zero)", status=1)
        self.assertTrue(self.read("out") == self.read("data")[:65534])

    def test_passphrases_take_turns(self):
        self.sh("echo sesame | tee words a b c d > /dev/null")
        options = "-j 4 --passphrase --passphrase-file words --output-dir"
        self.sh(
            f"measured sealing ellig seal {options} sealed a b c d; measured opening ellig open {options} out sealed/*"
        )
        self.assertEqual(len({self.read(f"sealed/{name}")[32:64] for name in "abcd"}), 4)
        self.assertLess(int(self.read("sealing")), 64 + 256)
        self.assertLess(int(self.read("opening")), 64 + 256)
