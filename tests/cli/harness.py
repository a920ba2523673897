"""Runs the real program in a shell, in a scratch folder. ELLIG holds its path, perhaps after an emulator's."""

import os
import pty
import select
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

CURVES = ("curve25519", "ed25519", "curve1174", "gls254")  # those with 32-byte keys
BIG_ENDIAN_CURVES = ("secp256k1", "p256", "bn254-g1", "bn254-g2")
ALL_CURVES = CURVES + BIG_ENDIAN_CURVES
PROGRAM = shlex.split(os.environ["ELLIG"])
PATIENCE = 600  # seconds; only a hang should ever reach it
PEERS = os.environ.get("ELLIG_PEERS")  # the program that runs other implementations
FIXTURES = Path(__file__).resolve().parents[1] / "fixtures"
SHARED = Path(__file__).resolve().parents[3] / "shared"  # beside the project, and perhaps absent
# Runs the command that follows as if the file system could not make a file without a name.
NO_TMPFILE = f"failing 'openat:2&{os.O_TMPFILE & ~os.O_DIRECTORY}' EOPNOTSUPP"

needs_peers = unittest.skipUnless(PEERS, "needs ELLIG_PEERS")


def needs(*tools):
    return unittest.skipUnless(all(map(shutil.which, tools)), f"needs {', '.join(tools)}")


class Case(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="ellig.")
        self.addCleanup(scratch.cleanup)
        self.folder, self.bin = Path(scratch.name, "work"), Path(scratch.name, "bin")
        self.folder.mkdir()
        self.bin.mkdir()
        self.add_command("ellig", PROGRAM)
        for helper in ("failing", "measured"):
            self.add_command(helper, [sys.executable, "-S", str(Path(__file__).with_name(f"{helper}.py"))])
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith("ELLIG")}
        self.environment.update(PATH=f"{self.bin}:{os.environ['PATH']}", HOME=scratch.name, LC_ALL="C")
        # Otherwise the sanitizer lowers a limit, which a command that ellig starts would inherit.
        self.environment["ASAN_OPTIONS"] = "disable_coredump=0:" + os.environ.get("ASAN_OPTIONS", "")

    def add_command(self, name, words):
        (self.bin / name).write_text(f'#!/bin/sh\nexec {shlex.join(words)} "$@"\n')
        (self.bin / name).chmod(0o755)

    def write(self, name, data):
        (self.folder / name).write_bytes(data.encode() if isinstance(data, str) else data)

    def read(self, name):
        return (self.folder / name).read_bytes()

    def files(self):
        return sorted(path.name for path in self.folder.iterdir())

    def mode(self, name):
        return (self.folder / name).stat().st_mode & 0o777

    def start(self, script, **streams):
        """Starts bash with no controlling terminal, and kills it when the test ends."""
        streams = {name: subprocess.PIPE for name in ("stdin", "stdout", "stderr")} | streams
        command = ["bash", "-e", "-o", "pipefail", "-c", script]
        process = subprocess.Popen(command, cwd=self.folder, env=self.environment, start_new_session=True, **streams)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def sh(self, script, stdin=b"", status=0, error=None):
        """Gives standard output, and keeps standard error in `self.errors`. An `error` of "" demands silence."""
        process = self.start(script)
        output, errors = process.communicate(stdin.encode() if isinstance(stdin, str) else stdin, PATIENCE)
        self.errors = errors.decode(errors="replace")
        self.assertEqual(process.returncode, status, f"{script}\n{self.errors}")
        if error == "":
            self.assertEqual(self.errors, "", script)
        elif error is not None:
            self.assertIn(error, self.errors, script)
        return output.decode(errors="surrogateescape")

    def refused(self, script, error, stdin=b"", status=2):
        self.assertEqual(self.sh(script, stdin, status, error), "", script)

    def same(self, one, other):
        output = self.sh(one)
        self.assertNotEqual(output, "", one)
        self.assertEqual(output, self.sh(other), one)

    def on_terminal(self, script):
        near, far = pty.openpty()
        self.addCleanup(os.close, near)
        # Opening the terminal by name makes it the controlling one.
        process = self.start(f"exec <>{os.ttyname(far)}; {script}", stdin=far, stdout=far, stderr=far)
        os.close(far)
        return Terminal(near, process)


class Terminal:
    def __init__(self, descriptor, process):
        self.descriptor, self.process, self.screen = descriptor, process, ""

    def type(self, text):
        os.write(self.descriptor, text.encode())

    def watch(self, seconds=PATIENCE):
        """Whether more may come."""
        if not select.select([self.descriptor], [], [], seconds)[0]:
            return seconds != PATIENCE
        try:
            self.screen += os.read(self.descriptor, 65536).decode(errors="replace")
        except OSError:
            return False
        return True

    def wait_for(self, text):
        while text not in self.screen:
            assert self.watch(), f"{text!r} never came after {self.screen!r}"

    def finish(self, status=0):
        while self.watch():
            pass
        assert self.process.wait() == status, f"status {self.process.returncode} after {self.screen!r}"
        return self.screen


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
