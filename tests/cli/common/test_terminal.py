"""What a person at a terminal sees."""

import os
import signal
import termios

from harness import Case, needs, wait_until

HIDDEN = "ab" * 32


class AtATerminal(Case):
    def test_binary_is_never_written(self):
        for arguments in ("--to raw", "--to der", "--to raw -o /dev/tty"):
            self.assertIn(
                "never written to a terminal", self.on_terminal(f"ellig decode {HIDDEN} {arguments}").finish(2)
            )

    def test_waiting_for_input_says_so(self):
        terminal = self.on_terminal("ellig decode")
        terminal.wait_for("end with Ctrl-D")
        terminal.type(HIDDEN + "\n")
        terminal.wait_for(self.sh(f"ellig decode {HIDDEN}").strip())
        terminal.type("\x04")
        terminal.finish()

    def test_an_unusual_curve_is_pointed_out(self):
        self.assertIn("decode with -c gls254", self.on_terminal("ellig keygen -c gls254 -o k").finish())
        self.assertIn("decode with -c gls254", self.on_terminal("ellig encode k.pub").finish())
        self.assertNotIn("decode with", self.on_terminal("ellig keygen; ellig encode -q k.pub").finish())
        self.sh("ellig encode k.pub", error="")

    def test_long_work_shows_its_progress(self):
        terminal = self.on_terminal("exec ellig keygen -n 1000000000 -j 1 > /dev/null")
        terminal.wait_for("] 0%, ")
        terminal.type("\x03")
        terminal.finish(-signal.SIGINT)

    def test_the_bar_is_cleared_and_can_be_turned_off(self):
        slowly = "{ head -c 300k /dev/zero; sleep 1.2; echo end; }"  # the pause begins only once ellig is reading
        self.assertRegex(
            self.on_terminal(f"{slowly} | ellig hash-to-curve > loud").finish(),
            r"^(\r\x1b\[K0 MiB)+\r\x1b\[K$",
        )
        self.assertEqual(self.on_terminal(f"{slowly} | ellig hash-to-curve -q > quiet").finish(), "")
        self.assertEqual(self.on_terminal("ellig keygen -n 10 > /dev/null").finish(), "")


@needs("openssl")
class Passphrase(Case):
    def setUp(self):
        super().setUp()
        self.sh("ellig keygen -o k; openssl pkcs8 -topk8 -in k -out locked -passout pass:sesame")

    def test_is_asked_for_once_and_not_shown(self):
        terminal = self.on_terminal("ellig pubkey locked locked")
        terminal.wait_for("Passphrase")
        terminal.type("sesame\n")
        screen = terminal.finish()
        self.assertEqual((screen.count(self.sh("ellig pubkey k").strip()), screen.count("Passphrase")), (2, 1))
        self.assertNotIn("sesame", screen)

    def test_the_echo_stays_off_after_a_suspension(self):
        terminal = self.on_terminal("exec ellig pubkey locked")
        terminal.wait_for("Passphrase")
        terminal.process.send_signal(signal.SIGSTOP)
        os.waitpid(terminal.process.pid, os.WUNTRACED)
        modes = termios.tcgetattr(terminal.descriptor)
        modes[3] |= termios.ECHO  # as a shell does
        termios.tcsetattr(terminal.descriptor, termios.TCSANOW, modes)
        terminal.process.send_signal(signal.SIGCONT)
        wait_until(lambda: not termios.tcgetattr(terminal.descriptor)[3] & termios.ECHO)
        terminal.type("sesame\n")
        self.assertNotIn("sesame", terminal.finish())

    def test_a_new_one_is_typed_twice(self):
        for second, status in (("sesamy", 2), ("sesame", 0)):
            self.assertNotIn("new", self.files())
            terminal = self.on_terminal("ellig keygen -o new --passphrase")
            terminal.wait_for("new key: ")
            terminal.type("sesame\n")
            terminal.wait_for("again: ")
            terminal.type(second + "\n")
            self.assertNotIn("sesam", terminal.finish(status))
        self.same("openssl pkey -in new -passin pass:sesame -pubout", "cat new.pub")

    def test_a_new_one_may_come_from_a_file(self):
        self.sh("echo sesame > words; ellig keygen -c ed25519 -o new --passphrase --passphrase-file words")
        self.same("ellig pubkey new --to pem --passphrase-file words", "cat new.pub")
        self.assertRegex(self.sh("openssl asn1parse -in new"), r"PBKDF2(?s:.*):0F4240(?s:.*)hmacWithSHA256")
        self.refused("ellig keygen -o none --passphrase --passphrase-file <(echo)", "empty")
        self.refused("ellig keygen -o none -n 1 --passphrase --passphrase-file words", "leave out -n")
        self.refused("ellig keygen --passphrase --passphrase-file words", "give -o")
        self.refused("ellig keygen -o none --passphrase-file words", "requires --passphrase")

    def test_an_interrupt_turns_the_echo_back_on(self):
        terminal = self.on_terminal("exec ellig pubkey locked")
        terminal.wait_for("Passphrase")
        self.assertFalse(termios.tcgetattr(terminal.descriptor)[3] & termios.ECHO)
        terminal.type("\x03")
        terminal.finish(-signal.SIGINT)
        self.assertTrue(termios.tcgetattr(terminal.descriptor)[3] & termios.ECHO)
