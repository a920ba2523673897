"""No file gets another's contents, and no guard is skipped, on any file system and whatever fails."""

import os
import re
import signal
import unittest
from pathlib import Path

from harness import NO_TMPFILE, PROGRAM, Case, needs, wait_until

FILE_SYSTEMS = {
    "ext4": "",
    "FAT": f"{NO_TMPFILE} failing linkat EPERM",
    "NFS": f"{NO_TMPFILE} failing renameat2 EINVAL",
    "exFAT": f"{NO_TMPFILE} failing renameat2 EINVAL failing linkat EPERM",
}


class ManyFiles(Case):
    def setUp(self):
        super().setUp()
        (self.folder / "in").mkdir()
        for n in range(400):
            self.write(f"in/{n}", f"file {n}\n")
        self.sh("ellig keygen -o k; ellig seal -r k.pub --output-dir sealed in/*")

    def test_each_gets_its_own_contents(self):
        self.sh("cp -r sealed mixed; for n in $(seq 400 450); do echo junk > mixed/$((n * 7 % 400))x; done")
        for name, system in FILE_SYSTEMS.items():
            with self.subTest(name):
                self.sh(f"{system} ellig open -k k -j 7 --keep-going --output-dir {name} mixed/*", status=1)
                self.sh(f"diff -r in {name}; truncate -s 1 {name}/*0")
                self.sh(f"rm {name}/*[1-9]; {system} ellig open -k k -j 4 --output-dir {name} sealed/*")
                self.sh(f"diff -r in {name}")

    def test_a_signal_leaves_only_whole_files_under_their_own_names(self):
        interrupted = 0
        for turn, system in enumerate([*FILE_SYSTEMS.values()] * 10):
            out = self.folder / f"out{turn}"
            # With few descriptors, few files are committed at a time, so the signal comes in the middle of the run.
            process = self.start(f"ulimit -n 50; exec {system} ellig open -k k -j 7 --output-dir {out} sealed/*")
            wait_until((out / "1").exists)
            process.send_signal((signal.SIGINT, signal.SIGTERM, signal.SIGHUP)[turn % 3])
            interrupted += process.wait() < 0
            for path in out.iterdir():
                self.assertEqual(path.read_text(), f"file {path.name}\n")
        self.assertGreater(interrupted, 0)

    def test_few_descriptors_are_enough(self):
        for limit in (8, 12, 20):
            for system in ("", NO_TMPFILE):
                self.sh(
                    f"mkdir -p o; rm -f o/*[1-9]; {system} prlimit --nofile={limit} {PROGRAM[0]} "
                    "open -k k -j 12 --output-dir o sealed/*"
                )
                self.sh("diff -r in o")


class Guards(Case):
    def setUp(self):
        super().setUp()
        self.sh("ellig keygen -o victim")
        self.secret = self.read("victim")

    def test_a_path_that_the_kernel_refuses_is_refused(self):
        steps = "d/" * 25
        self.sh(f"mkdir ch; ln -s . ch/d; ln -s {steps}b ch/a; ln -s {steps}../victim ch/b")
        for command in ("hash-to-curve -m x", "hash-to-curve -m x --force", "keygen"):
            self.refused(f"ellig {command} -o ch/a", "ch/a: Too many levels")
        self.assertEqual(self.read("victim"), self.secret)

    @needs("strace")
    def test_only_absence_means_that_there_is_no_file(self):
        stats = "newfstatat,statx"
        for turn in range(1, 7):
            strace = f"strace -o /dev/null -P victim -e trace={stats} -e inject={stats}:error=EIO:when={turn}"
            self.sh(f"! {strace} {PROGRAM[0]} hash-to-curve -m x -o victim")
            self.assertEqual(self.read("victim"), self.secret)

    @unittest.skipUnless(os.geteuid() == 0, "needs to make a link of another user's")
    def test_a_link_in_a_shared_folder_is_followed_only_if_the_kernel_would(self):
        self.sh("mkdir -m 1777 tmp; ln -s ../new tmp/link; chown -h 12345 tmp/link")
        is_protected = Path("/proc/sys/fs/protected_symlinks").read_text() != "0\n"
        self.sh("ellig hash-to-curve -m x -o tmp/link", status=3 if is_protected else 0)
        self.assertEqual("new" in self.files(), not is_protected)

    @unittest.skipUnless(os.geteuid() == 0, "needs to make files of another user's")
    def test_a_replaced_file_keeps_its_owner_unless_a_stranger_could_have_planted_it(self):
        self.sh("mkdir -m 1777 tmp; touch plain tmp/planted; chown 12345:12346 victim* plain tmp/planted")
        self.sh("ellig keygen --force -o victim; ellig convert --secret --to pem --force -o victim victim")
        self.sh("ellig pubkey victim -o plain; ellig convert --secret --to pem victim -o tmp/planted")
        owners = self.sh("stat -c %u:%g victim victim.pub plain tmp/planted").split()
        self.assertEqual(owners, ["12345:12346"] * 3 + ["0:0"])

    def test_a_key_that_changes_while_it_is_converted_in_place_is_not_replaced(self):
        self.sh("ellig keygen -o other; mkfifo words")
        self.refused(
            "{ cp other victim; echo sesame; } > words & "
            "ellig convert --secret --to pem --new-passphrase-file words --force -o victim victim",
            "victim has changed since it was read",
        )
        self.assertEqual(self.read("victim"), self.read("other"))

    def test_a_key_that_appears_meanwhile_is_not_replaced(self):
        for before in (":", "echo old > late"):
            self.sh(f"rm -f late feed; mkfifo feed; {before}")
            self.refused("{ cp victim late; echo x; } > feed & ellig hash-to-curve feed -o late", "holds a secret key")
            self.assertEqual(self.read("late"), self.secret)

    def test_open_keeps_the_key_that_it_replaces(self):
        self.sh("ellig keygen -o k; echo hi | ellig seal -r k.pub > note; ellig seal -r k.pub victim > backup")
        self.sh("ellig open -k k backup -o victim; test ! -e victim.old", error="")
        for number, system in enumerate(FILE_SYSTEMS.values(), 1):
            kept = "victim.old" + (str(number) if number > 1 else "")
            self.sh(f"{system} ellig open -q -k k note -o victim", error=f"kept as {kept}\n")
            self.assertEqual((self.read("victim"), self.read(kept), self.mode(kept)), (b"hi\n", self.secret, 0o600))
            self.sh("ellig open -k k backup -o victim", error="")
        self.refused("ellig open -k k note -o /dev/fd/3 3<> victim", "holds a secret key")
        self.sh("mkdir d; cp victim d/note; ellig open -k k note --output-dir d; cmp victim d/note.old")
        before = self.files()
        self.sh("ellig open -k k note -o victim --force", error="")
        self.assertEqual((self.files(), self.read("victim")), (before, b"hi\n"))

    def test_a_file_that_grows_while_it_is_read_gets_a_warning(self):
        self.sh(
            "truncate -s 8M data; ellig seal -r victim.pub data | { head -c 1; truncate -s 9M data; cat; } | wc",
            error="data: its size changed from 8388608 to",
        )


