#pragma once

#include "support/records.hpp"

namespace ellig::test {

// The order of the base point, in the byte order of the suite's scalars.
inline Bytes32 order_of(const Suite& suite) {
  const std::string_view name = suite.name;
  if (name.ends_with("25519")) return unhex32("edd3f55c1a631258d69cf7a2def9de1400000000000000000000000000000010");
  if (name == "curve1174") return unhex32("71c966d15fd444893407d3dfc46579f7ffffffffffffffffffffffffffffff01");
  if (name == "gls254") return unhex32("f58c3af47ce3bd3cad1d1adcde471a3f00000000000000000000000000000020");
  if (name == "secp256k1") return unhex32("fffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141");
  if (name == "p256") return unhex32("ffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551");
  return unhex32("30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001");
}

}  // namespace ellig::test
