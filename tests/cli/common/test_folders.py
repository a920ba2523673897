"""Folders under --output-dir."""

from harness import Case


class Folders(Case):
    def setUp(self):
        super().setUp()
        self.sh("ellig keygen -o k; mkdir -p in/a/b in/empty; echo 1 > in/one; echo 2 > in/a/-; echo 3 > 'in/a/b/x y'")
        self.seal = "ellig seal -r k.pub"

    def tree(self, name):
        return sorted(str(path.relative_to(self.folder / name)) for path in (self.folder / name).rglob("*"))

    def test_a_folder_is_mirrored_under_its_own_name(self):
        for number, operand in enumerate(("in", "in/", "./in//", "in/a/..", "$PWD/in", "in/.")):
            self.sh(f"{self.seal} {operand} k.pub --output-dir sealed{number}", error="")
            self.sh(f"ellig open -k k -j 3 sealed{number}/* --output-dir out{number}", error="")
            self.sh(f"diff -r in out{number}/in; cmp k.pub out{number}/k.pub")
        self.assertEqual((self.mode("out0/in/a"), self.mode("out0/in/one")), (0o700, 0o600))
        self.sh("cd in; ellig seal -r ../k.pub . --output-dir ../here")
        self.assertEqual(self.tree("here/in"), self.tree("in"))

    def test_so_it_is_by_the_other_commands(self):
        like_a_key = "A" * (43 - len("keys/"))
        self.sh(f"mkdir -p keys/deep; cp k.pub keys/deep/k; cp k.pub keys/{like_a_key}")
        self.sh("ellig encode keys --output-dir hidden; ellig decode hidden/keys --to pem --output-dir back", error="")
        self.sh("diff -r keys back/keys; ellig convert --to pem keys --output-dir same; diff -r keys same/keys")

    def test_links_and_special_files_are_failures(self):
        self.sh("ln -s ../k in/link; ln -s .. in/a/up; mkfifo in/pipe")
        self.refused(f"{self.seal} in --output-dir stopped", "in/a/up is a symbolic link")
        self.assertNotIn("in/one", self.tree("stopped"))
        self.refused(f"{self.seal} in --keep-going --output-dir out", "in/pipe is a special file")
        self.assertEqual(self.errors.count("\n"), 3)
        self.assertEqual(set(self.tree("in")) - set(self.tree("out/in")), {"link", "a/up", "pipe"})
        self.sh(f"ln -s in/a/b named; {self.seal} named --output-dir out; test -f 'out/named/x y'")

    def test_overlaps_and_clashes_are_refused_before_anything_is_written(self):
        self.sh("mkdir -p other/in out/in/deep via; ln -s in/a alias; ln -s ../in/one via/k.pub")
        before = self.tree(".")
        for arguments, cause in (
            ("in --output-dir in/new/deeper", "inside the input in"),
            ("in --output-dir in", "inside the input in"),
            ("in --output-dir alias/new", "inside the input in"),
            (". --output-dir new", "inside the input ."),
            ("in --output-dir .", "where results would go"),
            ("in out/in/deep --output-dir out", "where results would go"),
            ("in k.pub --output-dir via", "inside the input in"),
            ("in other/in --output-dir new", "would both be written"),
        ):
            self.refused(f"{self.seal} {arguments}", cause)
            self.assertEqual(self.tree("."), before)

    def test_nothing_is_written_through_a_link_in_the_output_folder(self):
        for link, target in (
            ("in", "safe"),
            ("in/a", "safe"),
            ("in/a/b", "safe"),
            ("in/one", "safe/f"),
            ("in/one", "safe/new"),
        ):
            self.sh(
                f"rm -rf out safe; mkdir -p safe $(dirname out/{link}); echo x > safe/f; ln -s $PWD/{target} out/{link}"
            )
            self.refused(f"{self.seal} in --keep-going --force --output-dir out", "not followed")
            self.assertEqual((self.tree("safe"), self.read("safe/f")), (["f"], b"x\n"))

    def test_a_secret_key_in_the_way_is_guarded_at_any_depth(self):
        self.sh("mkdir -p out/in/a; cp k out/in/a/-")
        self.refused(f"{self.seal} in --output-dir out", "holds a secret key")
        self.assertEqual(self.read("out/in/a/-"), self.read("k"))

    def test_the_cost_of_a_passphrase_is_told_at_the_start(self):
        self.sh("echo words > words; ln -s x in/0; touch in/4 in/5 in/6")
        for command in ("seal", "open"):
            self.refused(
                f"ellig {command} --passphrase --passphrase-file words in --output-dir out -j 1", "pays only once"
            )
            self.assertRegex(self.errors, "^ellig: a passphrase costs .* 7 seconds")
