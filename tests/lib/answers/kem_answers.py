"""The KEMs' known answers. Their values are long, so kem_answers.txt has only a digest of each.

To write it from the Python model of ellig: kem_answers.py MODEL_FOLDER > kem_answers.txt
"""

import hashlib
import importlib
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

Q, FIELD = 3329, 384
COUNT = 19  # two batches of the widest kernel, and some


class Sizes(NamedTuple):
    secret: int
    randomness: int
    k: int
    du: int
    dv: int
    point: int = 0


SUITES = {
    "mlkem768": Sizes(64, 32, 3, 10, 4),
    "mlkem1024": Sizes(64, 32, 4, 11, 5),
    "xwing": Sizes(32, 64, 3, 10, 4, 32),
}

# Gives the result of one operation of answer.cpp for each list of fields.
Oracle = Callable[[str, Sequence[Sequence[bytes]]], list[bytes]]


def drawn(label: str, size: int) -> list[bytes]:
    return [hashlib.shake_128(f"{label} {i}".encode()).digest(size) for i in range(COUNT)]


def carrying_integers() -> list[bytes]:
    """Those next to a power of either base, whose carries run furthest."""
    powers = [Q**e for e in (1, 2, 4, 128, 252, 255, 256, 262)] + [2**e for e in (32, 48, 1536, 3071)]
    numbers = [0, 2**3072 - 1, 2**3072 // Q**256 * Q**256 - 1, *powers, *(power - 1 for power in powers)]
    return [number.to_bytes(FIELD, "little") for number in numbers]


def flipped(data: bytes, bit: int) -> bytes:
    return (int.from_bytes(data, "little") ^ 1 << bit % (8 * len(data))).to_bytes(len(data), "little")


def results(name: str, oracle: Oracle) -> Iterator[tuple[str, list[bytes]]]:
    """The title and the results of each step. Later steps take those of earlier ones."""
    sizes = SUITES[name]
    secrets = [bytes(sizes.secret), b"\xff" * sizes.secret, *drawn(f"{name} secret", sizes.secret)]
    keys = oracle("pubkey", [[secret] for secret in secrets])
    yield "pubkey", keys

    randomness = drawn(f"{name} randomness", sizes.randomness)
    made = oracle("encapsulate", list(zip(keys, randomness, strict=False)))
    yield "encapsulate", made

    # Keys that no secret has: of the least and the greatest coefficients, and with points of low order or none.
    highest = ((Q - 1) * 0x1001).to_bytes(3, "little") * (128 * sizes.k)
    extreme = [
        bytes(len(keys[0])),
        highest + b"\xff" * (32 + sizes.point),
        highest + b"\1".ljust(32 + sizes.point, b"\2"),
    ]
    yield "encapsulate-extreme", oracle("encapsulate", list(zip(extreme, randomness, strict=False)))

    ciphertexts = [both[:-32] for both in made]
    yield "decapsulate", oracle("decapsulate", list(zip(secrets, ciphertexts, strict=False)))

    damaged = [flipped(each, -1 - 683 * i) for i, each in enumerate(ciphertexts)]
    damaged += [flipped(ciphertexts[0], 0), b"\xff" * len(damaged[0])]
    yield "decapsulate-damaged", oracle("decapsulate", list(zip(secrets, damaged, strict=True)))
    if sizes.point:
        yield "decapsulate-low-order", oracle("decapsulate", [[secrets[0], ciphertexts[0][:-32] + bytes(32)]])

    for operation, polynomials, rest in (("decode", sizes.k, 32), ("reveal_ciphertext", sizes.k + 1, 0)):
        size = FIELD * polynomials + rest + 2 * sizes.point
        strings = drawn(f"{name} hidden", size) + [(each * 6)[:size] for each in carrying_integers()]
        yield operation, oracle(operation, [[each] for each in strings])


def lines(name: str, oracle: Oracle) -> Iterator[str]:
    for title, values in results(name, oracle):
        yield " ".join([name, title, *(hashlib.sha256(value).hexdigest()[:12] for value in values)])


def model_of(kem: Any) -> Oracle:
    operations = {
        "pubkey": kem.pubkey,
        "encapsulate": lambda key, randomness: b"".join(kem.encapsulate(key, randomness)),
        "decapsulate": kem.decapsulate,
        "decode": kem.decode,
        "reveal_ciphertext": kem.decode_ciphertext,
    }
    return lambda operation, questions: [operations[operation](*fields) for fields in questions]


if __name__ == "__main__":
    sys.dont_write_bytecode = True
    sys.path.insert(0, sys.argv[1])
    print("# Made by kem_answers.py: a suite, a step, and the start of the SHA-256 of each of its results.")
    for suite, model in importlib.import_module("kem_model").KEMS.items():
        print(*lines(suite, model_of(model)), sep="\n")
