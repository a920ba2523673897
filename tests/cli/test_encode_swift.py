"""ElligatorSwift's sampler weighs its two families itself, and no audit would see it weigh them wrongly."""

import math

from harness import Case

P = 2**256 - 2**32 - 977
ROOT = pow(P - 3, (P + 1) // 4, P)
COUNT = 12000


def candidates(hidden):
    u, t = int(hidden[:64], 16), int(hidden[64:], 16)
    x = (u**3 + 7 - t * t) * pow(2 * t, -1, P)
    y = (x + t) * pow(ROOT * u, -1, P)
    ratio, half = x * pow(y, -1, P), (P + 1) // 2
    return [(u + 4 * y * y) % P, (-ratio - u) * half % P, (ratio - u) * half % P]


class Swift(Case):
    def test_each_candidate_gives_the_key_as_often_as_in_random_strings(self):
        key = self.sh("ellig keygen -c secp256k1 | cut -f2").strip()
        self.write("keys", f"{key}\n" * COUNT)
        chosen = [
            candidates(line).index(int(key[2:], 16)) for line in self.sh("ellig encode -qc secp256k1 keys").split()
        ]
        self.assertEqual(len(chosen), COUNT)
        for index, share in enumerate([1 / 2, 1 / 4, 1 / 4]):
            deviation = math.sqrt(COUNT * share * (1 - share))
            self.assertLess(abs(chosen.count(index) - COUNT * share), 6 * deviation)
