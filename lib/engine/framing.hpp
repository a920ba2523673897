// What is hashed around a message, for hash-to-curve. Whole messages and streamed ones share it.
#pragma once

#include <string>

#include "engine/hashing.hpp"

namespace ellig {

// A message's digest is the concatenation of hash(prefix ‖ message ‖ suffix) over the prefixes.
struct Framing {
  Hash hash;
  std::vector<std::string> prefixes;
  std::string suffix;
};

// RFC 9380's DST_prime: the tag, or its hash if it is too long, and then its length.
std::string tag_with_length(Curve curve, DomainTag tag);

// 64 bytes on every curve: b₀ of RFC 9380's expand_message_xmd, or GLS254's two digests.
Framing hash_to_curve_framing(Curve curve, DomainTag tag);

}  // namespace ellig
