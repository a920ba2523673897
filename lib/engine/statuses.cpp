#include "ellig/errors.hpp"

namespace ellig {

const char* describe(Status status) {
  switch (status) {
    case Status::ok: return "success";
    case Status::not_canonical: return "the point's encoding is not canonical";
    case Status::not_on_curve: return "the point is not on the curve";
    case Status::identity: return "the point is the identity";
    case Status::low_order: return "the point has low order";
    case Status::mixed_order: return "the point has mixed order";
    case Status::no_bare_encoding: return "the point has no bare encoding, like about half of all points";
    case Status::bad_secret: return "this is not a secret key: it is zero, or not below the group's order";
    case Status::bad_signature: return "the signature does not verify";
    case Status::bad_prefix: return "the point's first byte is not the prefix that goes with its size";
    case Status::not_hidden: return "this is a plain public key, not a hidden one";
    case Status::bad_modulus: return "the key fails the modulus check of FIPS 203";
    case Status::not_ciphertext: return "this is a public key, not a ciphertext";
    case Status::too_many_zeros: return "the key has too many zeros, so that anyone might open the file";
  }
  return "unknown status";
}

}  // namespace ellig