@needs("strace")
class Syncing(Case):
    def setUp(self):
        super().setUp()
        self.sh("ellig keygen -o k; echo hi | ellig seal -r k.pub > note")

    def steps(self, arguments):
        """Returns a letter for each call: S for a sync, and N for one that gives a file its final name."""
        self.sh(f"strace -f -o log -e trace=fsync,syncfs,linkat,/^rename {PROGRAM[0]} {arguments}")
        calls = re.findall(r"(?m)^\d+ +(\w+)\((.*)", self.read("log").decode())
        return "".join(
            "S" if "sync" in call else "N" for call, rest in calls if call != "linkat" or ".ellig-" not in rest
        )

    def test_a_file_is_synced_before_it_gets_its_name_and_its_folder_afterwards(self):
        for _ in ("new", "replaced"):
            self.assertRegex(self.steps("open -k k note -o out"), "^SNS+$")

    def test_many_files_are_synced_together(self):
        self.sh("mkdir in; cd in; touch $(seq 300)")
        for _ in ("new", "replaced"):
            steps = self.steps("seal -r k.pub in --output-dir out")
            self.assertRegex(steps, "^(SN+S+)+$")
            self.assertEqual(steps.count("N"), 300)
            self.assertIn("N" * 10, steps)

    def test_a_failed_sync_of_a_mirror_replaces_nothing(self):
        strace = "strace -f -o /dev/null -e inject=fsync,syncfs:error=EIO"
        for count in (1, 30):
            self.sh(f"mkdir -p in out/in; for n in $(seq {count}); do cp note in/$n; echo old > out/in/$n; done")
            self.refused(f"{strace} {PROGRAM[0]} open -k k in --output-dir out", "Input/output error", status=3)
            self.assertEqual(self.sh("find out -type f -exec cat {} +"), "old\n" * count)

    def test_an_error_at_any_step_puts_the_old_file_back(self):
        self.sh("mkdir d")
        for old, faults in (
            ("k", ("fsync:when=1", "fsync:when=2", "renameat2:when=1", "linkat:when=1")),
            ("k.pub", ("fsync:when=1", "fsync:when=2", "/^rename:when=1", "linkat:when=2")),
        ):
            for fault in faults:
                strace = f"strace -o /dev/null -e inject={fault}:error=EIO"
                self.refused(f"cp {old} d/old; {strace} {PROGRAM[0]} open -k k note -o d/old", "Input/output", status=3)
                self.assertEqual((self.sh("ls -A d"), self.read("d/old")), ("old\n", self.read(old)), fault)

    def test_the_calls_for_a_deep_folder_grow_only_with_its_depth(self):
        depth = 200
        self.sh(f"p=in; for n in $(seq {depth}); do mkdir $p; echo $n > $p/f; p=$p/d; done")
        self.sh(f"strace -f -o log -e trace=openat,openat2,mkdirat {PROGRAM[0]} seal -r k.pub in --output-dir sealed")
        self.sh("ellig open -k k sealed/in --output-dir out; diff -r in out/in")
        if b"ENOSYS" in self.read("log"):
            self.skipTest("this kernel has no openat2")
        self.assertLess(self.read("log").count(b"\n"), 100 * depth)
