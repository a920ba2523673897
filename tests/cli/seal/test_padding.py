"""The lengths of padded files."""

import base64

from sealing import CHUNK, WithKeys


class Padding(WithKeys):
    def lengths(self, size, options, count):
        self.sh("rm -rf in out; mkdir in")
        for n in range(count):
            self.write(f"in/{n}", bytes(size))
        self.sh(f"ellig seal -r a.pub {options} --output-dir out in/*; ellig open -q -k a --check out")
        files = [self.read(f"out/{n}") for n in range(count)]
        return [len(base64.b64decode(file) if "base64" in options else file) for file in files]

    def test_lengths_are_uniform_from_one_padme_length_to_the_next(self):
        for size, options, least, choices in (
            (0, "", 256, 256),
            (206, "--to base64", 256, 256),
            (207, "", 272, 256),
            (1000, "-r b.pub -r c.pub", 1344, 256),
            (20_000, "-r b.pub --sign-with c --to base64", 20_480, 1024),
            (70_000, "--sign-with c", 71_680, 2048),
        ):
            with self.subTest(size=size, options=options):
                offsets = [length - least for length in self.lengths(size, options, 160)]
                self.assertTrue(0 <= min(offsets) and max(offsets) < choices, (min(offsets), max(offsets)))
                for cells in ([8 * offset // choices for offset in offsets], [offset % 8 for offset in offsets]):
                    chi_squared = sum((cells.count(cell) - 20) ** 2 / 20 for cell in range(8))
                    self.assertLess(chi_squared, 55)  # a uniform sample fails twice in a billion times

    def test_padding_may_fill_many_runs_of_chunks(self):
        self.sh(
            "head -c 17M /dev/zero > data; cat data | ellig seal -r a.pub > sealed; ellig open -k a sealed | cmp - data"
        )
        self.assertIn(len(self.read("sealed")), range(35 << 19, 36 << 19))
        self.assertGreater(len(self.read("sealed")) - (17 << 20), 4 * CHUNK)

    def test_without_padding_the_length_is_exact(self):
        self.assertEqual(set(self.lengths(0, "--no-pad", 5)), {50})
