// Everything that an audit counts, in the whole strings or at one place in them.
#pragma once

#include <array>
#include <map>
#include <vector>

#include "audit/repeats.hpp"
#include "ellig/audit.hpp"
#include "ellig/engines.hpp"

namespace ellig::audit {

struct NumberedString {
  ByteView bytes;
  uint64_t number;  // in the input, from 1 on
};

using Strings = std::span<const NumberedString>;

// What a tally is about. This and the strings' sizes decide which tests apply.
struct Subject {
  const Suite* suite;
  std::optional<KeyPlace> place{};  // none for the whole strings
  bool is_searched = false;  // the strings are no curve's keys themselves, so tests of their places look for those
  uint32_t repeat_limit = audit_repeat_limit;
};

struct Tally {
  struct Sums {
    uint64_t strings = 0;
    std::array<uint64_t, trait_count> traits{};
    std::vector<uint64_t> lattice;  // in the order of lattice_counts
  };

  // How many of the strings' key-sized parts are public keys of a curve as they stand. The parts are numbered from the
  // end of the string, so that a key's prefix is passed over.
  struct PlainKeys {
    const Suite* curve;
    std::vector<uint64_t> valid{}, tried{};  // for each part
  };

  explicit Tally(const Subject& its_subject);

  // These two are apart because the screen needs fewer strings for plain keys than for the rest. Each takes whole
  // strings, and passes over those that end before the subject's place does.
  void count(Strings whole_strings, Engines& engines);
  void count_plain_keys(Strings whole_strings, Engines& engines);

  // Adds the tally of the strings that follow those of this one.
  void append(const Tally& later);

  [[nodiscard]] const Suite& suite() const { return *subject.suite; }
  [[nodiscard]] size_t offset() const { return subject.place ? subject.place->offset : 0; }
  [[nodiscard]] uint64_t strings_with_bit(size_t bit) const;
  [[nodiscard]] bool has_polynomials() const;

  Subject subject;

  // Among all strings.
  uint64_t strings = 0;
  std::map<size_t, Sums> by_size;
  std::vector<uint64_t> ones;         // for each bit of the longest
  std::vector<PlainKeys> plain_keys;  // the audited curve comes first

  // Among those that have the size of a hidden key.
  uint64_t hidden_keys = 0;
  std::vector<uint64_t> in_coset;
  uint64_t same_coset_as_previous = 0;
  uint8_t first_coset = 0, last_coset = 0;

  // Among those that have the size of a hidden ciphertext: see count_digits.
  std::vector<uint64_t> digits;

  // Among the first `repeat_limit` strings.
  RepeatFinder keys;
  RepeatFinder halves;
  RepeatFinder seeds;
};

}  // namespace ellig::audit
