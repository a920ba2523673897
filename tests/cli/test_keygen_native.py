"""keygen leaves matching key files, whichever system call fails."""

from harness import PROGRAM, Case, needs

RENAMES = "rename,renameat,renameat2"


@needs("strace")
class KeyFiles(Case):
    def replace_keys(self, calls, fault):
        """Gives the exit status, and whether the files are as they were."""
        self.sh("rm -f k*; ellig keygen -o k")
        before = {name: self.read(name) for name in self.files()}
        process = self.start(f"strace -o /dev/null -e inject={calls}:{fault} {PROGRAM[0]} keygen -o k --force")
        process.communicate()
        return process.returncode, {name: self.read(name) for name in self.files()} == before

    def assert_no_public_key_lacks_its_secret(self):
        secrets = self.sh("for f in k k.old; do test ! -e $f || ellig pubkey $f --to pem; done")
        self.assertNotEqual(secrets, "")
        for name in set(self.files()) & {"k.pub", "k.pub.old"}:
            self.assertIn(self.read(name).decode(), secrets)
        self.sh("test ! -e k.pub || ellig pubkey k --to pem | cmp - k.pub")
        self.sh("test ! -e k.hidden || ellig decode k.hidden | cmp - <(ellig pubkey k)")

    def test_an_error_at_any_step_puts_the_old_files_back(self):
        for calls, steps in ((RENAMES, 3), ("linkat", 3), ("fsync", 6)):
            for step in range(1, steps + 1):
                self.assertEqual(self.replace_keys(calls, f"error=EIO:when={step}"), (3, True), (calls, step))

    def test_neither_a_kill_nor_a_lasting_error_parts_a_public_key_from_its_secret(self):
        for calls in (RENAMES, "linkat", "unlinkat"):
            for step in (1, 2, 3):
                self.assertNotEqual(self.replace_keys(calls, f"signal=KILL:when={step}")[0], 0)
                self.assert_no_public_key_lacks_its_secret()
        self.assertEqual(self.replace_keys("linkat,renameat", "error=EIO"), (3, False))
        self.assert_no_public_key_lacks_its_secret()

    def test_an_old_secret_that_cannot_be_removed_is_reported(self):
        self.sh("ellig keygen -o k")
        old = self.read("k")
        strace = "strace -o /dev/null -e inject=unlinkat:error=EIO"
        self.sh(f"{strace} {PROGRAM[0]} keygen -q -o k --force", error="remains beside it as k.old\n")
        self.assertEqual(self.read("k.old"), old)
