"""-j: the same results, in the same order."""

import random

from harness import PATIENCE, Case, needs

LINES = [random.Random(i).randbytes(64).hex() + "\n" for i in range(9000)]


class Threads(Case):
    def setUp(self):
        super().setUp()
        self.environment["ELLIG_CURVE"] = "gls254"
        self.write("hidden", "".join(LINES))

    def test_the_order_is_kept(self):
        self.sh("ellig decode -j 1 hidden > keys")
        self.sh("ellig decode -j 5 hidden | cmp - keys; cat hidden | ellig decode -j 64 | cmp - keys")
        self.sh("ellig encode -j 3 keys | ellig decode -j 3 | cmp - keys")

    def test_threads_draw_their_own_randomness(self):
        self.sh(
            "ellig keygen -n 2500 -j 32 -o k; ellig pubkey -j 32 k | cmp - k.pub; ellig decode k.hidden | cmp - k.pub"
        )
        self.assertEqual(len(set(self.read("k").splitlines())), 2500)

    def test_three_inputs_stay_in_step(self):
        self.sh("ellig keygen -o k; seq 1500 > m; ellig sign -k k -j 32 --lines m | sed '700s/^/# x\\n/' > s")
        self.write("keys", self.read("k.pub") * 1500)
        verdicts = self.sh("sed 1234s/^/x/ m | ellig verify -j 32 -p keys -s s --lines", status=1).split()
        self.assertEqual(verdicts, ["ok"] * 1233 + ["bad"] + ["ok"] * 266)

    def test_a_kem_gives_both_sides_the_same_secrets(self):
        self.sh("ellig keygen -c xwing -o k")
        self.write("keys", self.read("k.hidden") * 1500)
        self.sh("umask 077; ellig encapsulate -c xwing --hidden-key -j 32 keys > sent")
        self.same("cut -f 1 sent | ellig decapsulate -c xwing -k k -j 32", "cut -f 2 sent")

    def test_folders_and_large_files_are_sealed_and_opened(self):
        self.sh("ellig keygen -o k; mkdir plain; split -l 500 hidden plain/")
        self.sh("ellig seal -r k.pub -j 4 plain --output-dir sealed; ellig open -k k -j 4 sealed --output-dir opened")
        self.sh("diff -r plain opened/sealed/plain")
        self.sh("ellig seal -r k.pub -j 4 hidden | ellig open -k k -j 4 | cmp - hidden")

    def test_the_self_test_checks_all_suites_at_once(self):
        self.assertEqual({line.split()[-1] for line in self.sh("ellig info --self-test").splitlines()}, {"ok"})

    def test_a_run_stops_at_the_first_bad_record(self):
        self.write("damaged", "".join([*LINES[:6000], "x\n", *LINES[:2500], "y\n"]))
        expected = self.sh("head -6000 hidden | ellig decode")
        self.assertEqual(self.sh("ellig decode -j 4 damaged", status=2), expected)
        self.assertRegex(self.errors, "^ellig: damaged:6001: .*\n$")

    def test_a_failed_run_does_not_wait_for_more_input(self):
        process = self.start("ellig decode -j 4 > /dev/null", bufsize=0)
        process.stdin.write("".join([*LINES[:3000], "x\n"]).encode())
        self.assertEqual(process.wait(PATIENCE), 2)

    @needs("parallel")
    def test_the_recipe_for_several_machines(self):
        self.same(
            "parallel --will-cite --pipepart -a hidden --block 300k --keep-order ellig decode -j 1",
            "ellig decode hidden",
        )
