"""Sealing many files at once, replacing files that exist, and inputs or settings that go wrong."""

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

    def test_a_file_that_fails_does_not_lose_the_others(self):
        self.sh("ellig seal -r a.pub --output-dir sealed data b.pub; echo junk > sealed/c")
        for jobs in (1, 3):
            self.sh(
                f"ellig open -k a -j {jobs} --output-dir o{jobs} sealed/*", status=1, error="sealed/c: does not open"
            )
            self.assertEqual(self.sh(f"ls -A o{jobs}"), "b.pub\ndata\n")
        self.sh("ellig seal -r a.pub --keep-going --output-dir some missing data", status=2, error="missing")
        self.assertEqual(self.sh("ls -A some"), "data\n")


class Replacing(WithKeys):
    def test_only_open_may_replace_a_secret_key(self):
        self.refused("ellig seal -r a.pub -o b data", "--force")
        self.sh("ellig seal -r a.pub c | ellig open -k a -o b; cmp b c; ellig pubkey b.old --to pem | cmp - b.pub")

    def test_a_file_that_shrinks_while_it_is_sealed_gives_nothing_that_opens(self):
        for options in ("", "--sign-with c"):
            self.sh(
                f"truncate -s 8M data; ellig seal -r a.pub {options} data |"
                " { head -c 1; truncate -s 6M data; cat; } > sealed",
                status=3,
                error="data: ",
            )
            self.sh("ellig open -k a --check sealed", status=1)


class Configuration(WithKeys):
    def test_long_files_work_if_openssl_is_set_to_fips_only(self):
        self.write("fips.cnf", "openssl_conf = a\n[a]\nalg_section = b\n[b]\ndefault_properties = fips=yes\n")
        self.write("big", some_data(5 << 20))
        self.sh("OPENSSL_CONF=fips.cnf ellig seal -r a.pub --sign-with b -o sealed big")
        for setting in ("", "OPENSSL_CONF=fips.cnf"):
            self.sh(f"{setting} ellig open -k a --signer b.pub sealed | cmp - big")
