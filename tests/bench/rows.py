"""What is timed, against whom, and how many times faster ellig sets out to be."""

from typing import NamedTuple


class Row(NamedTuple):
    curve: str
    operation: str
    peer: str
    avx2: float
    avx512: float
    records: int  # about a fifth of a second's work
    same_work: bool  # for one record alone: the peer computes the same function, from the same starting point

    @property
    def name(self) -> str:
        return f"{self.curve}-{self.operation}"


ROWS = [
    Row("curve25519", "decode-bare", "monocypher-map", 7, 14, 200_000, True),
    Row("curve25519", "encode-bare", "monocypher-rev", 4, 8, 100_000, True),
    Row("curve25519", "decode", "monocypher-map", 2.5, 5, 60_000, False),
    Row("curve25519", "encode", "ellswift-encode", 1.8, 4, 20_000, False),
    Row("curve25519", "keygen", "rust-elligator2-key-pair", 5, 10, 24_000, True),
    Row("curve25519", "derive-bare", "crrl-x25519", 2.5, 5, 16_000, True),
    Row("ed25519", "hash", "dalek-hash-to-curve", 3.5, 6, 50_000, True),
    Row("ed25519", "sign", "dalek-ed25519-sign", 3, 5, 36_000, True),
    Row("ed25519", "verify", "dalek-ed25519-verify", 1.7, 3, 12_000, False),
    Row("curve1174", "decode-bare", "gmp-elligator1-map", 14, 28, 160_000, True),
    Row("curve1174", "encode-bare", "gmp-elligator1-rev", 4.5, 9, 60_000, False),
    Row("curve1174", "keygen", "rust-elligator2-key-pair", 5, 10, 24_000, False),
    Row("gls254", "decode", "ellswift-decode", 45, 60, 1_000_000, False),
    Row("gls254", "encode", "ellswift-encode", 45, 60, 450_000, False),
    Row("gls254", "keygen", "crrl-gls254-keygen", 2, 3, 100_000, False),
    Row("gls254", "derive", "crrl-gls254-ecdh", 1.5, 2.5, 36_000, True),
    Row("gls254", "hash", "crrl-gls254-hash-to-curve", 3, 4, 400_000, True),
    Row("gls254", "sign", "crrl-gls254-sign", 2, 3, 100_000, True),
    Row("gls254", "verify", "crrl-gls254-verify", 1.7, 2.5, 50_000, False),
]

# A word in capitals stands for the file that Inputs makes under that name.
COMMANDS = {
    "decode-bare": "decode --bare HIDDEN",
    "encode-bare": "encode --bare POINTS",
    "decode": "decode HIDDEN",
    "encode": "encode KEYS",
    "keygen": "keygen -n COUNT",
    "derive": "derive -k SECRET KEYS",
    "derive-bare": "derive --bare -k SECRET KEYS",
    "hash": "hash-to-curve --lines MESSAGES",
    "sign": "sign -k SECRET --no-prehash --lines MESSAGES",
    "verify": "verify -p SIGNERS -s SIGNATURES --no-prehash --lines MESSAGES",
}

# Without the peers: the nearest job that libsodium or OpenSSL does, always on Curve25519. Neither has an inverse map.
BASELINES = {
    "decode": ["sodium-from-uniform"],
    "encode": [],
    "keygen": ["sodium-x25519-base"],
    "derive": ["sodium-x25519", "openssl-x25519"],
    "hash": ["sodium-from-uniform"],
    "sign": ["sodium-ed25519-sign", "openssl-ed25519-sign"],
    "verify": ["sodium-ed25519-verify", "openssl-ed25519-verify"],
}
