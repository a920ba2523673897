"""X25519 and Ed25519 on the inputs that implementations get wrong, against the definitions in RFC 7748 and RFC 8032."""

from hashlib import sha512
from random import Random

from library import Case, ask, question

P = 2**255 - 19
ORDER = 2**252 + 27742317777372353535851937790883648493
A = 486662
D = -121665 * pow(121666, -1, P) % P
IDENTITY = (0, 1)


def to32(number):
    return number.to_bytes(32, "little")


def number(data):
    return int.from_bytes(data, "little")


def x25519(secret, public):
    """The ladder on (x : z), which is the same on the curve and on its twist."""
    scalar, u = number(secret) & (2**254 - 8) | 2**254, number(public) % 2**255
    low, high = (1, 0), (u, 1)
    for bit in f"{scalar:b}":
        (x, z), (m, n) = (high, low) if bit == "1" else (low, high)
        double = (x * x - z * z) ** 2 % P, 4 * x * z * (x * x + A * x * z + z * z) % P
        total = (x * m - z * n) ** 2 % P, u * (x * n - z * m) ** 2 % P
        low, high = (total, double) if bit == "1" else (double, total)
    return to32(low[0] * pow(low[1], P - 2, P) % P)


def add(one, two):
    (x, y), (m, n) = one, two
    k = D * x * y * m * n % P
    scale = pow(1 - k * k, -1, P)
    return (x * n + y * m) * (1 - k) * scale % P, (y * n + x * m) * (1 + k) * scale % P


def times(scalar, point):
    total = IDENTITY
    for bit in f"{scalar:b}":
        total = add(total, total)
        total = add(total, point) if bit == "1" else total
    return total


