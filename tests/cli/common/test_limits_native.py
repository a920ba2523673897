"""Limits on input and on memory. These need the program to run on the real kernel, with no sanitizer."""

import os

from harness import ALL_CURVES, Case


class Limits(Case):
    def test_each_is_refused_at_once_and_by_name(self):
        self.sh("ellig keygen -o k; truncate -s 1025M huge")
        for command, limit in (
            ("ellig decode /dev/zero", "/dev/zero:1: a line may have at most 1 MiB"),
            ("ellig hash-to-curve --lines --keep-going /dev/zero", "a line may have at most 1 MiB"),
            ("ellig hash-to-curve --lines /dev/zero", "a line may have at most 1 MiB"),
            ("ellig encode <(head -1 k.pub; yes AAAA)", "a PEM block may have at most 1 MiB"),
            ("ellig sign -m a -k <(yes '#')", "a secret key may have at most 1 MiB"),
            ("ellig sign -k k huge", "may have at most 1 GiB; use --prehash"),
        ):
            self.refused(f"ulimit -v 65536; {command}", limit)
        self.refused("ulimit -v 65536; ellig sign -k k /dev/zero", "out of memory", status=3)

    def test_a_line_may_have_exactly_the_limit(self):
        self.sh("ellig hash-to-curve --lines", stdin="x" * 2**20 + "\r\n")
        self.refused("ellig hash-to-curve --lines", "at most 1 MiB", stdin="x" * (2**20 + 1))

    def test_a_small_stack_is_enough(self):
        for curve in ALL_CURVES:
            keys = self.sh(f"ulimit -s 64; ellig keygen -c {curve} -n 600 -j 32 | ellig decode -j 32")
            self.assertEqual(keys.count("\n"), 600)

    def test_long_lines_on_many_threads_stay_within_the_memory_limit(self):
        self.sh("ellig keygen -c gls254 -o k")
        for name, line in (("keys", self.sh("ellig pubkey k")), ("signatures", self.sh("ellig sign -k k -m a"))):
            self.write("part", line * 600 + line.rstrip() + " #" + "x" * 1_000_000 + "\n")
            self.sh(f"for i in $(seq 60); do cat part; done > {name}")
        process = self.start("exec ellig verify -c gls254 -j 32 -p keys -s signatures --lines keys > out")
        _, status, usage = os.wait4(process.pid, 0)
        self.assertEqual((os.WEXITSTATUS(status), self.read("out")), (1, b"bad\n" * 60 * 601))
        self.assertLess(usage.ru_maxrss, 64 << 10)

    def test_long_records_on_many_threads_stay_within_the_limit(self):
        for command in (
            "keygen -c mlkem1024 -n 6000 > keys",
            "encapsulate keys > lines",
            "decapsulate --pairs pairs > out",
            "keygen -c xwing -n 6000 > keys",
            "pubkey secrets > out",
            "encapsulate keys > lines",
        ):
            self.sh("touch keys lines; cut -f 1 lines | paste keys - > pairs; cut -f 3 keys > secrets")
            _, status, usage = os.wait4(self.start(f"exec ellig {command} -q -j 32").pid, 0)
            self.assertEqual(status, 0, command)
            self.assertLess(usage.ru_maxrss, 64 << 10, command)

    def test_long_lines_in_many_files_stay_within_the_limit(self):
        key = self.sh("ellig keygen -c gls254 | cut -f2")
        self.write("part", 2 * (key * 100 + key.rstrip() + " #" + "x" * 1_000_000 + "\n"))
        self.sh("mkdir in; for i in $(seq 64); do ln part in/$i; done")
        process = self.start("exec ellig encode -c gls254 -j 32 --output-dir out in/*")
        _, status, usage = os.wait4(process.pid, 0)
        self.assertEqual((status, self.read("out/64").count(b"\n")), (0, 202))
        self.assertLess(usage.ru_maxrss, 64 << 10)

    def test_comments_without_end_take_no_memory(self):
        self.sh("ulimit -v 65536; ellig decode <(yes '# a comment of some length, and then some more' | head -c 80M)")
