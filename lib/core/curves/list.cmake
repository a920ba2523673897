# Every curve: its folder, the kind of its field, and any optional back ends. The first is the default.
curve(curve25519 prime mulx mulx_ifma)
curve(curve1174 prime)
curve(gls254 binary)
curve(secp256k1 prime mulx mulx_ifma)
curve(p256 prime mulx mulx_ifma)
curve(bn254 prime)

# The KEMs need no tables.
suites(mlkem core/mlkem ring)
