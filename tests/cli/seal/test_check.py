"""open --check."""

from sealing import WithKeys, some_data


class Check(WithKeys):
    def setUp(self):
        super().setUp()
        self.write("long", some_data(1_000_000))
        self.sh(
            "mkdir -p in/deep; ellig seal -r a.pub -o in/one data; ellig seal -r a.pub -r b.pub -o in/deep/two long;"
            "ellig seal -r a.pub --sign-with c --to base64 -o in/signed long"
        )

    def test_every_file_gets_a_line_and_nothing_is_written(self):
        before = self.sh("find .")
        self.assertEqual(self.sh("ellig open -k a --check in"), "in/deep/two: ok\nin/one: ok\nin/signed: ok\n")
        self.assertEqual(self.sh("ellig open -k a --check < in/one", error=""), "-: ok\n")
        self.assertEqual(self.sh("find ."), before)

    def test_it_goes_on_after_each_kind_of_failure(self):
        self.sh("truncate -s -1 in/deep/two; cat in/one data > in/longer; : > in/empty; cp data $'in/new\\nline: ok'")
        for jobs in (1, 3):
            self.assertEqual(
                self.sh(f"ellig open -k a -j {jobs} --check in", status=1, error="in/deep/two: damaged"),
                "in/deep/two: FAILED\nin/empty: FAILED\nin/longer: FAILED\nin/new\\x0aline: ok: FAILED\n"
                "in/one: ok\nin/signed: ok\n",
            )
        self.assertEqual(self.sh("ellig open -k a --check absent in/one", status=2), "absent: FAILED\nin/one: ok\n")

    def test_a_damaged_file_does_not_fail_the_pipes_after_it(self):
        self.sh("head -c -1 in/deep/two > cut")
        output = self.sh("ellig open -k a -j 8 --check cut <(cat in/deep/two)", status=1)
        self.assertRegex(output, r"^cut: FAILED\n\S+: ok\n$")

    def test_the_signer_is_checked(self):
        output = self.sh("ellig open -k a --signer c.pub --check in/one in/signed", status=1, error="is not signed")
        self.assertEqual(output, "in/one: FAILED\nin/signed: ok\n")
        self.assertEqual(self.sh("ellig open -k a --signer b.pub --check in/signed", status=1), "in/signed: FAILED\n")

    def test_an_empty_folder_does_not_pass(self):
        self.refused("mkdir unmounted; ellig open -k a --check unmounted", "no file to check")

    def test_options_that_write_are_refused(self):
        for option in ("-o out", "--output-dir out", "--salvage"):
            self.refused(f"ellig open -k a --check {option} in/one", "excludes")
