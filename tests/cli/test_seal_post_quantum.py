"""Files sealed to ML-KEM and X-Wing keys, as recorded and against the model."""

import importlib
import importlib.util
import random
import sys
import unittest
from pathlib import Path

from harness import Case

FIXTURES = Path(__file__).resolve().parents[1] / "fixtures" / "sealed"
MODEL = Path(__file__).resolve().parents[3] / "shared" / "model"


class Recorded(Case):
    def test_each_key_opens_what_ellig_and_the_model_wrote(self):
        for line in (1, 2, 3):
            self.sh(f"umask 077; sed -n {line}p '{FIXTURES}/post-quantum.key' > k")
            for writer in ("ellig", "model"):
                self.same(f"ellig open -k k '{FIXTURES}/post-quantum-{writer}.bin'", f"cat '{FIXTURES}/message.txt'")


@unittest.skipUnless(
    MODEL.is_dir() and importlib.util.find_spec("cryptography"), "needs ../shared/model and Python's cryptography"
)
class AgainstTheModel(Case):
    def test_files_agree_both_ways(self):
        sys.path.append(str(MODEL))
        kems, seal2 = importlib.import_module("kem_model"), importlib.import_module("seal2")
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
                self.assertEqual(len(self.read("ours")), len(self.read("theirs")))
