"""The program against packaging/known-answers.json, which is installed for other implementations to test against."""

import json
from pathlib import Path

from harness import ALL_CURVES, Case

SUITES = json.loads((Path(__file__).parents[3] / "packaging/known-answers.json").read_text())["suites"]


class KnownAnswers(Case):
    def check_each(self, kind, check):
        cases = [(name, case) for name, suite in SUITES.items() for case in suite.get(kind, [])]
        self.assertTrue(cases)
        for name, case in cases:
            self.write("key", f"ellig-secret:{name}:{SUITES[name]['secret']}\n")
            with self.subTest(suite=name, case=case.get("comment")):
                check(name, case)

    def test_every_suite_has_its_key_pair(self):
        self.assertEqual(set(SUITES), {*ALL_CURVES, "mlkem768", "mlkem1024", "xwing"})
        for name, suite in SUITES.items():
            self.assertEqual(self.sh("ellig pubkey", f"ellig-secret:{name}:{suite['secret']}"), suite["public"] + "\n")

    def test_hidden_keys_decode(self):
        def check(name, case):
            self.assertEqual(self.sh(f"ellig decode -c {name}", case["hidden"]), case["public"] + "\n")

        self.check_each("hidden_keys", check)

    def test_hidden_signatures_decode_and_verify(self):
        def check(name, case):
            self.assertEqual(self.sh(f"ellig decode -c {name} --signature", case["hidden"]), case["signature"] + "\n")
            verify = f"ellig verify -c {name} -p {SUITES[name]['public']} --hidden -s {case['hidden']}"
            self.sh(verify, bytes.fromhex(case["message"]), status=0 if case["valid"] else 1)

        self.check_each("hidden_signatures", check)

    def test_hidden_ciphertexts_decode_and_decapsulate(self):
        def check(name, case):
            self.assertEqual(self.sh(f"ellig decode -c {name} --ciphertext", case["hidden"]), case["ciphertext"] + "\n")
            self.assertEqual(self.sh("ellig decapsulate -k key", case["hidden"]), case["shared"] + "\n")

        self.check_each("hidden_ciphertexts", check)

    def test_sealed_files_open_or_fail(self):
        def check(name, case):
            options = "-k key"
            if "passphrase" in case:
                self.write("passphrase", bytes.fromhex(case["passphrase"]))
                options = "--passphrase --passphrase-file passphrase"
            if "signer" in case:
                options += f" -c {name} --signer {case['signer']}"
            status = 1 if case["data"] is None else 0
            data = self.sh(f"ellig open {options}", bytes.fromhex(case["file"]), status)
            if status == 0:
                self.assertEqual(data.encode().hex(), case["data"])

        self.check_each("sealed_files", check)
