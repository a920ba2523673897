"""open --salvage and open --offset, on both versions of the format."""

import base64
import re

from harness import ALL_CURVES, FIXTURES
from sealing import CAPACITY, CHUNK, SEALED_FIXTURES, WRONG_START, WithKeys, some_data

# Options that give version 1, version 2, and version 2 with a signature; and the size of the header.
KINDS = (("", 32), ("-r b.pub", 224), ("--sign-with c", 128))


def flipped(data, *places):
    changed = bytearray(data)
    for place in places:
        changed[place] ^= 16
    return bytes(changed)


class WithSealedData(WithKeys):
    def sealed(self, size, options):
        self.data = some_data(size)
        self.write("data", self.data)
        self.sh(f"ellig seal -r a.pub {options} data > sealed")
        return self.read("sealed")

    def check_salvage(self, damaged, lost, size=None, options="", status=1, error=None):
        """`lost` lists ranges of chunks. `size` is that of the output, if the end is lost."""
        expected = bytearray(self.data[:size])
        for first, end in lost:
            expected[first * CAPACITY : end * CAPACITY] = bytes((end - first) * CAPACITY)
        self.write("damaged", damaged)
        for script in ("-j 3 -o out damaged", "-j 1 < <(cat damaged) > out"):
            self.sh(f"rm -f out; ellig open -k b -k a --salvage {options} {script}", status=status, error=error)
            self.assertTrue(self.read("out") == expected)
            ranges = [(int(first), int(last) + 1) for first, last in re.findall(r"bytes (\d+) to (\d+)", self.errors)]
            self.assertEqual(ranges, [(first * CAPACITY, end * CAPACITY) for first, end in lost])
            self.assertEqual(re.findall(r"from byte (\d+) on", self.errors), [] if size is None else [str(size)])


class Salvage(WithSealedData):
    def test_damaged_chunks_become_zeros(self):
        for options, header in KINDS:
            good = self.sealed(11 * CAPACITY + 500, options)
            self.check_salvage(good, [], status=0)
            for lost in ([(0, 1)], [(0, 6), (7, 8)], [(3, 5), (10, 11)]):
                with self.subTest(options=options, lost=lost):
                    chunks = [index for first, end in lost for index in range(first, end)]
                    self.check_salvage(flipped(good, *(header + index * CHUNK + 9 for index in chunks)), lost)

    def test_a_file_that_is_cut_short_keeps_its_whole_chunks(self):
        for options, header in KINDS:
            good = self.sealed(6 * CAPACITY, options)
            withheld = 64 if "sign" in options else 0
            for chunks, extra in ((1, 0), (4, 0), (4, 1), (5, 30_000)):
                with self.subTest(options=options, chunks=chunks, extra=extra):
                    self.check_salvage(good[: header + chunks * CHUNK + extra], [], chunks * CAPACITY - withheld)
            self.check_salvage(flipped(good, header)[: header + 2 * CHUNK], [(0, 1)], 2 * CAPACITY - withheld)

    def test_padding_is_never_written_and_its_loss_is_no_failure(self):
        good = self.sealed(CAPACITY + 5, "--pad-to 1M")
        self.check_salvage(flipped(good, 500_000)[:-1], [], status=0, error="padding")
        self.check_salvage(flipped(good, 100_000), [], CAPACITY, error="length is unknown")

    def test_added_bytes_are_reported_and_lose_nothing(self):
        for size in (5, 2 * CAPACITY):
            good = self.sealed(size, "--no-pad")
            self.check_salvage(good + some_data(300_000), [], error="other bytes follow")

    def test_base64_is_salvaged_up_to_a_character_that_is_not_base64(self):
        text = base64.encodebytes(flipped(self.sealed(9 * CAPACITY, "--no-pad"), 40))
        self.check_salvage(text, [(0, 1)])
        self.write("damaged", text[:-10] + b"*" + text[-9:])
        self.sh("ellig open -k a --salvage damaged -o kept", status=1, error=f"damaged:{len(text.splitlines())}:")
        kept = self.read("kept")
        self.assertTrue(len(kept) >= 7 * CAPACITY and kept[CAPACITY:] == self.data[CAPACITY : len(kept)])

    def test_a_damaged_header_cannot_be_salvaged(self):
        for options, header in KINDS:
            good = self.sealed(3 * CAPACITY, options)
            for place in (3, header - 1):
                self.write("damaged", flipped(good, place))
                self.does_not_open("-k a --salvage damaged", "damaged header cannot be salvaged")
        self.does_not_open("-k a --salvage /dev/zero", WRONG_START)

    def test_it_never_replaces_a_file_and_takes_no_signer(self):
        self.sealed(5, "--sign-with c")
        for old in (b"", b"old"):
            self.write("old", old)
            self.refused("ellig open -k a --salvage -o old sealed", "never replaces")
            self.assertEqual(self.read("old"), old)
        for option in ("--signer c.pub", "--force"):
            self.refused(f"ellig open -k a --salvage {option} sealed", "excludes")

    def test_a_folder_is_salvaged_to_its_end(self):
        good = self.sealed(2 * CAPACITY, "--no-pad")
        self.sh("mkdir in; cp sealed in/2")
        self.write("in/1", flipped(good, 99))
        self.sh("ellig open -k a --salvage --output-dir out in", status=1, error="in/1: lost bytes 0 to")
        self.assertTrue(self.read("out/in/1") == bytes(CAPACITY) + self.data[CAPACITY:])
        self.assertTrue(self.read("out/in/2") == self.data)


