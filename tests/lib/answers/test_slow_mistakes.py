"""Encoders for the Weierstrass curves that make each known mistake, built on the model in ../shared.

Each round-trips, and the audit must name its mistake. An honest encoder of the same make must pass.
"""

import importlib
import itertools
import sys
from random import Random

from library import SHARED, Case, ask, question


class Mistakes(Case):
    def setUp(self):
        if not (SHARED / "model").is_dir():
            self.skipTest("../shared is not there")
        sys.path.insert(0, str(SHARED / "model"))
        self.model = importlib.import_module("weierstrass_model")
        self.curves = self.model.CURVES.values()
        self.rng = Random(1)

    def keys(self, curve, count):
        secrets = [self.model.new_secret(curve, self.rng) for _ in range(count)]
        return [
            curve.from_bytes(bytes.fromhex(key)) for key in ask([question("pubkey", curve.name, s) for s in secrets])
        ]

    def targets(self, curve, count):
        """A key plus its T is a uniform point of the curve, which is far cheaper to draw as such."""
        numbers = (self.rng.getrandbits(800) for _ in itertools.count())
        points = (curve.lift(self.model.low_element(curve, n), n >> 799) for n in numbers)
        return list(itertools.islice(filter(None, points), count))

    def slots(self, curve, point, first):
        if curve is not self.model.SECP256K1:
            return [*curve.preimages(curve.add(point, curve.neg(curve.map(first)))), None, None, None, None][:4]
        found = (curve.unswift(point[0], first, slot) for slot in range(8))
        return [t and (t if t.sign() == point[1].sign() else -t) for t in found]

    def element(self, curve):
        return self.model.low_element(curve, self.rng.getrandbits(800))

    def hide(self, curve, point, choose=None, first=None):
        """The two elements, or nothing if `first` is given and leads nowhere."""
        while True:
            t1 = first or self.element(curve)
            if t2 := (choose or self.rng.choice)(self.slots(curve, point, t1)):
                return t1, t2
            if first:
                return None

    def in_size(self, number, modulus, size):
        """Plus a uniform one of the multiples that fit."""
        return (number + modulus * self.rng.randrange((256**size - 1 - number) // modulus + 1)).to_bytes(size, "big")

    def as_integer(self, curve, t1, t2):
        if curve is self.model.SECP256K1:
            return self.one_by_one(curve, t1, t2)
        digits = t2.digits() + t1.digits()
        number = sum(digit * curve.p**place for place, digit in enumerate(digits))
        return self.in_size(number, curve.p ** len(digits), 32 * len(digits))

    def one_by_one(self, curve, t1, t2):
        return b"".join(self.in_size(digit, curve.p, 32) for digit in t1.digits() + t2.digits())

    def audit(self, curve, strings):
        self.assertLessEqual(len(strings), 5000)
        return ask([question("audit", curve.name, b"".join(strings), size=len(strings[0]))])[0].split()

    def audit_encoder(self, curve, points, **choices):
        pairs = filter(None, (self.hide(curve, point, **choices) for point in points))
        return self.audit(curve, [self.as_integer(curve, *pair) for pair in pairs])

    def test_an_honest_encoder_passes(self):
        for curve in self.curves:
            self.assertIn(self.audit_encoder(curve, self.targets(curve, 600)), (["pass"], ["too_few_samples"]))

    def test_plain_keys(self):
        for curve in self.curves:
            coordinates = [
                [n.to_bytes(32, "big") for e in key for n in e.digits()[::-1]] for key in self.keys(curve, 200)
            ]
            for count in (curve.degree, 2 * curve.degree):
                self.assertIn("plain-keys", self.audit(curve, [b"".join(each[:count]) for each in coordinates]))

    def test_the_first_slot_or_any_preimage(self):
        def first_slot(slots):
            return next(filter(None, slots), None)

        def any_preimage(slots):
            return self.rng.choice([t for t in slots if t] or [None])

        for curve, choose in itertools.product(self.curves, (first_slot, any_preimage)):
            with self.subTest(curve=curve.name, choose=choose.__name__):
                self.assertIn("any-preimage", self.audit_encoder(curve, self.targets(curve, 1500), choose=choose))

    def test_one_first_element_for_a_batch(self):
        for curve in self.curves:
            self.assertIn(
                "repeated-half", self.audit_encoder(curve, self.targets(curve, 40), first=self.element(curve))
            )

    def test_t_of_one_parity(self):
        for curve, half, parity in itertools.product(self.curves, (0, 1), (0, 1)):
            pairs = [
                pair for point in self.targets(curve, 120) if (pair := self.hide(curve, point))[half].sign() == parity
            ]
            with self.subTest(curve=curve.name, half=half, parity=parity):
                found = self.audit(curve, [self.as_integer(curve, *pair) for pair in pairs])
                self.assertIn("biased-bits" if curve is self.model.SECP256K1 and half == 0 else "fixed-parity", found)

    def test_keys_with_an_even_y(self):
        for curve in (self.model.SECP256K1, self.model.NIST256):
            even = [key if key[1].sign() == 0 else curve.neg(key) for key in self.keys(curve, 60)]
            self.assertIn("fixed-parity", self.audit_encoder(curve, even))

    def test_elements_written_one_by_one(self):
        """Any two elements hide some point, and an honest encoder's are uniform."""
        for curve in (self.model.G1, self.model.G2):
            pairs = [(self.element(curve), self.element(curve)) for _ in range(5000)]
            self.assertEqual(self.audit(curve, [self.as_integer(curve, *pair) for pair in pairs]), ["pass"])
            self.assertIn("separate-elements", self.audit(curve, [self.one_by_one(curve, *pair) for pair in pairs]))
            reduced = [b"".join(n.to_bytes(32, "big") for t in pair for n in t.digits()) for pair in pairs[:100]]
            self.assertIn("biased-bits", self.audit(curve, reduced))

    def test_no_point_added_on_g2(self):
        self.assertEqual(self.audit_encoder(self.model.G2, self.keys(self.model.G2, 3)), ["no-low-order-point"])
