"""Folders under --output-dir."""

import os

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

    def test_encode_decode_and_convert_mirror_folders_too(self):
        like_a_key = "A" * (43 - len("keys/"))
        self.sh(f"mkdir -p keys/deep; cp k.pub keys/deep/k; cp k.pub keys/{like_a_key}")
        self.sh("ellig encode keys --output-dir hidden; ellig decode hidden/keys --to pem --output-dir back", error="")
        self.sh("diff -r keys back/keys; ellig convert --to pem keys --output-dir same; diff -r keys same/keys")

    def test_links_and_special_files_are_failures(self):
        self.sh("ln -s ../k in/link; ln -s .. in/a/up; mkfifo in/pipe")
        self.refused(f"{self.seal} in --output-dir stopped", "in/a/up is a symbolic link")
        self.assertIn("any files after that one were skipped; --keep-going", self.errors)
        self.assertIn("in/a/b/x y", self.tree("stopped"))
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

    def test_a_mirror_keeps_modification_times_and_the_execute_bit(self):
        names = ("in/one", "in/a/-", "k.pub")
        for number, name in enumerate(names):
            os.utime(self.folder / name, ns=(0, 10**18 + number * 1234567890123))
        times = [(self.folder / name).stat().st_mtime_ns for name in names]
        for executable, modes in (("in/one", [0o700, 0o600]), ("in/a/-", [0o600, 0o700])):
            self.sh(f"chmod -x in/one in/a/-; chmod +x {executable}; {self.seal} in k.pub --output-dir sealed")
            self.sh("ellig open -k k sealed/* --output-dir out", error="")
            self.assertEqual([(self.folder / "out" / name).stat().st_mtime_ns for name in names], times)
            self.assertEqual([self.mode("out/in/one"), self.mode("out/in/a/-")], modes)

    def test_a_stray_file_does_not_stop_the_others_from_opening(self):
        self.sh(f"{self.seal} in --output-dir sealed; echo 'Notes, in plain text.' > sealed/in/a/README")
        self.write("sealed/in/.DS_Store", b"\0\0\0\1Bud1" + bytes(6000))
        self.refused("ellig open -k k sealed/in --output-dir out", "sealed/in/.DS_Store: does not open", status=1)
        self.assertIn("sealed/in/a/README", self.errors)
        self.sh("diff -r in out/in")
