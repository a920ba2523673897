"""What is timed, against whom, and how many times faster ellig sets out to be."""

from typing import NamedTuple


class Row(NamedTuple):
    curve: str
    operation: str
    peers: str  # the fastest that runs on the machine counts
    avx2: float  # on any CPU
    avx512: float  # on a Zen 5
    records: int  # a few tenths of a second's work

    @property
    def name(self) -> str:
        return f"{self.curve}-{self.operation}"


ROWS = [
    Row("curve25519", "decode-bare", "monocypher-map", 12, 25, 400_000),
    Row("curve25519", "encode-bare", "monocypher-rev", 4.5, 11, 200_000),
    Row("curve25519", "decode", "monocypher-map", 2.7, 7.5, 120_000),
    Row("curve25519", "encode", "ellswift-encode", 2, 9, 40_000),
    Row("curve25519", "keygen-32", "rust-elligator2-key-pair", 6, 21, 48_000),
    Row("curve25519", "keygen-64", "ellswift-create", 3.1, 13, 30_000),
    Row("curve25519", "derive-bare", "awslc-x25519 lib25519-x25519-batch mb-x25519", 1.5, 1.5, 32_000),
    Row("ed25519", "hash", "dalek-hash-to-curve", 4.5, 15, 100_000),
    Row("ed25519", "sign", "awslc-ed25519-sign mb-ed25519-sign", 3, 3.8, 100_000),
    Row(
        "ed25519",
        "verify",
        "dalek-ed25519-verify dalek-ed25519-verify-batch awslc-ed25519-verify mb-ed25519-verify mb-simd-ed25519-verify",
        1.5,
        1.8,
        20_000,
    ),
    Row("curve1174", "decode-bare", "gmp-elligator1-map", 16, 50, 240_000),
    Row("curve1174", "encode-bare", "gmp-elligator1-rev", 5.5, 20, 120_000),
    Row("curve1174", "keygen-32", "rust-elligator2-key-pair", 5.5, 17.5, 40_000),
    Row("gls254", "decode", "ellswift-decode", 65, 100, 1_000_000),
    Row("gls254", "encode", "ellswift-encode", 62, 90, 450_000),
    Row("gls254", "keygen", "crrl-gls254-keygen", 2.3, 5, 120_000),
    Row("gls254", "derive", "crrl-gls254-ecdh", 1.8, 4.5, 50_000),
    Row("gls254", "derive-bare", "crrl-gls254-raw-ecdh", 2, 4, 50_000),
    Row("gls254", "hash", "crrl-gls254-hash-to-curve", 8, 15, 600_000),
    Row("gls254", "sign", "crrl-gls254-sign", 3.8, 8.5, 140_000),
    Row("gls254", "verify", "crrl-gls254-verify", 2.2, 4.5, 60_000),
    Row("secp256k1", "decode", "ellswift-decode", 5, 16, 200_000),
    Row("secp256k1", "encode", "ellswift-encode", 2.5, 7.5, 50_000),
    Row("secp256k1", "keygen", "ellswift-create", 3.5, 10.5, 40_000),
    Row("secp256k1", "derive", "secp256k1-ecdh", 1.6, 7.5, 24_000),
    Row("secp256k1", "sign", "bip340-sign", 3.8, 14.5, 80_000),
    Row("secp256k1", "verify", "bip340-verify", 2.5, 12, 20_000),
    Row("p256", "decode", "ellswift-decode", 1.8, 7.3, 120_000),
    Row("p256", "encode", "ellswift-encode", 1.2, 3.2, 24_000),
    Row("p256", "derive", "awslc-p256-ecdh mb-p256-ecdh", 1.7, 1.55, 20_000),
    Row("p256", "sign", "awslc-p256-sign mb-p256-sign", 3.2, 3.5, 80_000),
    Row("p256", "verify", "awslc-p256-verify mb-p256-verify", 1.7, 1.8, 16_000),
    Row("bn254-g1", "hash", "mcl-hash-to-g1", 3, 11, 50_000),
    Row("bn254-g2", "sign", "mcl-bls-sign", 2.2, 10, 16_000),
    Row("bn254-g2", "verify", "mcl-bls-verify", 2.6, 8, 2_048),
    Row("mlkem768", "keygen", "graviola-mlkem768-keygen", 1.1, 2.8, 20_000),
    Row("mlkem768", "encode", "graviola-mlkem768-keygen", 3.6, 5.5, 40_000),
    Row("mlkem768", "decode", "graviola-mlkem768-keygen", 3.2, 6, 40_000),
    Row("mlkem768", "encapsulate", "graviola-mlkem768-encapsulate", 0.9, 1.8, 20_000),
    Row("mlkem768", "decapsulate", "graviola-mlkem768-decapsulate", 0.9, 1.7, 30_000),
]

# One record alone, against the peer that does the same work: the most that ellig's time should be, as a multiple.
ALONE = {
    "gls254-derive": ("crrl-gls254-ecdh", 1),
    "gls254-derive-bare": ("crrl-gls254-raw-ecdh", 1),
    "gls254-sign": ("crrl-gls254-sign", 1),
    "gls254-verify": ("crrl-gls254-verify", 1),
    "curve25519-derive-bare": ("awslc-x25519 lib25519-x25519", 1),
    "ed25519-sign": ("awslc-ed25519-sign", 1),
    "ed25519-verify": ("dalek-ed25519-verify awslc-ed25519-verify", 1),
    "secp256k1-derive": ("secp256k1-ecdh", 1),
    "secp256k1-sign": ("bip340-sign", 1),
    "secp256k1-verify": ("bip340-verify", 1),
    "p256-derive": ("awslc-p256-ecdh", 1),
    "p256-sign": ("awslc-p256-sign", 1),
    "p256-verify": ("awslc-p256-verify", 1),
    "mlkem768-keygen": ("graviola-mlkem768-keygen", 2),
    "mlkem768-encapsulate": ("graviola-mlkem768-encapsulate", 1.4),
    "mlkem768-decapsulate": ("graviola-mlkem768-decapsulate", 2),
}

# The papers' cycles for one operation on a Haswell.
PAPERS = {
    "curve1174-encode-bare": ("Elligator 1 inverse", "770,000"),
    "gls254-encode": ("Elligator Squared on GLS254", "22,850, or 51,750 in constant time"),
}

# A word in capitals stands for the file that Inputs makes under that name.
COMMANDS = {
    "decode-bare": "decode --bare HIDDEN",
    "encode-bare": "encode --bare POINTS",
    "decode": "decode HIDDEN",
    "encode": "encode KEYS",
    "keygen": "keygen -n COUNT",
    "keygen-32": "keygen --size 32 -n COUNT",
    "keygen-64": "keygen --size 64 -n COUNT",
    "derive": "derive -k SECRET KEYS",
    "derive-bare": "derive --bare -k SECRET BARE_PEERS",
    "encapsulate": "encapsulate KEYS",
    "decapsulate": "decapsulate -k SECRET CIPHERTEXTS",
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
    "encapsulate": ["sodium-x25519", "openssl-x25519"],
    "decapsulate": ["sodium-x25519", "openssl-x25519"],
    "hash": ["sodium-from-uniform"],
    "sign": ["sodium-ed25519-sign", "openssl-ed25519-sign"],
    "verify": ["sodium-ed25519-verify", "openssl-ed25519-verify"],
}
