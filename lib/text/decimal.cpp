#include <openssl/bn.h>

#include <algorithm>
#include <new>

#include "ellig/text.hpp"
#include "text/openssl.hpp"

namespace ellig::text {

std::string to_decimal_vartime(const Bytes32& number) {
  const Number value(BN_lebin2bn(number.data(), sizeof number, nullptr));
  const Allocated<char> digits(value ? BN_bn2dec(value.get()) : nullptr);
  if (!digits) throw std::bad_alloc();
  return digits.get();
}

std::optional<Bytes32> from_decimal_vartime(std::string_view digits) {
  constexpr size_t most_digits = 78;
  if (digits.empty() || !std::ranges::all_of(digits, [](char c) { return c >= '0' && c <= '9'; })) return std::nullopt;
  digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size() - 1));
  if (digits.size() > most_digits) return std::nullopt;

  BIGNUM* parsed = nullptr;
  if (BN_dec2bn(&parsed, std::string(digits).c_str()) == 0) throw std::bad_alloc();
  const Number value(parsed);
  Bytes32 number;
  return BN_bn2lebinpad(value.get(), number.data(), sizeof number) < 0 ? std::nullopt : std::optional(number);
}

}  // namespace ellig::text
