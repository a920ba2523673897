"""Every kernel of the KEMs against the answers of the Python model, and against Python's own integers and hashes."""

import hashlib
from pathlib import Path

from kem_answers import FIELD, SUITES, Q, drawn, lines
from library import Case, ask, draws, question


def library(name):
    # Kernels that disagree give an answer that is not hex.
    return lambda operation, asked: [bytes.fromhex(a) for a in ask([question(operation, name, *f) for f in asked])]


def pack(values, bits):
    return sum(value << bits * i for i, value in enumerate(values)).to_bytes(len(values) * bits // 8, "little")


def digits(hidden):
    """Of each polynomial in turn, whose m must be in range."""
    found = []
    for at in range(0, len(hidden), FIELD):
        number = int.from_bytes(hidden[at : at + FIELD], "little")
        for _ in range(256):
            number, digit = divmod(number, Q)
            found.append(digit)
        assert number < 2**3072 // Q**256
    return found


def patterns(label, count, bound):
    random = [
        [int.from_bytes(each[2 * i : 2 * i + 2], "little") % bound for i in range(count)]
        for each in drawn(label, 2 * count)
    ]
    return [[0] * count, [bound - 1] * count, [0, bound - 1] * (count // 2), *random[:6]]


class Kems(Case):
    def test_known_answers(self):
        known = Path(__file__).with_name("kem_answers.txt").read_text().splitlines()[1:]
        self.assertEqual([line for name in SUITES for line in lines(name, library(name))], known)

    def test_a_hidden_key_has_its_coefficients_for_digits(self):
        for name in ("mlkem768", "mlkem1024"):
            rho, vectors = bytes(range(32)), patterns(name, 256 * SUITES[name].k, Q)
            made = draws([question("encode", name, pack(vector, 12) + rho) for vector in vectors])
            for vector, of_each_kernel in zip(vectors, made, strict=True):
                for hidden in of_each_kernel:
                    self.assertEqual((digits(hidden[:-32]), hidden[-32:]), (vector, rho))

    def test_the_digits_of_a_hidden_ciphertext_compress_to_it(self):
        for name in ("mlkem768", "mlkem1024"):
            _, _, k, du, dv, _ = SUITES[name]
            # With zeros in u and in v, it would be a key of mlkem1024.
            pairs = list(zip(patterns("u", 256 * k, 2**du), patterns("v", 256, 2**dv)[::-1], strict=True))
            made = draws([question("hide_ciphertext", name, pack(u, du) + pack(v, dv)) for u, v in pairs])
            widths = [du] * 256 * k + [dv] * 256
            for (u, v), of_each_kernel in zip(pairs, made, strict=True):
                for hidden in of_each_kernel:
                    found = zip(digits(hidden), widths, strict=True)
                    self.assertEqual([((a << d + 1) + Q) // (2 * Q) % 2**d for a, d in found], u + v)

    def test_an_expansion_holds_the_key_its_hash_and_z(self):
        for name in ("mlkem768", "mlkem1024"):
            secrets = [[each] for each in drawn(name, 64)[:3]]
            keys, expansions = library(name)("pubkey", secrets), library(name)("expand", secrets)
            for [secret], key, expansion in zip(secrets, keys, expansions, strict=True):
                self.assertEqual(expansion[len(key) - 32 :], key + hashlib.sha3_256(key).digest() + secret[32:])
