#include "audit/repeats.hpp"

#include <sodium.h>

#include <algorithm>
#include <cstring>

namespace ellig::audit {

// Two random values share a fingerprint once in 2⁹⁶, and are equal far less often than that.
double Repeats::chance_for_each() const { return static_cast<double>(values) * 0x1p-95; }

// The value is hashed, not truncated, so that values which merely begin alike are no repeat. The key is fixed to make
// reports reproducible: whoever crafts a collision only fails their own audit.
void RepeatFinder::add(ByteView value, uint64_t string_number) {
  constexpr std::array<uint8_t, crypto_shorthash_siphashx24_KEYBYTES> key{};
  std::array<uint8_t, crypto_shorthash_siphashx24_BYTES> hash{};
  crypto_shorthash_siphashx24(hash.data(), value.data(), value.size(), key.data());
  Entry entry{.fingerprint = {}, .string_number = static_cast<uint32_t>(string_number)};
  std::memcpy(entry.fingerprint.data(), hash.data(), sizeof entry.fingerprint);
  entries_.push_back(entry);
}

void RepeatFinder::append(const RepeatFinder& other) {
  entries_.insert(entries_.end(), other.entries_.begin(), other.entries_.end());
}

Repeats RepeatFinder::find() {
  std::sort(entries_.begin(), entries_.end());
  Repeats repeats{.values = entries_.size()};
  for (size_t i = 1; i < entries_.size(); ++i) {
    const Entry& earlier = entries_[i - 1];
    const Entry& later = entries_[i];
    if (earlier.fingerprint != later.fingerprint) continue;
    if (repeats.count++ == 0 || later.string_number < repeats.second_string) {
      repeats.first_string = earlier.string_number;
      repeats.second_string = later.string_number;
    }
  }
  return repeats;
}

}  // namespace ellig::audit
