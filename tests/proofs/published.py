"""The curves' parameters, as their standards and papers give them. The library's own constants are not believed."""

from traces import demand

BN_Z = 4965661367192848881

MODULI = {
    "curve25519::Prime": 2**255 - 19,
    "curve25519::Order": 2**252 + 27742317777372353535851937790883648493,
    "curve1174::Prime": 2**251 - 9,
    "curve1174::Order": 2**249 - 11332719920821432534773113288178349711,
    "gls254::Order": 2**253 + 83877821160623817322862211711964450037,
    "secp256k1::Prime": 2**256 - 2**32 - 977,
    "secp256k1::Order": 2**256 - 432420386565659656852420866394968145599,
    "p256::Prime": 2**256 - 2**224 + 2**192 + 2**96 - 1,
    "p256::Order": 0xFFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551,
    "bn254::Prime": 36 * BN_Z**4 + 36 * BN_Z**3 + 24 * BN_Z**2 + 6 * BN_Z + 1,
    "bn254::Order": 36 * BN_Z**4 + 36 * BN_Z**3 + 18 * BN_Z**2 + 6 * BN_Z + 1,
}


def modulus_of(name: str) -> int:
    demand(name in MODULI, f"published.py lacks {name}")
    return MODULI[name]


# a and d of ax² + y² = 1 + dx²y², with d as a fraction.
EDWARDS = {"curve25519": (-1, -121665, 121666), "curve1174": (1, -1174, 1)}
MONTGOMERY_A = 486662
ELLIGATOR_S = 1806494121122717992522804053500797229648438766985538871240722010849934886421

# a and b of y² = x³ + ax + b.
WEIERSTRASS = {
    "secp256k1": (0, 7),
    "p256": (-3, 0x5AC635D8AA3A93E7B3EBBD55769886BC651D06B0CC53B0F63BCE3C3E27D2604B),
    "bn254": (0, 3),
}
P256_Z = -10

# The λ by which each endomorphism multiplies.
EIGENVALUES = {
    "secp256k1": 0x5363AD4CC05C30E0A5261C028812645A122E22EA20816678DF02967C1B23BD72,
    "bn254": 36 * BN_Z**3 + 18 * BN_Z**2 + 6 * BN_Z + 1,
    "gls254": 0x17E6D0D00F54BC939F58BDDA363FE4991EEFADF1FAE163FC1B8487FC89A1F614,
}
