"""Memory does not grow with the input."""

import resource

from harness import CURVES, Case


class Streams(Case):
    def tearDown(self):
        self.assertLess(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, 64 << 10)

    def test_a_million_keys_come_back_on_each_curve(self):
        for curve in CURVES:
            self.sh(f"ellig keygen -c {curve} -n 1000000 -o k --force | ellig decode -c {curve} > decoded")
            self.sh(f"cmp decoded k.pub; ellig encode -c {curve} k.pub | ellig decode -c {curve} | cmp - k.pub")
            self.assertEqual(self.sh("wc -l < k.pub"), "1000000\n")

    def test_many_threads_share_the_same_memory(self):
        self.sh("ellig keygen -o k; seq 100000 > m; ellig sign -j 1000 -k k --hidden --lines m > s")
        self.sh("ellig verify -j 1000 -q -p k.pub -s s --hidden --lines m")
        self.sh("ellig keygen -j 1000 -n 100000 | ellig encode -j 1000 | ellig decode -j 1000 --to xy > /dev/null")

    def test_so_they_do_with_the_longest_keys(self):
        self.sh("ellig keygen -c bn254-g2 -j 1000 -n 40000 -o k > /dev/null")

    def test_so_they_do_when_signatures_are_verified_together(self):
        for curve, count in ("ed25519", 100000), ("secp256k1", 100000), ("bn254-g1", 34000):
            # Two signers take turns, so that no terms are merged.
            self.sh(f"seq {count // 2} > m; paste -d '\\n' m m > messages")
            for name in "ab":
                self.sh(f"ellig keygen -c {curve} -o {name} --force; ellig sign -k {name} --lines m > {name}.sig")
                self.sh(f"ellig pubkey {name} | awk '{{ for (i = 0; i < {count // 2}; ++i) print }}' > {name}.keys")
            self.sh("paste -d '\\n' a.sig b.sig > s; paste -d '\\n' a.keys b.keys > p")
            self.sh(f"ellig verify -j 1000 -q -c {curve} -p p -s s --lines messages")

    def test_signing_five_gibibytes(self):
        self.sh("ellig keygen -c ed25519 -o k; head -c 5G /dev/zero | ellig sign -k k --prehash > s")
        self.assertEqual(self.sh("truncate -s 5G zeros; ellig verify -p k.pub -s s --prehash zeros"), "ok\n")
