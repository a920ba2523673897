"""seal, open and audit at full size, within their memory."""

import json
import sys

from harness import Case, needs

# measured FILE COMMAND... runs the command and writes its peak memory, in MiB, to FILE.
MEASURE = """
import resource, subprocess, sys
status = subprocess.call(sys.argv[2:])
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss >> 10, file=open(sys.argv[1], "w"))
sys.exit(status)
"""


class FullSize(Case):
    def setUp(self):
        super().setUp()
        self.add_command("measured", [sys.executable, "-Sc", MEASURE])

    @needs("openssl")
    def test_five_gibibytes_round_trip(self):
        # A key stream, so that no chunk can stand in for another.
        stream = f"head -c 5G /dev/zero | openssl enc -aes-128-ctr -K {'0' * 32} -iv {'0' * 32}"
        self.sh(
            f"ellig keygen -o key; {stream} | measured sealing ellig seal -j 1000 -r key.pub"
            f" | measured opening ellig open -j 1000 -k key | cmp - <({stream})"
        )
        self.assertLess(int(self.read("sealing")), 64)
        self.assertLess(int(self.read("opening")), 64)

    def test_many_files_on_many_threads(self):
        self.sh("ellig keygen -o key; mkdir in; head -c 5M /dev/urandom | tee in/{1..40} > /dev/null")
        self.sh("measured sealing ellig seal -j 1000 -r key.pub --sign-with key --to base64 --output-dir sealed in/*")
        self.sh("measured opening ellig open -j 1000 -k key --signer key.pub --output-dir out sealed/*; diff -r in out")
        self.assertLess(int(self.read("sealing")), 64)
        self.assertLess(int(self.read("opening")), 64)

    def test_passphrases_take_turns(self):
        self.sh("echo sesame | tee words a b c d > /dev/null")
        options = "-j 4 --passphrase --passphrase-file words --output-dir"
        self.sh(
            f"measured sealing ellig seal {options} sealed a b c d; measured opening ellig open {options} out sealed/*"
        )
        self.assertEqual(len({self.read(f"sealed/{name}")[32:64] for name in "abcd"}), 4)
        self.assertLess(int(self.read("sealing")), 64 + 256)
        self.assertLess(int(self.read("opening")), 64 + 256)

    def test_an_audit_past_its_memory_limit_says_what_the_repeat_tests_covered(self):
        command = f"head -c {64 * 9_000_000} /dev/urandom | measured peak ellig audit -c gls254 --from raw -j 1000"
        self.assertIn("the repeat tests covered only the first 8000000 strings", self.sh(command))
        self.assertLess(int(self.read("peak")), 512)

    def test_a_million_keys_pass_the_audit(self):
        report = json.loads(self.sh("ellig keygen -n 1000000 | ellig audit --json"))
        self.assertEqual((report["strings"], report["result"], report["skipped"]), (1000000, "pass", []))
