"""encapsulate and decapsulate, and the other commands on ML-KEM and X-Wing."""

from harness import FIXTURES, Case

# Of a key, a hidden key, a ciphertext and a hidden ciphertext.
SIZES = {"mlkem768": (1184, 1184, 1088, 1536), "mlkem1024": (1568, 1568, 1568, 1920), "xwing": (1216, 1248, 1120, 1600)}


class Kem(Case):
    def each_suite(self):
        for suite in SIZES:
            self.sh(f"rm -f k*; ellig keygen -c {suite} -o k")
            yield suite

    def test_every_route_gives_one_secret(self):
        for suite in self.each_suite():
            for source in (
                "k.pub",
                f"-c {suite} --hidden-key k.hidden",
                f"-c {suite} $(ellig pubkey k)",
                "--plain k.pub",
            ):
                self.sh(f"ellig encapsulate {source} -o line --force", error="")
                self.same("ellig decapsulate -k k line", "cut -f 2 line")
                self.same("cut -f 1 line | ellig decapsulate -k k", "cut -f 2 line")
                self.same("tr '\\t' ' ' < line | ellig decapsulate -k k", "cut -f 2 line")
            self.assertEqual(self.mode("line"), 0o600)
            self.sh(f"ellig encode -c {suite} --ciphertext line > hidden")
            self.same(f"ellig decode -c {suite} --ciphertext hidden", "cut -f 1 line")
            self.same("xxd -r -p hidden | ellig decapsulate -k k --from raw", "cut -f 2 line")
            self.same("cut -f 1 line | xxd -r -p | ellig decapsulate -k k --from raw --plain", "cut -f 2 line")
            self.same("cat line hidden | ellig decapsulate -k k", "cut -f 2 line line")
            self.same(f"ellig encode k.pub | ellig decode -c {suite} --to pem", "cat k.pub")
            sizes = self.sh("ellig pubkey k; cat k.hidden; cut -f 1 line; cat hidden").split()
            self.assertEqual(tuple(len(digits) // 2 for digits in sizes), SIZES[suite])

    def test_many_records_keep_their_order_on_many_threads(self):
        for suite in SIZES:
            self.sh(f"ellig keygen -c {suite} -n 700 -j 3 > keys; ellig encapsulate -j 3 --to base64 keys > lines")
            self.same("cut -f 1 lines | paste keys - | ellig decapsulate --pairs -j 3 --to base64", "cut -f 2 lines")
            self.same(f"cut -f 1 keys | ellig decode -c {suite} -j 3", "cut -f 3 keys | ellig pubkey -j 3")
            self.assertEqual(len(set(self.read("lines").split())), 1400)

    def test_a_wrong_key_gives_another_secret_and_no_error(self):
        for suite in self.each_suite():
            self.sh("ellig encapsulate k.pub > line")
            other = self.sh(f"ellig keygen -c {suite} | ellig decapsulate -k - line", error="")
            self.assertRegex(other, "^[0-9a-f]{64}\n$")
            self.assertNotIn(other, self.read("line").decode())

    def test_other_names(self):
        for alias, suite in (("ML-KEM-768", "mlkem768"), ("ml-kem-1024", "mlkem1024"), ("X-Wing", "xwing")):
            self.assertIn(f"ellig-secret:{suite}:", self.sh(f"ellig keygen -c {alias}"))

    def test_mix_ups_are_named(self):
        for suite in self.each_suite():
            self.sh("ellig pubkey k > key; ellig encapsulate k.pub > line; ellig encapsulate --plain k.pub > plain")
            plain_key = "1216 bytes, not 1248" if suite == "xwing" else "a plain public key"
            for command, cause in (
                ("encode k.hidden", "hidden key"),
                ("encapsulate k.hidden", "give --hidden-key"),
                ("seal -r k.hidden k", "give --hidden-key"),
                ("decode key", plain_key),
                ("encapsulate --hidden-key key", plain_key),
                ("encode plain", "ciphertext"),
                ("encapsulate line", "bytes, not"),
                ("decode line", "bytes, not"),
                ("decapsulate -k k k.pub", "public key"),
                ("encode --ciphertext key", "public key" if suite == "mlkem1024" else "bytes, not"),
                ("encode --ciphertext line", "bytes, not"),
                ("decapsulate -k k <(cut -c 3- line)", "bytes, not"),
                ("encapsulate k.pub --to raw", "hex or base64"),
            ):
                self.refused(f"ellig {command} -c {suite}", cause)
                self.assertNotIn(self.sh("cut -f 2 line").strip(), self.errors)
            self.refused("ellig encapsulate key", f"the size on {suite}")
        self.refused("ellig keygen -c mlkem1024 | cut -f 1 | ellig encode -c mlkem1024", "modulus check")
        self.refused(f"ellig encode -c mlkem768 {'ff' * 1184}", "modulus check")
        self.refused(f"ellig seal -c mlkem768 -r {'00' * 1184} k", "too many zeros")

    def test_each_command_that_does_not_apply_names_one_that_does(self):
        self.sh("ellig keygen -o curve; ellig seal -r curve.pub curve > sealed")
        for suite in self.each_suite():
            for command in (
                "sign -k k -m a",
                "verify -p k.pub -s k.hidden -m a",
                "derive -k k k.pub",
                "derive --pairs <(ellig convert --secret --to line k)",
                f"hash-to-curve -c {suite} -m a",
                f"encode --signature -c {suite} k.hidden",
                f"decode --signature -c {suite} k.hidden",
                "seal -r curve.pub --sign-with k k",
                "open -k curve --signer k.pub sealed",
            ):
                self.refused(f"ellig {command}", "use 'ellig encapsulate'")
            for option in ("--bare", "--uncompressed", "--to xy", "--to ssh"):
                self.refused(f"ellig decode -c {suite} {option} k.hidden", f"{suite} has no")
        for command in ("encapsulate curve.pub", "decapsulate -k curve k.hidden", "encode --ciphertext k.hidden"):
            self.refused(f"ellig {command}", "use 'ellig derive'")

    def test_a_curve_beside_a_post_quantum_key_is_warned_of_even_when_quiet(self):
        self.sh("ellig keygen -o curve; ellig keygen -c xwing -o k; ellig keygen -c mlkem768 -o other")
        self.sh("ellig seal -q -r k.pub -r curve.pub k -o sealed", error="quantum computer")
        self.sh("ellig seal -r k.pub -r other.pub k -o sealed", error="")

    def test_a_shared_secret_is_never_quoted_or_left_readable(self):
        self.sh("ellig keygen -c xwing -o k; umask 022; ellig encapsulate k.pub > line", error="")
        self.assertEqual(self.mode("line"), 0o600)
        self.refused('ellig sign -k "$(cat line)" -m a', "ellig: ")
        self.assertNotIn(self.sh("cut -f 2 line").strip(), self.errors)

    def test_released_strings_still_give_their_secret(self):
        for suite in SIZES:
            self.sh(f"cp {FIXTURES}/{suite}/* .")
            self.same(f"ellig decode -c {suite} key.hidden --to pem", "cat key.pub")
            self.same("ellig decapsulate -k key encapsulated.txt", "cut -f 2 encapsulated.txt")
