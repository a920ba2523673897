"""Files sealed with a passphrase, and keys that are locked with one."""

from harness import needs
from sealing import WithKeys


class Passphrases(WithKeys):
    def test_a_passphrase_beside_a_key(self):
        self.write("words", " open sesame\n")
        self.write("windows", " open sesame\r\nsecond line\r\n".encode("utf-16"))
        self.write("trimmed", "open sesame")
        self.sh("ellig seal -r a.pub --passphrase --passphrase-file words -o sealed data")
        self.assertEqual(self.sh("ellig open --passphrase --passphrase-file windows sealed"), "hi\n")
        self.assertEqual(self.sh("ellig open -k a --passphrase sealed"), "hi\n")  # and nothing is asked
        self.does_not_open("--passphrase --passphrase-file trimmed sealed", "passphrase")

    def test_refusals(self):
        self.write("empty", "\n")
        self.refused("ellig seal --passphrase --passphrase-file empty data", "empty")
        for words in ("sésame".encode("latin-1"), "sesame".encode("utf-16-le"), "sesame".encode("utf-32"), b"a\rb\r"):
            self.write("words", words)
            for command in ("seal data", "keygen -o new"):
                self.refused(f"ellig {command} --passphrase --passphrase-file words", "could not be typed")
        self.refused("ellig seal --passphrase absent", "absent: No such file")
        self.refused("ellig seal --passphrase data", "--passphrase-file")
        self.refused("ellig seal data", "--passphrase")
        self.refused("ellig open data", "--passphrase")
        for unused in ("--passphrase-file", "--sign-with b --passphrase-file", "--sign-with b --key-passphrase-file"):
            self.refused(f"ellig seal -r a.pub {unused} data data", "has no use here")
        self.refused(
            "ellig seal --passphrase --passphrase-file data --sign-with b --key-passphrase-file data data", "no use"
        )
        self.refused("ellig seal --passphrase=sesame data", "--passphrase")
        self.assertNotIn("sesame", self.errors)

    def test_a_new_one_is_typed_twice_and_never_shown(self):
        for second, status in (("sesam", 2), ("sesame", 0)):
            terminal = self.on_terminal("ellig seal --passphrase -o sealed data")
            terminal.wait_for("assphrase")
            terminal.type("sesame\n")
            terminal.wait_for("again")
            terminal.type(second + "\n")
            self.assertNotIn("sesam", terminal.finish(status))
            self.assertEqual("sealed" in self.files(), status == 0)
        terminal = self.on_terminal("ellig open --passphrase sealed")
        terminal.wait_for("assphrase")
        terminal.type("sesame\n")
        self.assertIn("hi", terminal.finish())

    @needs("ssh-keygen")
    def test_a_locked_key_is_asked_for_only_after_the_others_have_failed(self):
        self.sh("for n in 1 2; do ssh-keygen -q -t ed25519 -a 1 -N words$n -f id$n; done")
        self.assertEqual(self.sh("ellig seal -r b.pub -r a.pub data | ellig open -k id1 -k a", error=""), "hi\n")
        self.sh("ellig seal -r id2.pub --output-dir sealed data a.pub b.pub; ellig seal -r id1.pub -o first data")
        terminal = self.on_terminal("ellig open -k id1 -k a -k id2 --output-dir opened sealed/*")
        for n in (1, 2):
            terminal.wait_for(f"id{n}")
            terminal.type(f"words{n}\n")
        self.assertEqual(terminal.finish().count("assphrase"), 2)
        self.assertEqual(self.read("opened/data"), b"hi\n")
        self.assertEqual(self.sh("echo words1 > w; ellig open -k id2 -k id1 --passphrase-file w first"), "hi\n")
        self.refused("ellig open -k id2 --passphrase-file w sealed/data", "id2:1: wrong passphrase")
