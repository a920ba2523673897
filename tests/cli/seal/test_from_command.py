"""seal --from-command, and the rule that a pipe does not replace a file."""

import re

from sealing import WithKeys, some_data

SEAL = "ellig seal -r a.pub"


class FromCommand(WithKeys):
    def test_the_output_of_a_command_that_succeeds_replaces_the_file(self):
        self.write("data", some_data(700_000))
        for options in ("", "--sign-with b", "--to base64", "--pad-to 1M"):
            self.sh(f"{SEAL} {options} -o backup --from-command -- cat data; ellig open -k a backup | cmp - data")
        self.assertEqual(self.sh(f"{SEAL} -o backup --from-command -- true; ellig open -k a backup"), "")

    def test_a_command_that_fails_leaves_the_old_file_and_no_stream_that_opens(self):
        self.sh(f"{SEAL} -o backup data")
        before = self.read("backup")
        for script, error in (
            ("exit 2", "sh exited with status 2"),
            ("head -c 65534 /dev/zero; exit 1", "status 1"),
            ("head -c 1M /dev/zero; exec >&-; sleep 0.2; exit 7", "status 7"),
            ("head -c 1M /dev/zero; kill -9 $$", "sh was killed by signal 9"),
        ):
            for options in ("--force", "--sign-with b --pad-to 2M"):
                command = f"--from-command -- sh -c '{script}'"
                self.refused(f"{SEAL} {options} -o backup {command}", error, status=3)
                self.sh(f"{SEAL} {options} {command} > stream", status=3)
                self.sh("ellig open -k a --check stream", status=1)
        self.refused(f"{SEAL} -o backup --from-command -- absent", "cannot run 'absent': No such file", status=3)
        self.assertEqual(self.read("backup"), before)

    def test_the_status_is_seen_even_if_the_caller_ignores_children(self):
        self.sh(f"env --ignore-signal=CHLD {SEAL} -o one --from-command -- true")
        self.sh(f"env --ignore-signal=CHLD {SEAL} -o two --from-command -- false", status=3, error="status 1")

    def test_its_words_reach_the_command_as_they_are(self):
        words = "--help -o -- '' '[a,b]' 'x=' '$HOME *' ellig-secret:curve25519:00 backup -"
        self.sh(f"{SEAL} -o backup data; {SEAL} -o backup --from-command -- printf '%s|' {words}")
        self.same("ellig open -k a backup", f"printf '%s|' {words}")

    def test_the_command_may_read_standard_input_and_the_file_that_is_replaced(self):
        self.sh(f"{SEAL} -o backup --from-command -- cat - <(echo there) < data")
        self.sh("ellig seal -r b.pub -o backup --from-command -- ellig open -k a backup")
        self.assertEqual(self.sh("ellig open -k b backup"), "hi\nthere\n")

    def test_the_command_inherits_none_of_our_descriptors_signals_or_limits(self):
        def state(text):
            # The C library ignores its two internal signals in every command that it spawns.
            return re.sub(r"(SigIgn:\s*)(\w+)", lambda found: found[1] + hex(int(found[2], 16) & ~(3 << 31)), text)

        show = "sh -c 'ls /proc/self/fd; grep ^Sig[BI] /proc/self/status; cat /proc/self/limits; umask'"
        for setting in ("ulimit -S -c $(ulimit -H -c)", "trap '' PIPE XFSZ"):
            self.sh(f"{setting}; ellig seal -r <(cat a.pub) --sign-with /dev/fd/7 -o out --from-command -- {show} 7< b")
            self.assertEqual(state(self.sh("ellig open -k a out")), state(self.sh(f"{setting}; {show}")))

    def test_the_command_is_stopped_if_sealing_fails(self):
        command = "sh -c 'echo $$ > pid; head -c 1M /dev/zero; exec sleep 1000'"
        self.sh(f"{SEAL} -o /dev/full --from-command -- {command}", status=3, error="No space left")
        self.sh("kill -0 $(cat pid)", status=1)
        self.refused(f"{SEAL} --pad-to 1K --from-command -- yes", "the output of yes does not fit")

    def test_the_command_does_not_run_if_the_arguments_are_refused(self):
        for arguments, error in (
            ("--from-command", "a command after --"),
            ("--from-command --", "a command after --"),
            ("--from-command touch ran", "a command after --"),
            ("data --from-command -- touch ran", "takes no file"),
            ("--output-dir out --from-command -- touch ran", "excludes"),
            ("-o b --from-command -- touch ran", "secret key"),
        ):
            self.refused(f"{SEAL} {arguments}", error)
        self.assertNotIn("ran", self.files())


class Streams(WithKeys):
    def test_a_pipe_or_a_device_does_not_replace_a_file_that_has_contents(self):
        self.sh(f"{SEAL} -o backup data; mkfifo silent")
        before = self.read("backup")
        for arguments in ("< <(echo new)", "<(echo new)", "< /dev/null", "/dev/zero", "<> silent"):
            self.refused(f"{SEAL} -o backup {arguments}", "--from-command")
            self.assertIn("--force", self.errors)
        self.assertEqual(self.read("backup"), before)
        self.assertEqual(self.sh(f"echo new | {SEAL} --force -o backup; ellig open -k a backup"), "new\n")

    def test_nothing_else_is_refused(self):
        self.sh(f": > empty; echo hi | {SEAL} -o empty; true | {SEAL} -o new; {SEAL} -o new < data")
        self.sh(f"echo hi | {SEAL} >> new; echo hi | {SEAL} -o /dev/null")
