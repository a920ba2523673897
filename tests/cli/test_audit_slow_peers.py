"""audit on another implementation's hidden keys. ELLIG_PEERS names the program that runs Monocypher."""

import json
import random

from harness import PEERS, Case, needs_peers


@needs_peers
class Monocypher(Case):
    def answers(self, operation, questions):
        lines = self.sh(f"'{PEERS}' answer {operation}", "\n".join(questions)).splitlines()
        return [line.split()[0] for line in lines if line != "invalid"]

    def audit(self, strings, status):
        return json.loads(self.sh("ellig audit --json", "\n".join(strings), status))

    def test_its_key_pairs_pass(self):
        seeds = (random.Random(i).randbytes(32).hex() for i in range(10000))
        report = self.audit(self.answers("monocypher-key-pair", seeds), 0)
        self.assertEqual((report["strings"], report["result"], report["skipped"]), (10000, "pass", []))

    def test_ordinary_keys_under_a_fixed_tweak_fail(self):
        keys = self.sh("ellig keygen -n 400 | cut -f 2").split()
        report = self.audit(self.answers("monocypher-rev", (f"{key} 00" for key in keys)), 1)
        failed = {test["id"] for test in report["tests"] if test["result"] == "fail"}
        self.assertLessEqual({"constant-padding", "no-low-order-point", "fixed-sign-after"}, failed)
