"""Failures of the system, and limits. These need the program to run on the real kernel, with no sanitizer."""

import os
import signal
from pathlib import Path

from harness import ALL_CURVES, Case, needs, wait_until

LINE = "ab" * 64 + "\n"
NO_NAMELESS_FILES = f"failing 'openat:2&{os.O_TMPFILE & ~os.O_DIRECTORY}' EOPNOTSUPP failing renameat2 EINVAL"

# Preloaded, it makes new files readable by all, as FAT does.
NO_MODES = """
long syscall(long number, ...);
int openat(int folder, const char* path, int flags) { return syscall(SYS_openat, folder, path, flags, 0644); }
int openat64(int folder, const char* path, int flags) { return openat(folder, path, flags); }
"""


class SystemCalls(Case):
    def setUp(self):
        super().setUp()
        self.write("in", LINE)
        self.write("old", "precious")

    def assert_nothing_changed(self):
        self.assertEqual((self.files(), self.read("old")), (["in", "old"], b"precious"))

    def test_the_random_source_fails(self):
        key = self.sh("ellig decode in")
        for file_system in ("", NO_NAMELESS_FILES):
            for command in ("keygen -o new", "keygen -n 9000 -o old --force", f"encode -o old {key}"):
                self.refused(
                    f"{file_system} failing getrandom:1=32 EIO ellig {command}", "random source failed", status=3
                )
                self.assert_nothing_changed()

    def test_reading_writing_syncing_or_closing_fails(self):
        for call in ("read:2=4096", "write:0>2", "fsync", "close:0>3", "linkat"):
            with self.subTest(call):
                self.refused(f"failing '{call}' EIO ellig decode in -o old", "Input/output error", status=3)
                self.assert_nothing_changed()

    def test_keygen_prints_nothing_until_the_secret_is_safe(self):
        for call in ("write:0>2", "fsync", "linkat"):
            self.refused(f"failing '{call}' ENOSPC ellig keygen -o new", "No space left", status=3)
            self.assert_nothing_changed()

    def test_a_secret_is_never_readable_even_for_a_moment(self):
        self.sh(
            f"umask 0; {NO_NAMELESS_FILES} failing fsync KILL ellig keygen -o new; true", status=128 + signal.SIGSYS
        )
        self.assertEqual([self.mode(name) for name in self.files() if b"PRIVATE" in self.read(name)], [0o600])

    def test_a_file_system_without_nameless_files(self):
        process = self.start(f"exec {NO_NAMELESS_FILES} ellig decode -o old")
        wait_until(lambda: len(self.files()) == 3)
        process.terminate()
        self.assertEqual(process.wait(), -signal.SIGTERM)
        self.assert_nothing_changed()
        self.sh(f"{NO_NAMELESS_FILES} ellig keygen -o k")
        self.assertEqual(self.files(), ["in", "k", "k.hidden", "k.pub", "old"])

    def test_a_file_system_without_links_either(self):
        exfat = f"{NO_NAMELESS_FILES} failing linkat EPERM"
        if os.uname().machine == "x86_64":
            exfat += " failing link EPERM"
        self.same(f"{exfat} ellig keygen -o k | ellig decode", "ellig pubkey k")
        self.assertEqual(self.files(), ["in", "k", "k.hidden", "k.pub", "old"])

    def test_a_file_that_appears_meanwhile_is_not_replaced(self):
        self.sh("mkfifo words")
        for file_system in ("", NO_NAMELESS_FILES):
            keygen = f"{file_system} ellig keygen -o k --passphrase --passphrase-file words"
            self.refused(f"{{ echo precious > k; echo sesame; }} > words & {keygen}", "k: File exists")
            self.assertEqual((self.files(), self.read("k")), (["in", "k", "old", "words"], b"precious\n"))
            self.sh("rm k")

    @needs("cc")
    def test_a_file_system_without_modes_gets_a_warning(self):
        self.sh("cc -shared -fPIC -include sys/syscall.h -x c - -o no_modes.so", stdin=NO_MODES)
        self.sh("umask 0; LD_PRELOAD=./no_modes.so ellig keygen -o k", error="k: this file system cannot keep")

    def test_a_group_that_cannot_be_kept_passes_nothing_on(self):
        self.sh("chmod 664 old; failing fchown EPERM ellig decode in -o old")
        self.assertEqual(self.mode("old"), 0o604)

    def test_a_file_that_cannot_be_read_is_not_replaced(self):
        self.refused(f"failing pread64:2={len('precious')} EIO ellig decode in -o old", "may hold a secret key")
        self.assert_nothing_changed()

    def test_no_thread_starts_for_a_small_input_and_none_is_needed_for_a_large_one(self):
        self.write("large", LINE * 5000)
        deadly = "failing clone3 KILL failing clone KILL ellig"
        self.sh(f"{deadly} keygen -j 4 -n 1000 > small; {deadly} pubkey -j 4 <(head -9 small)")
        self.sh(f"cut -f1 small > hidden; {deadly} decode -j 4 hidden; {deadly} decode -j 1 large")
        self.sh(f"{deadly} decode -j 4 large; true", status=128 + signal.SIGSYS)
        self.same("failing clone3 EAGAIN failing clone EAGAIN ellig decode -j 4 large", "ellig decode large")

    def test_no_core_is_dumped(self):
        process = self.start("ulimit -c $(ulimit -H -c); exec ellig decode", bufsize=0)
        process.stdin.write(LINE.encode())
        process.stdout.readline()
        self.assertRegex(Path(f"/proc/{process.pid}/limits").read_text(), "Max core file size +0 +0")
        process.send_signal(signal.SIGABRT)
        self.assertFalse(os.WCOREDUMP(os.waitpid(process.pid, 0)[1]))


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
            self.sh(f"ulimit -s 64; ellig keygen -c {curve} -n 600 -j 32 | ellig decode -j 32 | wc -l | grep -x 600")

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
