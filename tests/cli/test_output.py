"""-o, pipes and signals: what is left when a run goes wrong."""

import signal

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
        self.refused("ellig decode in -o ''", "No such file")

    def test_pipes_and_devices_are_written_directly(self):
        self.assertEqual(
            self.sh("mkfifo pipe; cat pipe & ellig decode in -o pipe; wait; test -p pipe").encode(), self.expected
        )
        self.sh("ellig decode in -o /dev/stdout > log; ellig decode in -o /dev/fd/3 3>> log")
        self.assertEqual(self.read("log"), 2 * self.expected)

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
