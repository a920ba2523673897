// What an engine asks of a kernel, in the units that the self-test checks one by one.
#pragma once

#include <cstddef>
#include <cstdint>

namespace ellig {

enum class Operation : uint8_t {
  pubkey,
  check,
  convert,
  exchange_keys,
  exchange_secret,
  decode,
  refuse_points,
  encode,
  keygen,
  keygen_representative,
  decode_bare,
  encode_bare,
  inspect,
  check_plain,
  hash_to_curve,
  sign,
  verify,
  verify_by_comb,
  verify_together,
  reveal,
  hide,
  encapsulate,
  encapsulate_plain,
  decapsulate,
  decapsulate_pairs,
  expand,
  refuse_keys,
  refuse_zeros,
  make_capsules,
  open_capsules,
  derive,
  derive_bare,
  derive_pairs,
  derive_bare_pairs,
};
inline constexpr size_t operation_count = static_cast<size_t>(Operation::derive_bare_pairs) + 1;

}  // namespace ellig
