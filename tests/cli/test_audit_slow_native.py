"""audit at full size, within its memory."""

import json

from harness import Case


class FullSize(Case):
    def test_an_audit_past_its_memory_limit_says_what_the_repeat_tests_covered(self):
        command = f"head -c {64 * 9_000_000} /dev/urandom | measured peak ellig audit -c gls254 --from raw -j 1000"
        self.assertIn("the repeat tests covered only the first 8000000 strings", self.sh(command))
        self.assertLess(int(self.read("peak")), 512)

    def test_a_million_keys_pass_the_audit(self):
        report = json.loads(self.sh("ellig keygen -n 1000000 | ellig audit --json"))
        self.assertEqual((report["strings"], report["result"], report["skipped"]), (1000000, "pass", []))
