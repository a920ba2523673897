"""seal and open with one recipient."""

from harness import Case
from sealing import CAPACITY, CHUNK, HEADER, WRONG_START, some_data


class Sealing(Case):
    def setUp(self):
        super().setUp()
        self.sh("ellig keygen -o key")

    def test_round_trips_around_chunk_and_run_borders(self):
        for size in (0, 1, *(n * CAPACITY + d for n in (1, 4, 8) for d in (-1, 0, 1)), 9_000_000):
            self.write("data", some_data(size))
            for options in ("-j 1", "-j 3 --no-pad"):
                with self.subTest(size=size, options=options):
                    self.sh(f"ellig seal -r key.pub {options} -o sealed data && ellig open -k key sealed | cmp - data")
                    self.sh(f"cat data | ellig seal -r key.pub {options} | ellig open -k key -j 2 | cmp - data")

    def test_input_that_trickles_in(self):
        self.write("data", some_data(3 * CAPACITY))
        self.sh("dd bs=997 status=none < data | ellig seal -r key.pub --no-pad | dd bs=997 status=none > sealed")
        self.sh("dd bs=997 status=none < sealed | ellig open -k key | cmp - data")

    def test_whole_chunks_flow_on_while_the_input_waits(self):
        self.sh(
            "mkfifo go; { head -c 140000 /dev/zero; timeout 100 cat go; } | ellig seal -r key.pub | ellig open -k key"
            f" | {{ head -c {CAPACITY} > first; timeout 100 tee go < /dev/null; cat > rest; }}"
        )
        self.assertEqual(self.read("first") + self.read("rest"), bytes(140000))

    def test_no_two_sealings_are_alike(self):
        self.sh("echo hi | ellig seal -r key.pub > one && echo hi | ellig seal -r key.pub > two")
        self.assertGreater(sum(a != b for a, b in zip(self.read("one"), self.read("two"), strict=False)), 230)

    def test_damage_is_refused_and_only_authentic_chunks_come_out(self):
        data = some_data(6 * CAPACITY)
        self.write("data", data)
        self.sh("ellig seal -r key.pub --no-pad -o sealed data")
        good = self.read("sealed")
        header, chunks = good[:HEADER], [good[at : at + CHUNK] for at in range(HEADER, len(good), CHUNK)]

        def flipped(index, mask=1):
            return good[:index] + bytes([good[index] ^ mask]) + good[index + 1 :]

        cases = {
            "empty": (b"", 0),
            "half a header": (good[:16], 0),
            "no chunks": (header, 0),
            "padding bit": (flipped(31, 0x80), 0),
            "first chunk": (flipped(HEADER), 0),
            "first dropped": (header + b"".join(chunks[1:]), 0),
            "fifth chunk": (flipped(HEADER + 4 * CHUNK), 4),
            "last tag": (flipped(len(good) - 1), 5),
            "cut at a run": (good[: HEADER + 4 * CHUNK], 3),
            "cut by a byte": (good[:-1], 5),
            "a byte more": (good + b"\0", 5),
            "swapped": (header + b"".join(chunks[i] for i in (0, 1, 3, 2, 4, 5)), 2),
        }
        for name, (damaged, authentic) in cases.items():
            with self.subTest(name):
                self.write("damaged", damaged)
                error = f"after its first {HEADER + authentic * CHUNK} bytes" if authentic else WRONG_START
                self.sh("ellig open -k key -j 2 damaged > streamed", status=1, error=error)
                self.assertTrue(self.read("streamed") == data[: authentic * CAPACITY])
                before = self.files()
                self.sh("ellig open -k key -o opened damaged", status=1, error=error)
                self.assertEqual(self.files(), before)

    def test_a_wrong_key_gets_the_message_for_damage_and_spares_the_old_file(self):
        self.write("opened", b"old")
        self.sh("ellig keygen -o other && echo hi | ellig seal -r key.pub -o sealed")
        self.sh("ellig open -k other -o opened sealed", status=1, error=WRONG_START)
        self.assertEqual(self.read("opened"), b"old")

    def test_opened_files_are_private(self):
        self.sh("umask 0 && echo hi | ellig seal -r key.pub | ellig open -k key -o opened")
        self.assertEqual(self.mode("opened"), 0o600)

    def test_a_full_disk_is_a_failure(self):
        self.sh("head -c 1000000 /dev/zero > data && ellig seal -r key.pub -o sealed data")
        self.sh("ellig seal -r key.pub data > /dev/full", status=3, error="No space left")
        self.sh("ellig open -k key sealed > /dev/full", status=3, error="No space left")

    def test_the_output_never_replaces_an_input_or_a_key(self):
        self.sh("echo hi > data && ellig seal -r key.pub -o sealed data")
        before = {name: self.read(name) for name in self.files()}
        for name in ("data", "key.pub"):
            self.sh(f"ellig seal -r key.pub -o {name} data", status=2, error=name)
        for name in ("sealed", "key"):
            self.sh(f"ellig open -k key -o {name} sealed", status=2, error=name)
        self.assertEqual({name: self.read(name) for name in self.files()}, before)

    def test_a_terminal_gets_no_binary_and_no_control_characters(self):
        def shown(data, status):
            self.sh("ellig seal -r key.pub > sealed", data)
            return self.on_terminal("ellig open -k key sealed").finish(status)

        self.assertEqual(shown("é\tb\rc\x9b2J\r\nd", 0), "é\tb\\x0dc\\xc2\\x9b2J\r\r\nd")
        self.assertIn("never written to a terminal", shown("\x1b[2J", 2))
        self.assertIn("never written to a terminal", self.on_terminal("ellig seal -r key.pub sealed").finish(2))
