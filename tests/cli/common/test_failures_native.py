"""Failures of system calls. These need the program to run on the real kernel, with no sanitizer."""

import os
import signal

from harness import NO_TMPFILE, Case, needs, wait_until

LINE = "ab" * 64 + "\n"
NO_NAMELESS_FILES = f"{NO_TMPFILE} failing renameat2 EINVAL"
# Preloaded, it makes new files readable by all and ignores changes of mode, as FAT does.
NO_MODES = """
long syscall(long number, ...);
int openat(int folder, const char* path, int flags) { return syscall(SYS_openat, folder, path, flags, 0644); }
int openat64(int folder, const char* path, int flags) { return openat(folder, path, flags); }
int fchmod(int file, int mode) { return 0; }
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
            self.refused(f"{{ echo precious > k; echo sesame; }} > words & {keygen}", "k exists; use --force")
            self.assertEqual((self.files(), self.read("k")), (["in", "k", "old", "words"], b"precious\n"))
            self.sh("rm k")

    @needs("cc")
    def test_a_file_system_without_modes_gets_a_warning(self):
        self.sh("cc -shared -fPIC -include sys/syscall.h -x c - -o no_modes.so", stdin=NO_MODES)
        self.sh("umask 0; LD_PRELOAD=./no_modes.so ellig keygen -o k", error="k: this file system cannot keep")
        self.sh("umask 0; LD_PRELOAD=./no_modes.so ellig keygen > keys", error="standard output: this file system")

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
        process.send_signal(signal.SIGABRT)
        self.assertFalse(os.WCOREDUMP(os.waitpid(process.pid, 0)[1]))

    def test_a_small_address_space_gives_success_or_status_3(self):
        self.sh("ellig keygen -c xwing -o k; mkdir many; for n in $(seq 40); do echo $n > many/$n; done")
        seal = "ellig seal -j 12 -r k.pub --output-dir out many"
        for limit in range(20_000, 80_000, 2500):
            process = self.start(f"ulimit -v {limit}; {seal}")
            process.communicate()
            self.assertIn(process.returncode, (0, 3, 127), limit)  # with 127, the program could not be loaded
        for limit in (100_000, 200_000, 300_000):
            self.sh(f"ulimit -v {limit}; {seal}")
