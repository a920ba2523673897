"""-o, pipes and signals: what is left when a run goes wrong."""

import os
import signal
import struct

from harness import Case

LINE = "ab" * 32 + "\n"


class Files(Case):
    def setUp(self):
        super().setUp()
        self.write("in", LINE)
        self.expected = self.sh("ellig decode in").encode()

    def test_bad_input_leaves_the_old_file(self):
        self.write("old", "precious")
        for name in ("old", "new"):
            self.sh(f"ellig decode -o {name}", stdin=LINE * 3000 + "nonsense", status=2)
        self.assertEqual((self.files(), self.read("old")), (["in", "old"], b"precious"))

    def test_links_are_followed_and_modes_kept(self):
        self.sh("mkdir d; touch d/old; chmod 640 d/old; ln -s d/old a; ln -s new d/b")
        self.sh("ellig decode in -o a; ellig decode in -o d/b; test -L a -a -L d/b")
        self.assertEqual(
            (self.read("d/old"), self.read("d/new"), self.mode("d/old")), (self.expected, self.expected, 0o640)
        )
        self.refused("ln -s loop loop; ellig decode in -o loop", "Too many levels")
        self.refused("ellig decode in -o absent/out", "absent/out: No such file")
        self.refused("ellig decode in -o d", "Is a directory")
        self.refused("ellig decode in -o ''", "-o is empty")

    def test_pipes_and_devices_are_written_directly(self):
        self.assertEqual(
            self.sh("mkfifo pipe; cat pipe & ellig decode in -o pipe; wait; test -p pipe").encode(), self.expected
        )
        self.sh("ellig decode in -o /dev/stdout > log; ellig decode in -o /dev/fd/3 3>> log")
        self.assertEqual(self.read("log"), 2 * self.expected)

    def test_a_descriptor_is_known_however_it_is_named(self):
        self.sh("ln -s /dev/stdout out; ln -s /dev/fd fds; echo before > log")
        self.sh("{ ellig decode in -o out; echo after; } >> log")
        self.assertEqual(self.read("log"), b"before\n" + self.expected + b"after\n")
        for name in ("/dev/fd/3", "fds/3", "/dev/./fd//3", "/proc/thread-self/fd/3"):
            self.sh(f"{{ ellig decode in -o {name}; echo tail >&3; }} 3> log")
            self.assertEqual(self.read("log"), self.expected + b"tail\n", name)

    def test_an_access_list_is_kept(self):
        # The owner and user 12345 may read and write; the group may do nothing, although the mode says 660.
        entries = ((1, 6, -1), (2, 6, 12345), (4, 0, -1), (16, 6, -1), (32, 0, -1))
        acl = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)
        self.sh("mkdir d; touch old d/plain")
        try:
            os.setxattr(self.folder / "old", "system.posix_acl_access", acl)
            os.setxattr(self.folder / "d", "system.posix_acl_default", acl)
        except OSError:
            self.skipTest("this file system has no access control lists")
        self.sh("ellig decode in -o old; ellig decode in -o d/plain")
        self.assertEqual(os.getxattr(self.folder / "old", "system.posix_acl_access"), acl)
        self.assertNotIn("system.posix_acl_access", os.listxattr(self.folder / "d/plain"))

    def test_no_secret_key_is_replaced_without_force(self):
        self.sh(
            "ellig keygen -o me; ellig keygen -o k; ellig keygen -n 2 > lines; ln -s k link; ellig sign -k me in > s"
        )
        self.write("wide", self.read("k").decode().encode("utf-16"))
        commands = ["decode in", "encode me.pub", "pubkey me", "sign -k me in", "verify -p me.pub -s s in"]
        commands += ["derive -k me me.pub", "hash-to-curve in", "audit me.hidden"]
        before = [self.read(name) for name in ("k", "lines", "wide")]
        for command, name in zip(commands, ("k", "lines", "wide", "link") * 2, strict=True):
            self.refused(f"ellig {command} -o {name}", f"{name} holds a secret key")
        self.assertEqual([self.read(name) for name in ("k", "lines", "wide")], before)
        for command in commands[:-1]:
            self.sh(f"cp me copy; ellig {command} -o copy --force; ellig {command} -o copy")
        self.sh("ellig decode in -o k.pub")
        self.refused("ellig sign -k me in -o me --force", "also an input")

    def test_a_descriptor_that_stands_at_a_secret_key_does_not_overwrite_it(self):
        self.refused("ellig keygen -o k > /dev/null; ellig decode in -o /dev/fd/3 3<> k", "holds a secret key")
        self.sh("ellig decode in -o /dev/fd/3 3>> k; { ellig keygen -q >&3; ellig decode in -o /dev/fd/3; } 3> log")

    def test_no_input_is_replaced(self):
        self.sh("ellig keygen -o k; ln k hard; ln -s in soft")
        secret = self.read("k")
        for command in (
            "decode in -o in",
            "decode in -o soft",
            "decode -o in < in",
            "decode in >> in",
            "sign -k k -m a -o hard",
        ):
            self.refused(f"ellig {command}", "the output is also an input")
        self.assertEqual((self.read("in"), self.read("k")), (LINE.encode(), secret))

    def test_a_full_disk(self):
        for command in ("decode in > /dev/full", "decode in -o /dev/full", "keygen > /dev/full", "--help > /dev/full"):
            self.refused(f"ellig {command}", "No space left on device", status=3)
        self.write("old", "precious")
        self.refused("ulimit -f 1; ellig decode -o old", "old: File too large", stdin=LINE * 100, status=3)
        self.refused("ulimit -f 1; ellig keygen -n 100 -o old --force", "File too large", status=3)
        self.assertEqual((self.files(), self.read("old")), (["in", "old"], b"precious"))

    def test_closed_descriptors(self):
        self.refused("ellig decode in >&-", "standard output: Bad file descriptor", status=3)
        self.refused("ellig decode -o out <&-", "standard input: Bad file descriptor", status=3)
        self.refused("ellig hash-to-curve /dev/stdin -o out <&-", "/dev/stdin: Bad file descriptor", status=3)
        # The lowest free numbers go to files of the program's own, which are not what the user meant.
        self.sh("ellig keygen -o k")
        for command in ("seal -r k.pub /dev/fd/3 -o out", "hash-to-curve /dev/fd/3", "sign -k - in -o /dev/fd/3"):
            self.refused(f"cat k | ellig {command} 3<&-", "/dev/fd/3: ", status=2 if "seal" in command else 3)
        self.sh("ellig decode --keep-going -o out 2>&-", stdin="nonsense", status=2)
        self.assertEqual(self.read("out"), b"-\n")

    def test_a_signal_leaves_nothing(self):
        self.write("old", "precious")
        for death in (signal.SIGINT, signal.SIGTERM, signal.SIGKILL):
            process = self.start("exec ellig decode -c gls254 -j 1 -o old")
            process.stdin.write(LINE.encode() * 10_000)  # more than a pipe and a batch hold, so some has been written
            process.stdin.flush()
            process.send_signal(death)
            self.assertEqual(process.wait(), -death)
            self.assertEqual((self.files(), self.read("old")), (["in", "old"], b"precious"))


