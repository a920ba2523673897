"""BIP 340's nonces and parities, from its formulas, so that they are tested without its vectors too."""

import hashlib
from random import Random

from library import Case, ask, question

ORDER = 0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFEBAAEDCE6AF48A03BBFD25E8CD0364141


def be32(number):
    return number.to_bytes(32, "big")


def tagged_hash(tag, data):
    return int.from_bytes(hashlib.sha256(2 * hashlib.sha256(b"BIP0340/" + tag).digest() + data).digest(), "big")


def with_even_y(scalar):
    """The scalar or its negative, and the x of its multiple of the base point."""
    point = bytes.fromhex(ask([question("pubkey", "secp256k1", be32(scalar))])[0])
    return scalar if point[0] == 2 else ORDER - scalar, point[1:]


class Bip340(Case):
    def test_the_nonce_hashes_the_secret_and_only_an_even_r_verifies(self):
        cases = []
        for rng in map(Random, range(8)):
            secret, aux, message = rng.randrange(1, ORDER), rng.randbytes(32), rng.randbytes(40)
            d, key = with_even_y(secret)
            k, r = with_even_y(tagged_hash(b"nonce", be32(d ^ tagged_hash(b"aux", aux)) + key + message) % ORDER)
            e = tagged_hash(b"challenge", r + key + message)
            even, odd = (r + be32((nonce + e * d) % ORDER) for nonce in (k, -k))
            cases += [
                (question("sign", "secp256k1", message, secret=be32(secret), random=aux), even),
                (question("verify", "secp256k1", key, even, message, in_="x_only"), "ok"),
                (question("verify", "secp256k1", key, odd, message, in_="x_only"), "bad_signature"),
            ]
        self.expect(cases)
