// Bits that never change, as in a header. They skew the counts of other tests, whose advice would then mislead.
#pragma once

#include <string>

#include "audit/tests.hpp"

namespace ellig::audit {

class FixedBits {
 public:
  explicit FixedBits(const Tally& tally);

  [[nodiscard]] bool any() const { return bytes_touched_ > 0; }
  [[nodiscard]] size_t bytes_touched() const { return bytes_touched_; }
  [[nodiscard]] bool any_outside_padding() const { return any_outside_padding_; }

  // Whether strings that are random but for these bits could fail this test of the tally.
  [[nodiscard]] bool can_explain(const Test& test) const;

  // Such as "bytes 0 to 4 are always the same; bits 2 to 7 of byte 31 are always 0".
  [[nodiscard]] std::string description() const;

 private:
  struct Byte {
    uint8_t zeros = 0, ones = 0;  // masks of the bits that have that value

    [[nodiscard]] uint8_t fixed() const { return zeros | ones; }
  };

  [[nodiscard]] bool nearly_fill_a_key() const;

  const Tally& tally_;
  std::vector<Byte> bytes_;
  size_t bytes_touched_ = 0;
  bool any_outside_padding_ = false;
  bool has_exceptions_ = false;  // a few strings differ in a bit that counts as fixed
};

}  // namespace ellig::audit
