"""Sealed files of a size that the user chooses."""

import re

from sealing import CHUNK, WithSigningKeys


class FixedSize(WithSigningKeys):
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
        self.refused("ellig seal -r a.pub --pad-to '' data", "--pad-to is empty")
        for word in ("K", "1.5M", "-1", "1KB", "1T", "0x100", "99999999999G"):
            self.refused(f"ellig seal -r a.pub --pad-to {word} data", "--pad-to takes")
        self.refused("ellig seal -r a.pub --pad-to 1K --no-pad data", "excludes")
