#include "audit/fixed_bits.hpp"

#include <algorithm>
#include <bit>

#include "audit/lattice.hpp"
#include "ellig/text.hpp"

namespace ellig::audit {
namespace {

// With fewer strings, a random bit would too often seem fixed.
constexpr uint64_t fewest_strings = 24;

// A real capture has stray packets, so one string in this many may differ.
constexpr uint64_t strings_per_exception = 50;

// Fixed bits can make a random part pass the range check of a key, but it is still on the curve only half the time.
bool has_part_that_is_always_a_key(const Tally& tally) {
  for (const auto& [curve, valid, tried] : tally.plain_keys) {
    for (size_t part = 0; part < tried.size(); ++part) {
      if (10 * valid[part] >= 9 * tried[part]) return true;
    }
  }
  return false;
}

// Such as "bit 7", "bits 0, 2 and 3" or "bits 2 to 7".
std::string bits_named(unsigned mask) {
  const int lowest = std::countr_zero(mask);
  const int count = std::popcount(mask);
  if (count > 2 && std::countr_one(mask >> lowest) == count)
    return "bits " + std::to_string(lowest) + " to " + std::to_string(lowest + count - 1);
  std::vector<std::string> numbers;
  for (; mask != 0; mask &= mask - 1) numbers.push_back(std::to_string(std::countr_zero(mask)));
  return (count == 1 ? "bit " : "bits ") + text::join(numbers, ", ", " and ");
}

}  // namespace

FixedBits::FixedBits(const Tally& tally) : tally_(tally), bytes_(tally.ones.size() / 8) {
  for (size_t bit = 0; bit < tally.ones.size(); ++bit) {
    const uint64_t strings = tally.strings_with_bit(bit);
    const uint64_t exceptions = std::min(tally.ones[bit], strings - tally.ones[bit]);
    if (strings < fewest_strings || exceptions > strings / strings_per_exception) continue;
    Byte& byte = bytes_[bit / 8];
    if (byte.fixed() == 0) ++bytes_touched_;
    (exceptions == tally.ones[bit] ? byte.zeros : byte.ones) |= static_cast<uint8_t>(1U << bit % 8);
    any_outside_padding_ |= kind_of_bit(tally, bit) != BitKind::padding;
    has_exceptions_ |= exceptions > 0;
  }
}

// If three quarters of some 32 bytes are fixed, they have so few values that any test of a key there may fail.
bool FixedBits::nearly_fill_a_key() const {
  constexpr size_t key_size = 32;
  int fixed = 0;
  for (size_t i = 0; i < bytes_.size(); ++i) {
    fixed += std::popcount(bytes_[i].fixed());
    if (i >= key_size) fixed -= std::popcount(bytes_[i - key_size].fixed());
    if (fixed >= 192) return true;
  }
  return false;
}

bool FixedBits::can_explain(const Test& test) const {
  const std::string_view id = test.mistake->id;
  if (!any()) return false;
  switch (test.family) {
    case Family::bits: return id == "constant-padding" && any_outside_padding_;

    // If the whole strings are hidden keys, it is rather the repeats that explain the fixed bits.
    case Family::repeats: return nearly_fill_a_key() && (tally_.subject.place || tally_.hidden_keys == 0);

    case Family::plain_keys:
      if (tally_.has_polynomials() && test.counts.front().hits > 0) return bytes_touched_ >= polynomial_bytes / 2;
      return nearly_fill_a_key() || !has_part_that_is_always_a_key(tally_);

    // These two tests read the lowest or the highest bits of a number.
    case Family::curve:
      if (id == "fixed-parity" || id == "separate-elements") return std::ranges::count(bytes_, 0xff, &Byte::fixed) > 0;
      return nearly_fill_a_key();

    // Each fixed byte decides about one packed number in every string.
    case Family::lattice:
      if (id != "plain-ciphertexts") return bytes_touched_ >= polynomial_bytes / 2;
      return std::ranges::all_of(test.counts, [&](const Count& count) {
        const uint64_t decided = std::min(count.hits, bytes_touched_ * test.strings);
        return count.if_random.at_least(count.hits - decided) > audit_false_alarm_rate;
      });
  }
  return false;
}

std::string FixedBits::description() const {
  constexpr size_t most_phrases = 6;
  const std::string always = has_exceptions_ ? "almost always" : "always";
  const auto number = [&](size_t byte) { return std::to_string(tally_.offset() + byte); };
  std::vector<std::string> phrases;
  for (size_t i = 0; i < bytes_.size(); ++i) {
    if (bytes_[i].fixed() == 0xff) {
      const size_t first = i;
      while (i + 1 < bytes_.size() && bytes_[i + 1].fixed() == 0xff) ++i;
      const std::string run =
          i == first ? "byte " + number(i) + " is " : "bytes " + number(first) + " to " + number(i) + " are ";
      phrases.push_back(run + always + " the same");
      continue;
    }
    for (const auto& [mask, value] : {std::pair(bytes_[i].zeros, " 0"), std::pair(bytes_[i].ones, " 1")}) {
      const char* verb = std::has_single_bit(mask) ? " is " : " are ";
      if (mask != 0) phrases.push_back(bits_named(mask) + " of byte " + number(i) + verb + always + value);
    }
  }
  if (phrases.size() > most_phrases) {
    phrases.resize(most_phrases);
    phrases.emplace_back("and more");
  }
  return text::join(phrases, "; ");
}

}  // namespace ellig::audit
