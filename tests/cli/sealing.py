"""What the tests of seal and open share."""

import importlib
import importlib.util
import random
import sys
import unittest

from harness import FIXTURES, SHARED, Case

SEALED_FIXTURES = FIXTURES / "sealed"
MODEL = SHARED / "model"
CAPACITY = 65534  # bytes of data in a full chunk
CHUNK = 65552  # bytes of that chunk once it is sealed
HEADER = 32  # bytes before the first chunk, for one recipient with a 32-byte key
WRONG_START = "sealed to another key, is damaged, or is no sealed file"

needs_model = unittest.skipUnless(
    MODEL.is_dir() and importlib.util.find_spec("cryptography"), "needs ../shared/model and Python's cryptography"
)


def from_model(module):
    sys.path.append(str(MODEL))
    return importlib.import_module(module)


def some_data(size):
    return random.Random(size).randbytes(size)


class WithKeys(Case):
    """Starts with the key pairs a, b and c, and a short file called data."""

    curve = "curve25519"

    def setUp(self):
        super().setUp()
        self.sh(f"for name in a b c; do ellig keygen -c {self.curve} -o $name; done; echo hi > data")

    def does_not_open(self, arguments, error):
        before = self.files()
        self.refused(f"ellig open {arguments} -o opened", error, status=1)
        self.assertEqual(self.files(), before)


class WithSigningKeys(WithKeys):
    curve = "ed25519"