class Directories(Case):
    def setUp(self):
        super().setUp()
        self.sh("mkdir keys; for i in $(seq 9); do ellig keygen -n $i --size 64 | cut -f2 > keys/$i; done")

    def test_each_input_gets_a_file_of_its_name(self):
        for jobs in (1, 4, 32):
            self.sh(f"ellig encode -j {jobs} --output-dir a/{jobs} keys/*", error="")
            self.sh(f"ellig decode -j {jobs} --output-dir b/{jobs} a/{jobs}/*; diff -r keys b/{jobs}")

    def test_a_failure_stops_at_the_same_file_on_any_number_of_threads(self):
        self.sh("echo nonsense >> keys/3")
        for jobs in (1, 4):
            self.sh(f"ellig encode -j {jobs} --output-dir out{jobs} keys/*", status=2, error="keys/3:4: ")
            self.assertEqual(self.sh(f"ls -A out{jobs}").split(), ["1", "2"])
        self.sh("ellig encode --keep-going --output-dir all absent keys/*", status=2, error="absent: No such file")
        self.assertEqual(self.sh("ls -A all; tail -1 all/3").split(), [*"123456789", "-"])

    def test_each_output_follows_the_rules_of_o(self):
        self.refused("mkdir more; cp keys/5 more; ellig encode --output-dir out keys/* more/5", "would both be written")
        self.refused("ellig encode --output-dir out", "standard input has none")
        self.refused("ellig encode --output-dir out -o x keys/1", "--output-dir excludes --output")
        self.assertEqual(self.files(), ["keys", "more"])
        self.refused("ellig encode --output-dir keys keys/1", "also an input")
        self.refused("ellig keygen > more/1; ellig encode --output-dir more keys/1", "holds a secret key")


class Pipes(Case):
    def test_a_closed_pipe_ends_the_run_quietly(self):
        self.sh("ellig keygen -n 100000000 | head -1", status=128 + signal.SIGPIPE, error="")
        self.sh("trap '' PIPE; ellig keygen -n 100000000 | head -1", status=3, error="")

    def test_works_as_a_coprocess(self):
        self.sh("ellig keygen -o k")
        for command in ("decode", "sign -k k --lines", "decode --keep-going --to base64"):
            process = self.start(f"ellig {command}", bufsize=0)
            for piece in (LINE, LINE + LINE[:9], LINE[9:]):
                process.stdin.write(piece.encode())
                self.assertGreater(len(process.stdout.readline()), 44)
            self.assertEqual((process.communicate(), process.returncode), ((b"", b""), 0))

    def test_a_coprocess_answers_a_bad_line_too(self):
        process = self.start("ellig encode --keep-going", bufsize=0)
        process.stdin.write(b"nonsense\n")
        self.assertEqual(process.stdout.readline(), b"-\n")
