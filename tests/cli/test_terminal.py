"""What a person at a terminal sees."""

import signal
import termios

from harness import Case, needs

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
            r"^(\r\x1b\[K\[ *### *\] 0 MiB)+\r\x1b\[K$",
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

    def test_an_interrupt_turns_the_echo_back_on(self):
        terminal = self.on_terminal("exec ellig pubkey locked")
        terminal.wait_for("Passphrase")
        self.assertFalse(termios.tcgetattr(terminal.descriptor)[3] & termios.ECHO)
        terminal.type("\x03")
        terminal.finish(-signal.SIGINT)
        self.assertTrue(termios.tcgetattr(terminal.descriptor)[3] & termios.ECHO)
