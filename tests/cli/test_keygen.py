"""keygen: its lines and its files."""

from harness import CURVES, Case


class Keygen(Case):
    def test_the_columns_of_a_line_agree(self):
        for curve in CURVES:
            with self.subTest(curve):
                lines = self.sh(f"umask 077; ellig keygen -c {curve} -n 40 | tee keys", error="").splitlines()
                hidden = 128 if curve == "gls254" else 64
                self.assertRegex(
                    lines[0], rf"^[0-9a-f]{{{hidden}}}\t[0-9a-f]{{64}}\tellig-secret:{curve}:[0-9a-f]{{64}}$"
                )
                self.assertEqual(len(set(lines)), 40)
                self.same("ellig decode keys", "cut -f2 keys")
                self.same("ellig pubkey keys", "cut -f2 keys")
                self.same("cut -f3 keys | ellig pubkey", "cut -f2 keys")
                self.same(f"ellig encode keys | ellig decode -c {curve}", "cut -f2 keys")

    def test_the_size_of_the_hidden_key_can_be_chosen(self):
        self.same("ellig keygen -n 9 --size 64 | tee keys | ellig decode --size 64", "cut -f2 keys")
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

    def test_warns_when_others_can_read_the_secrets(self):
        self.sh("umask 022; ellig keygen > open", error="others can read")
        self.sh("umask 022; ellig keygen -q > open; umask 077; ellig keygen > closed", error="")