def point_at(y):
    """The one with an even x, if there is any."""
    square = (y * y - 1) * pow(D * y * y + 1, -1, P) % P
    root = pow(square, (P + 3) // 8, P)
    roots = [x for x in (root, root * pow(2, (P - 1) // 4, P) % P) if x * x % P == square]
    return ((roots[0] if roots[0] % 2 == 0 else P - roots[0]), y) if roots else None


def encoded(point):
    return to32(point[1] | (point[0] & 1) << 255)


def spellings(point):
    """The canonical encoding, and those with y + p or with a sign on x = 0."""
    x, y = point
    signs = (0, 1) if x == 0 else (x & 1,)
    return [to32(each | sign << 255) for each in range(y, 2**255, P) for sign in signs]


BASE = point_at(4 * pow(5, -1, P) % P)
TORSION = (times(ORDER, point) for point in map(point_at, range(2, 99)) if point)
OF_ORDER_8 = next(point for point in TORSION if times(4, point) != IDENTITY)
LOW_ORDER = [times(k, OF_ORDER_8) for k in range(8)]


def is_on_twist(u):
    return pow(u**3 + A * u * u + u, (P - 1) // 2, P) == P - 1


class X25519(Case):
    def setUp(self):
        self.rng = Random(7748)

    def check(self, coordinates):
        """Gives the answers. Each u is tried with bit 255 set too, which must be ignored."""
        cases = []
        for secret in (bytes(32), b"\xff" * 32, self.rng.randbytes(32)):
            for u in coordinates:
                shared = x25519(secret, to32(u))
                for public in (to32(u), to32(u | 1 << 255)):
                    asked = question("derive_bare", "curve25519", public, secret=secret)
                    cases.append((asked, shared if any(shared) else "low_order"))
        self.expect(cases)
        return {answer for _, answer in cases}

    def test_low_order(self):
        on_curve = {(1 + y) * pow(1 - y, P - 2, P) % P for _, y in LOW_ORDER}
        reduced = on_curve | {P - 1}  # of order 4 on the twist
        self.assertEqual(len(reduced), 5)
        self.assertEqual(self.check([u for each in reduced for u in range(each, 2**255, P)]), {"low_order"})

    def test_twist(self):
        candidates = [*range(2, 20), *(self.rng.randrange(P) for _ in range(30))]
        self.assertNotIn("low_order", self.check([u for u in candidates if is_on_twist(u)]))

    def test_not_canonical(self):
        self.assertNotIn("low_order", self.check(range(P + 2, 2**255)))

    def test_limbs_of_all_ones_and_all_zeros(self):
        edges = sorted({bits for width in (26, 51, 52, 64) for bits in range(width, 255, width)})
        self.check([u for bits in edges for u in (2**bits - 1, 2**bits, 2**255 - 2**bits)])

    def test_results_next_to_zero_and_p(self):
        """These need the last reduction. Each peer is the result divided by the secret."""
        secret, cases = self.rng.randbytes(32), []
        scalar = number(secret) & (2**254 - 8) | 2**254
        for u in (*range(2, 60), *range(P - 60, P - 1)):
            result = point_at((u - 1) * pow(u + 1, -1, P) % P)
            if result and times(ORDER, result) == IDENTITY:
                _, y = times(pow(scalar, -1, ORDER), result)
                peer = to32((1 + y) * pow(1 - y, -1, P) % P)
                self.assertEqual(x25519(secret, peer), to32(u))
                cases.append((question("derive_bare", "curve25519", peer, secret=secret), to32(u)))
        self.expect(cases)


class Ed25519(Case):
    """Every refused signature but the flipped ones satisfies the equation, so only the check in question stops it."""

    def setUp(self):
        rng = Random(8032)
        self.secret, self.nonce = rng.randrange(ORDER), rng.randrange(ORDER)
        self.key, self.commitment = times(self.secret, BASE), times(self.nonce, BASE)

    def signed(self, key, secret, commitment, nonce, multiple_of=1):
        """(key, R, s, message). A challenge that is a multiple of 8 cancels a key's part of low order."""
        for count in range(999):
            message = b"%d" % count
            challenge = number(sha512(commitment + key + message).digest()) % ORDER
            if challenge % multiple_of == 0:
                return key, commitment, (nonce + challenge * secret) % ORDER, message
        raise AssertionError

    def ordinary(self):
        return self.signed(encoded(self.key), self.secret, encoded(self.commitment), self.nonce)

    def verdicts(self, signatures):
        return set(ask([question("verify", "ed25519", key, r + to32(s), text) for key, r, s, text in signatures]))

    def test_s_at_and_above_the_order(self):
        key, r, s, message = self.ordinary()
        self.assertEqual(self.verdicts([(key, r, s, message)]), {"ok"})
        others = [*range(s + ORDER, 2**256, ORDER), 0, ORDER - 1, ORDER, ORDER + 1, 2**256 - 1]
        others += [s | 1 << bit for bit in (253, 254, 255)]
        self.assertEqual(self.verdicts([(key, r, other, message) for other in others]), {"bad_signature"})

    def test_r_of_low_order_in_every_spelling(self):
        signatures = []
        for low in LOW_ORDER:
            # With R = T and the key P + T', the equation holds when the challenge takes T' to -T.
            key = encoded(add(self.key, OF_ORDER_8))
            for r in spellings(low):
                for count in range(999):
                    challenge = number(sha512(r + key + b"%d" % count).digest()) % ORDER
                    if add(low, LOW_ORDER[challenge % 8]) == IDENTITY:
                        signatures.append((key, r, challenge * self.secret % ORDER, b"%d" % count))
                        break
        self.assertEqual(len(signatures), 14)
        self.assertEqual(self.verdicts(signatures), {"bad_signature"})

    def test_keys_of_low_order_in_every_spelling(self):
        for low in LOW_ORDER:
            canonical, *others = (
                self.signed(key, 0, encoded(self.commitment), self.nonce, 8) for key in spellings(low)
            )
            self.assertEqual(self.verdicts([canonical]), {"identity" if low == IDENTITY else "low_order"})
            if others:
                self.assertEqual(self.verdicts(others), {"not_canonical"})

    def test_other_keys_that_are_not_canonical_or_no_point(self):
        _, *signature = self.ordinary()
        unreduced = [to32(y + P) for y in range(2, 19) if point_at(y)]
        self.assertEqual(self.verdicts([(key, *signature) for key in unreduced]), {"not_canonical"})
        no_points = [to32(y) for y in range(2, 19) if not point_at(y)]
        self.assertEqual(self.verdicts([(key, *signature) for key in no_points]), {"not_on_curve"})

    def test_the_equation_has_no_cofactor(self):
        for low in LOW_ORDER[1:]:
            key, r = encoded(add(self.key, low)), encoded(add(self.commitment, low))
            mixed_key = self.signed(key, self.secret, encoded(self.commitment), self.nonce, 8)
            self.assertEqual(self.verdicts([mixed_key]), {"ok"})
            mixed_r = self.signed(encoded(self.key), self.secret, r, self.nonce)
            self.assertEqual(self.verdicts([mixed_r]), {"bad_signature"})

    def test_every_bit_of_a_signature_counts(self):
        key, r, s, message = self.ordinary()
        flipped = [(key, to32(number(r) ^ 1 << bit), s, message) for bit in range(256)]
        flipped += [(key, r, s ^ 1 << bit, message) for bit in range(256)]
        self.assertEqual(self.verdicts(flipped), {"bad_signature"})
