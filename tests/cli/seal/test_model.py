"""ellig opens what the Python model seals, and the model opens what ellig seals."""

import importlib.util
import random

from harness import ALL_CURVES, CURVES, Case
from sealing import CAPACITY, from_model, needs_model, some_data


def lengths(header, stream, padded):
    model = from_model("ellig_model")
    return model.padded_sizes(header, stream) if padded else [model.sealed_size(header, stream, False)]


@needs_model
class OneRecipient(Case):
    def check_both_ways(self, name, sizes):
        model = from_model("ellig_model")
        curve, rng = model.CURVES[name], random.Random(1)
        secret, public, header = model.keygen(curve, rng)
        self.write("key", f"ellig-secret:{name}:{secret.hex()}\n".encode())
        for size in sizes:
            data = some_data(size)
            for padded, option in ((True, ""), (False, "--no-pad")):
                with self.subTest(curve=name, size=size, padded=padded):
                    self.sh(f"ellig seal -c {name} -r {public.hex()} {option} > ours", stdin=data)
                    self.assertIn(len(self.read("ours")), lengths(len(header), size, padded))
                    self.assertTrue(model.unseal(curve, secret, self.read("ours")) == data)
                    self.sh("ellig open -k key > opened", stdin=model.seal(curve, public, data, padded, rng))
                    self.assertTrue(self.read("opened") == data)

    def test_around_each_border_of_chunks_and_padding(self):
        # The sealed file reaches 256 and 272 bytes, the Padmé lengths 2¹⁶ and 2¹⁶ + 2¹¹, and one, two and four chunks.
        borders = (206, 222, 65486, 67516, CAPACITY, 2 * CAPACITY, 4 * CAPACITY)
        self.check_both_ways("curve25519", [0, 1, *(size + d for size in borders for d in (-1, 0, 1)), 17 << 20])

    def test_the_other_curves(self):
        for curve in CURVES[1:]:
            self.check_both_ways(curve, (0, 175, CAPACITY + 1))


@needs_model
class SeveralRecipients(Case):
    def setUp(self):
        super().setUp()
        self.model, self.rng = from_model("seal2"), random.Random(1)

    def new_key(self, name, file):
        first = self.model.ellig_model
        family = first if name in first.CURVES else self.model.weierstrass_model
        secret, public, _ = family.keygen(family.CURVES[name], self.rng)
        self.write(file, f"ellig-secret:{name}:{secret.hex()}\n")
        self.sh(f"chmod 600 {file}; ellig pubkey {file} --to pem > {file}.pub")
        return self.model.Key(family.CURVES[name], public, secret)

    def test_both_ways_on_every_curve(self):
        first = self.model.ellig_model
        signer = self.new_key("curve1174", "signer")
        for name, size in zip(ALL_CURVES, (0, 1, 300, CAPACITY - 48, CAPACITY - 47, CAPACITY, 300_000, 5), strict=True):
            with self.subTest(name):
                key, data, padded = self.new_key(name, "key"), some_data(size), size % 2 == 0
                self.sh(f"ellig seal -r key.pub --sign-with signer {'' if padded else '--no-pad'} > ours", stdin=data)
                opened, signature = self.model.unseal(key, self.read("ours"))
                self.assertTrue(opened == data)
                text = self.model.signed_text(self.read("ours")[:32], data)
                self.assertTrue(first.verify(signer.curve, signer.public, signature, text))

                theirs = self.model.seal([key], data, padded, lambda t: first.sign(signer.curve, signer.secret, t))
                header = 96 + {"curve25519": 32, "ed25519": 32, "curve1174": 32, "bn254-g2": 128}.get(name, 64)
                self.assertIn(len(self.read("ours")), lengths(header, size + len(signature), padded))
                self.sh("ellig open -k key --signer signer.pub > opened", stdin=theirs)
                self.assertTrue(self.read("opened") == data)

    def test_it_opens_ours_by_passphrase_and_by_a_later_key(self):
        if not importlib.util.find_spec("cryptography.hazmat.primitives.kdf.argon2"):
            self.skipTest("needs cryptography 44")
        key = self.new_key("curve25519", "key")
        self.write("words", "sésame\n")
        self.sh("ellig seal -r key.pub --passphrase --passphrase-file words -o ours", stdin="hi")
        for lock in (key, self.model.Passphrase("sésame".encode())):
            self.assertEqual(self.model.unseal(lock, self.read("ours")), (b"hi", b""))


@needs_model
class PostQuantum(Case):
    def test_files_agree_both_ways(self):
        kems, seal2 = from_model("kem_model"), from_model("seal2")
        rng = random.Random(1)
        for name, kem in kems.KEMS.items():
            with self.subTest(name):
                secret, data = rng.randbytes(kem.secret_size), rng.randbytes(70000)
                halves = kem.pubkey(secret), secret
                key = kems.HybridKey(*halves) if name == "xwing" else kems.LatticeKey(kem, *halves)
                self.write("k", f"ellig-secret:{name}:{secret.hex()}\n")
                self.write("data", data)
                self.write("theirs", seal2.seal([key], data, rng=rng))
                self.sh("chmod 600 k; ellig open -k k theirs | cmp - data")
                self.sh("ellig pubkey --to pem k > k.pub; ellig seal -r k.pub data > ours")
                self.assertEqual(seal2.unseal(key, self.read("ours")), (data, b""))
                header = {"mlkem768": 1632, "mlkem1024": 2016, "xwing": 1664}[name]
                self.assertIn(len(self.read("ours")), lengths(header, len(data), True))
