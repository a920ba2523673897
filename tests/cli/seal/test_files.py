"""Sealing many files at once, and replacing files that exist."""

from sealing import WithKeys, some_data


class Folders(WithKeys):
    def test_each_file_has_its_own_output_and_capsules(self):
        (self.folder / "in").mkdir()
        for n in range(40):
            self.write(f"in/{n}", some_data(n % 4 * 100_000))
        self.sh("ellig seal -r <(cat a.pub) -r b.pub --sign-with <(cat c) -j 3 --output-dir new/sealed in/*")
        pieces = [self.read(f"new/sealed/{n}")[at : at + 32] for n in range(40) for at in range(0, 224, 32)]
        self.assertEqual(len(set(pieces)), len(pieces))
        self.sh("ellig open -k <(cat a) --signer c.pub -j 3 --output-dir opened new/sealed/*; diff -r in opened")
        self.assertEqual(self.mode("opened/7"), 0o600)

    def test_what_would_be_lost_is_refused(self):
        self.sh("mkdir other; echo other > other/data; echo x > other/b")
        self.refused("ellig seal -r a.pub --output-dir out a.pub data other/data", "data")
        self.refused("ellig seal -r a.pub data other/data", "--output-dir")
        self.refused("ellig seal -r a.pub other", "give --output-dir")
        self.refused("ellig seal -r a.pub -o x --output-dir out data", "--output-dir")
        self.assertNotIn("out", self.files())
        before = self.read("b"), self.read("data")
        self.refused("ellig seal -r a.pub --output-dir . data", "data")
        self.refused("ellig seal -r a.pub --output-dir . other/b", "secret key")
        self.assertEqual((self.read("b"), self.read("data")), before)

    def test_a_failure_stops_the_run_unless_it_keeps_going(self):
        self.sh("ellig seal -r a.pub --output-dir sealed data b.pub; echo junk > sealed/c")
        for jobs in (1, 3):
            self.sh(
                f"ellig open -k a -j {jobs} --output-dir o{jobs} sealed/*", status=1, error="sealed/c: does not open"
            )
            self.assertEqual(self.sh(f"ls -A o{jobs}"), "b.pub\n")
        self.sh("ellig open -k a --keep-going --output-dir all sealed/*", status=1, error="sealed/c: does not open")
        self.assertEqual(self.sh("ls -A all"), "b.pub\ndata\n")
        self.sh("ellig seal -r a.pub --keep-going --output-dir some missing data", status=2, error="missing")
        self.assertEqual(self.sh("ls -A some"), "data\n")


class Replacing(WithKeys):
    def test_an_empty_pipe_does_not_replace_a_file(self):
        self.sh("ellig seal -r a.pub -o backup data")
        before = self.read("backup")
        for options in ("", "--sign-with c", "--to base64"):
            self.sh(f"ellig open -k c backup | ellig seal -r b.pub {options} -o backup", status=2, error="--force")
        self.sh("ellig seal -r b.pub -o backup <(true)", status=2, error="--force")
        self.assertEqual(self.read("backup"), before)
        self.sh(": > empty; : > spare; true | ellig seal -r a.pub -o spare; true | ellig seal -r a.pub -o new")
        self.sh("ellig seal -r a.pub -o new empty; true | ellig seal -r b.pub --force -o backup")
        self.assertEqual(self.sh("ellig open -k b backup"), "")

    def test_only_open_may_replace_a_secret_key(self):
        self.refused("ellig seal -r a.pub -o b data", "--force")
        self.sh("ellig seal -r a.pub c | ellig open -k a -o b; cmp b c; ellig pubkey b.old --to pem | cmp - b.pub")

    def test_a_missing_cipher_is_explained(self):
        self.write("fips.cnf", "openssl_conf = a\n[a]\nalg_section = b\n[b]\ndefault_properties = fips=yes\n")
        self.sh("head -c 5M /dev/zero > big; ellig seal -r a.pub -o sealed big")
        self.refused("OPENSSL_CONF=fips.cnf ellig seal -r a.pub -o new big", "FIPS", status=3)
        self.refused("OPENSSL_CONF=fips.cnf ellig open -k a -o new sealed", "FIPS", status=3)
