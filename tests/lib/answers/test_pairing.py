"""The pairing, and each BLS verdict, against a plain Tate pairing."""

from random import Random

import tate
from library import Case, ask, question

GROUPS = ("bn254-g1", "bn254-g2")


def multiples(curve, *scalars):
    """Of the base point."""
    asked = [question("pubkey", curve, (scalar % tate.R).to_bytes(32, "big")) for scalar in scalars]
    return [bytes.fromhex(point) for point in ask(asked)]


def product(*pairs):
    return question("pairing_product", "bn254-g1", b"".join(first + second for first, second in pairs))


class Pairing(Case):
    def setUp(self):
        self.a, self.b = (Random(seed).randrange(tate.R) for seed in (1, 2))
        self.p, self.ap, self.abp = multiples("bn254-g1", 1, self.a, self.a * self.b)
        self.q, self.bq, self.abq = multiples("bn254-g2", 1, self.b, self.a * self.b)

    def test_the_tate_pairing_is_a_pairing(self):
        base = tate.product((self.p, self.q))
        self.assertNotEqual(base, tate.ONE)
        self.assertEqual(tate.power(base, tate.R), tate.ONE)
        self.assertEqual(tate.product((self.ap, self.bq)), tate.power(base, self.a * self.b))

    def test_ours_is_bilinear_and_not_degenerate(self):
        p, q, minus = self.p, self.q, tate.negated
        (sum_p,), (sum_q,) = multiples("bn254-g1", 1 + self.a), multiples("bn254-g2", 1 + self.b)
        self.expect(
            [
                (product((self.ap, self.bq), (minus(self.abp), q)), "one"),
                (product((self.ap, self.bq), (p, minus(self.abq))), "one"),
                (product((p, q), (self.ap, q), (minus(sum_p), q)), "one"),
                (product((p, q), (p, self.bq), (p, minus(sum_q))), "one"),
                (product((p, q)), "other"),
                (product((self.ap, self.bq), (self.abp, q)), "other"),
                (product((self.ap, self.bq), (minus(sum_p), q)), "other"),
            ]
        )

    def test_each_verdict_is_the_tate_pairing_s(self):
        for curve, other in (GROUPS, GROUPS[::-1]):
            base, key, stranger = multiples(curve, 1, self.a, self.b)
            messages = [b"", b"message"]
            hashes = [bytes.fromhex(h) for h in ask([question("hash", other, m, tag="tag") for m in messages])]
            secret = self.a.to_bytes(32, "big")
            signed = ask([question("sign", curve, m, secret=secret, tag="tag") for m in messages])
            first, second = map(bytes.fromhex, signed)

            cases = []
            for signer, signature, index in (
                (key, first, 0),
                (key, second, 1),
                (key, second, 0),
                (stranger, first, 0),
                (key, tate.negated(first), 0),
                (tate.negated(key), tate.negated(first), 0),
                (base, hashes[1], 1),
            ):
                pairs = [(signer, hashes[index]), (tate.negated(base), signature)]
                good = tate.product(*(sorted(pair, key=len) for pair in pairs)) == tate.ONE
                asked = question("verify", curve, signer, signature, messages[index], tag="tag")
                cases.append((asked, "ok" if good else "bad_signature"))
            self.assertEqual([verdict for _, verdict in cases].count("ok"), 4)
            self.expect(cases)
