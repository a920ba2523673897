"""keygen: its lines and its files."""

import signal

from harness import CURVES, Case


class Keygen(Case):
    def test_the_columns_of_a_line_agree(self):
        for curve in CURVES:
            with self.subTest(curve):
                lines = self.sh(f"ellig keygen -c {curve} -n 40 | tee keys", error="").splitlines()
                self.assertRegex(lines[0], rf"^[0-9a-f]{{128}}\t[0-9a-f]{{64}}\tellig-secret:{curve}:[0-9a-f]{{64}}$")
                self.assertEqual(len(set(lines)), 40)
                self.same("ellig decode keys", "cut -f2 keys")
                self.same("ellig pubkey keys", "cut -f2 keys")
                self.same("cut -f3 keys | ellig pubkey", "cut -f2 keys")
                self.same(f"ellig encode keys | ellig decode -c {curve}", "cut -f2 keys")

    def test_the_size_of_the_hidden_key_can_be_chosen(self):
        self.same("ellig keygen -n 9 --size 32 | tee keys | ellig decode --size 32", "cut -f2 keys")
        self.refused("ellig keygen --size 48", "--size must be 32 or 64")
        self.refused("ellig keygen --size 32 -c gls254", "--size must be 64")

    def test_of_two_runs_at_once_one_wins_every_file(self):
        self.sh(
            "for i in $(seq 60); do ellig keygen --force -o k & ellig keygen --force -o k & wait; "
            "ellig pubkey k --to pem | cmp - k.pub; ellig decode k.hidden --to pem | cmp - k.pub; done"
        )

    def test_files_hold_pem(self):
        for curve in CURVES:
            self.assertEqual(
                self.sh(f"umask 022; ellig keygen -c {curve} -o k --force").encode(), self.read("k.hidden")
            )
            self.assertEqual([self.mode(name) for name in self.files()], [0o600, 0o644, 0o644])
            self.same("ellig pubkey k --to pem", "cat k.pub")
            self.same(f"ellig decode -c {curve} k.hidden --to pem", "cat k.pub")

    def test_files_hold_lines_when_there_is_a_count(self):
        self.same("ellig keygen -n 700 -o k --to base64", "cat k.hidden")
        self.assertEqual(self.read("k").count(b"ellig-secret:curve25519:"), 700)
        self.same("ellig pubkey k --to base64", "cat k.pub")
        self.same("ellig decode k.hidden --to base64", "cat k.pub")
        self.assertEqual(self.sh("ellig keygen -n 0"), "")

    def test_no_file_is_replaced_without_force(self):
        for name in ("k", "k.pub", "k.hidden"):
            self.write(name, "precious")
            self.refused("ellig keygen -o k", f"{name} exists; use --force")
            self.assertEqual((self.files(), self.read(name)), ([name], b"precious"))
            self.sh(f"rm {name}")

    def test_a_replaced_secret_does_not_inherit_a_loose_mode(self):
        self.sh("touch k; chmod 666 k; umask 0; ellig keygen -o k --force")
        self.assertEqual(self.mode("k"), 0o600)

    def test_the_secret_is_not_overwritten_through_a_link(self):
        self.refused("ln -s k k.pub; ellig keygen -o k --force", "same file")
        self.refused("ellig keygen -o /dev/fd/3 --force 3> log", "not a regular file")
        self.refused("mkfifo pipe; ellig keygen -o pipe --force", "not a regular file")

    def test_default_keys_pass_the_audit_when_they_are_hidden_again(self):
        for curve in ("curve25519", "ed25519", "curve1174"):
            hide_and_audit = f"cut -f 2 | ellig encode -c {curve} | ellig audit -c {curve}"
            self.sh(f"ellig keygen -c {curve} -n 3000 | {hide_and_audit}")
            self.sh(f"ellig keygen -c {curve} -n 3000 --size 32 | {hide_and_audit}", status=1)

    def test_a_file_of_printed_secrets_gets_mode_0600(self):
        self.sh("umask 022; ellig keygen -o k > hidden; ellig keygen -c xwing -o pq; ellig keygen > keys", error="")
        self.sh("umask 022; ellig derive -k k k.pub > derived; ellig encapsulate pq.pub >> line", error="")
        self.sh("umask 022; cut -f 1 line | ellig decapsulate -k pq -o /dev/fd/3 3> shared", error="")
        self.assertEqual([self.mode(name) for name in ("keys", "derived", "line", "shared")], [0o600] * 4)
        self.assertEqual(self.mode("hidden"), 0o644)
        self.assertIn("ellig-secret:", self.on_terminal("ellig keygen").finish())

    def test_a_failure_to_print_puts_the_old_files_back(self):
        self.sh("ellig keygen -o k")
        before = {name: self.read(name) for name in self.files()}
        for command in ("-o k --force > /dev/full", "-o k --force >&-", "-o new > /dev/full"):
            self.refused(f"ellig keygen {command}", "standard output: ", status=3)
            self.assertEqual({name: self.read(name) for name in self.files()}, before)

    def test_a_signal_while_printing_puts_the_old_files_back(self):
        self.sh("ellig keygen -o k")
        before = {name: self.read(name) for name in self.files()}
        process = self.start("exec ellig keygen -n 2000 -o k --force")  # more than a pipe holds
        process.stdout.read(1)
        process.terminate()
        self.assertEqual(process.wait(), -signal.SIGTERM)
        self.assertEqual({name: self.read(name) for name in self.files()}, before)

    def test_a_reader_that_stops_early_leaves_the_new_files(self):
        self.same("ellig keygen -n 2000 -o k | head -1", "head -1 k.hidden")

    def test_a_new_passphrase_must_be_the_only_line_of_its_file(self):
        self.sh("ellig keygen -o k")
        self.write("words", "sesame\r\n\r\n \n")
        self.write("late", "sesame" + "\n" * 100_000 + "more")
        for command in (
            "keygen --passphrase --passphrase-file",
            "convert --secret --to pem k --new-passphrase-file",
            "seal k.pub --passphrase --passphrase-file",
        ):
            for name in ("k", "late"):
                self.refused(f"ellig {command} {name} -o new", f"{name} has more than one line")
            self.refused(f"ellig {command} /dev/zero -o new", "at most 1 MiB")
        self.assertNotIn("new", self.files())
        self.sh("ellig keygen --passphrase --passphrase-file words -o locked")
        self.same("ellig pubkey locked --passphrase-file late --to pem", "cat locked.pub")
        self.same(
            "ellig seal k --passphrase --passphrase-file words | ellig open --passphrase --passphrase-file late",
            "cat k",
        )

    def test_a_passphrase_that_nothing_uses_is_refused_before_any_key_is_written(self):
        self.sh("echo sesame > words; ellig keygen -o k")
        for output in ("", "-o new"):
            self.refused(f"ellig keygen --passphrase-file words {output}", "--passphrase")
            self.refused(f"ellig convert --secret --to pem --passphrase-file words k {output}", "--new-passphrase-file")
        self.refused("ellig keygen --passphrase --passphrase-file words", "give -o")
        self.assertNotIn("new", self.files())
