#include <algorithm>
#include <bit>

#include "ellig/text.hpp"

namespace ellig::text {
namespace {

using Words = std::array<uint32_t, 8>;
static_assert(std::endian::native == std::endian::little);

uint32_t divide_by_billion(Words& words) {
  constexpr uint64_t billion = 1'000'000'000;
  uint64_t rest = 0;
  for (size_t i = words.size(); i-- > 0;) {
    rest = rest << 32U | words[i];
    words[i] = static_cast<uint32_t>(rest / billion);
    rest %= billion;
  }
  return static_cast<uint32_t>(rest);
}

}  // namespace

std::string to_decimal_vartime(const Bytes32& number) {
  auto words = std::bit_cast<Words>(number);
  std::string digits(81, '0');  // nine groups of nine hold 2²⁵⁶
  for (auto digit = digits.rbegin(); digit != digits.rend();) {
    uint32_t group = divide_by_billion(words);
    for (int i = 0; i < 9; ++i, group /= 10) *digit++ = static_cast<char>('0' + group % 10);
  }
  return digits.erase(0, std::min(digits.find_first_not_of('0'), digits.size() - 1));
}

std::optional<Bytes32> from_decimal_vartime(std::string_view digits) {
  if (digits.empty()) return std::nullopt;
  Words words{};
  for (const char digit : digits) {
    if (digit < '0' || digit > '9') return std::nullopt;
    auto carry = static_cast<uint64_t>(digit - '0');
    for (uint32_t& word : words) {
      carry += uint64_t{word} * 10;
      word = static_cast<uint32_t>(carry);
      carry >>= 32U;
    }
    if (carry != 0) return std::nullopt;
  }
  return std::bit_cast<Bytes32>(words);
}

}  // namespace ellig::text
