// Base58Check: a big-endian number, whose last four bytes begin the double SHA-256 of the others.
#include <sodium.h>

#include "ellig/text.hpp"
#include "text/block.hpp"

namespace ellig::text {

bool from_base58_check(std::string_view digits, std::span<uint8_t> out) {
  constexpr std::string_view alphabet = "123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz";
  constexpr uint32_t base = alphabet.size();
  constexpr size_t check_size = 4;
  SecretBytes number(out.size() + check_size);
  if (digits.size() < number.size() || digits.size() > 2 * number.size()) return false;

  uint32_t faults = 0;
  for (const char digit : digits) {
    uint32_t carry = position_in(alphabet, digit);
    faults |= (base - 1 - carry) >> 31U;
    for (size_t i = number.size(); i-- > 0; carry >>= 8U) {
      carry += base * number[i];
      number[i] = static_cast<uint8_t>(carry);
    }
    faults |= carry;
  }
  Secret<Bytes32> digest;
  crypto_hash_sha256(digest.data(), number.data(), out.size());
  crypto_hash_sha256(digest.data(), digest.data(), digest.size());
  for (size_t i = 0; i < check_size; ++i) faults |= digest[i] ^ number[out.size() + i];
  std::memcpy(out.data(), number.data(), out.size());
  return declassify(faults == 0);  // validity is reported to the user
}

}  // namespace ellig::text