class Offset(WithSealedData):
    def test_a_file_opens_among_other_bytes(self):
        for options, _ in KINDS:
            for size in (0, CAPACITY - 64, CAPACITY, 5 * CAPACITY + 1):
                good = self.sealed(size, f"--no-pad {options}")
                for after in (b"", b"x", good + some_data(200_000)):
                    with self.subTest(options=options, size=size, after=len(after)):
                        self.write("disk", some_data(70_001) + good + after)
                        self.sh("ellig open -k a --offset 70001 disk | cmp - data")
                        self.sh("ellig open -k a --offset 70001 < <(cat disk) | cmp - data")

    def test_it_stops_at_the_end_although_the_input_goes_on_or_stays_open(self):
        for size, options in ((3, ""), (3, "-r b.pub"), (300_000, "")):
            self.sealed(size, options)
            self.sh("ellig open -k a --offset 0 < <(cat sealed /dev/zero) | cmp - data")
            self.sh(
                "rm -f pipe; mkfifo pipe; exec 5<> pipe; cat sealed >&5 & ellig open -k a --offset 0 pipe | cmp - data"
            )
        self.sh("ellig open -k a --offset 0 < <(head -c 9 sealed; sleep 0.3; tail -c +10 sealed) | cmp - data")

    def test_a_file_or_a_device_is_sought_and_not_read(self):
        self.sealed(100, "")
        self.sh("truncate -s 1024G disk; cat sealed >> disk; truncate -s 1025G disk")
        self.sh("ellig open -k a --offset 1024G disk | cmp - data")

    def test_a_wrong_offset_or_damage_is_refused(self):
        good = self.sealed(3 * CAPACITY, "")
        self.write("disk", bytes(1024) + good + bytes(99))
        for offset in ("1023", "1025"):
            self.does_not_open(f"-k a --offset {offset} disk", "no sealed file at that offset")
        self.does_not_open("-k a --offset 1G disk", "ends before")
        self.does_not_open("-k a --offset 1G <(cat disk)", "ends before")
        self.does_not_open("-k a --offset 0 <(base64 sealed)", "base64")
        self.does_not_open("-k a <(tail -c +1025 disk)", "extended")
        self.refused("ellig open -k a --offset -1 disk", "--offset takes")
        for damaged in (flipped(good, 2 * CHUNK), flipped(good, -1), good[:-1], good[: 32 + 2 * CHUNK]):
            self.write("damaged", damaged)
            self.does_not_open("-k a --offset 0 damaged", "damaged or cut short")
            self.does_not_open("-k a --offset 0 <(cat damaged; yes no)", "damaged or cut short")

    def test_with_check_and_signer(self):
        self.write("disk", bytes(1024) + self.sealed(300_000, "--sign-with c") + bytes(99))
        self.sh("ellig open -k a --offset 1K --signer c.pub disk | cmp - data", error="")
        self.refused("ellig open -k a --offset 1K --signer b.pub disk", "not signed by", status=1)
        output = self.sh("ellig open -k a --offset 1K --signer c.pub --check sealed disk", status=1)
        self.assertEqual(output, "sealed: FAILED\ndisk: ok\n")

    def test_with_salvage(self):
        for options, header in KINDS[:2]:
            good, junk = self.sealed(4 * CAPACITY + 9, f"--no-pad {options}"), some_data(200_000)
            self.check_salvage(junk + good + junk, [], options="--offset 200000", status=0, error="")
            damaged = flipped(good, header, header + 3 * CHUNK)
            self.check_salvage(junk + damaged + junk, [(0, 1), (3, 4)], options="--offset 200000")
            self.check_salvage(junk + flipped(good, -1) + junk, [], 4 * CAPACITY, options="--offset 200000")


class ReleasedFiles(WithKeys):
    def test_they_are_checked_salvaged_and_found(self):
        files = [(FIXTURES / curve / "key", FIXTURES / curve / "sealed.bin", FIXTURES) for curve in ALL_CURVES]
        files += [
            (SEALED_FIXTURES / key, SEALED_FIXTURES / name, SEALED_FIXTURES)
            for key, name in (("everyone.key", "ellig.bin"), ("post-quantum.key", "post-quantum-ellig.bin"))
        ]
        for key, file, folder in files:
            with self.subTest(str(file)):
                command, same = f"ellig open -k '{key}'", f"cmp - '{folder}/message.txt'"
                self.assertEqual(self.sh(f"{command} --check < '{file}'"), "-: ok\n")
                self.sh(f"{command} --salvage '{file}' | {same}")
                self.sh(f"{command} --offset 3 <(cat data '{file}' data) | {same}")
