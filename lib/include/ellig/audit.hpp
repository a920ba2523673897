// Statistical tests that tell hidden keys from random bytes, one for each known way to make them wrongly.
//
// A string that has the size of a hidden key is tested as one. In longer strings the audit tests the first and the last
// key-sized parts, screens every other offset, and tests in full wherever the screen finds something.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ellig/suites.hpp"

namespace ellig {

// Random strings fail a whole audit with at most this probability, whatever their number and length.
inline constexpr double audit_false_alarm_rate = 1e-6;

// The tests for repeats remember this many strings, at up to 50 bytes each, and the other tests need constant memory.
// If parts of the strings are tested too, the limit is divided among them and the whole.
inline constexpr uint32_t audit_repeat_limit = 8'000'000;

// The audit ignores the bytes of a string after this many.
inline constexpr size_t audit_longest_string = 2048;

// The audit works on blocks of this many strings. The first block decides which bytes are tested.
inline constexpr size_t audit_block_size = 16'384;

// The sizes of a suite's hidden keys and ciphertexts, and the shorter sizes of its plain ones.
std::vector<size_t> audited_sizes(const Suite& suite);

// The same bytes of every string, tested as a key of `suite`.
struct KeyPlace {
  const Suite* suite;
  size_t offset;
  size_t size;
  bool found_by_screen = false;

  // If not, the place is tested only for plain keys.
  [[nodiscard]] bool fits_hidden_key() const;

  bool operator==(const KeyPlace&) const = default;
};

enum class Verdict : uint8_t { pass, fail, too_few_samples };

// The result of one test.
struct Finding {
  std::string_view id;            // never changes, such as "no-low-order-point"
  std::string_view title;         // the fault, in a few words
  std::string advice;             // what an implementation that fails probably did, and how to mend it
  std::optional<KeyPlace> place;  // none if the test was of the whole strings
  uint64_t strings;               // that the test saw
  uint64_t strings_needed;        // to find the fault 99 times in 100

  // A test may make several counts. This is the one that looks least random.
  std::string counted;
  uint64_t observed;
  uint64_t trials;
  double expected;

  double p_value;    // an upper bound on the chance that random strings do as badly in this test
  double threshold;  // the test fails if p_value is at most this, its share of the false-alarm rate
  Verdict verdict = Verdict::too_few_samples;
  bool explained_by_fixed_bits = false;  // the test failed, but bits that never change could be the only cause
};

// A certain bias fails a test. Chance alone makes a few bits suspect.
enum class Bias : uint8_t { none, suspect, certain };

struct BitFinding {
  uint64_t ones;
  uint64_t strings;
  Bias bias;
};

// What the screen looked at: keys on `curve`, and plain keys on any curve, at each offset up to `last_offset`.
struct Screening {
  const Suite* curve;
  size_t last_offset;
  size_t places;   // pairs of an offset and a size
  size_t strings;  // that it read at every place
};

// The strings' lengths, as they were given.
struct Lengths {
  size_t shortest = SIZE_MAX;
  size_t longest = 0;
  std::optional<size_t> cut_to;  // if any string was cut short: what all of the first block had, up to the limit
};

struct AuditReport {
  const Suite* suite;
  uint64_t strings = 0;
  Lengths lengths{};
  std::map<size_t, uint64_t> strings_by_size{};  // by the number of bytes that were tested
  uint64_t strings_remembered = 0;               // the tests for repeats cover these, from the first string on

  bool tested_as_hidden_keys = false;  // whole strings had the size of the suite's hidden keys or ciphertexts
  bool tested_for_mlkem = false;       // they were long enough to hold a polynomial of ML-KEM
  std::vector<KeyPlace> places{};      // by offset
  std::optional<Screening> screening{};

  std::vector<Finding> findings{};  // of the whole strings, and then of each place
  std::vector<BitFinding> bits{};   // from bit 0 of the first byte on

  // `fail` if any test fails, else `pass` if any passes. A pass means only that no known distinguisher was found.
  [[nodiscard]] Verdict verdict() const;

  // One fault can fail several tests, so the likeliest root cause comes first.
  [[nodiscard]] std::vector<Finding> failures() const;

  // Whether the whole strings, or any part of them, had the size of a hidden key.
  [[nodiscard]] bool had_own_tests() const;

  // The ids or the titles of the tests that had too few samples, each once.
  [[nodiscard]] std::vector<std::string> skipped(std::string_view Finding::*label) const;

  // The curves and offsets that were tested in full, as in "read as hidden keys on p256 at offsets 0 and 36".
  [[nodiscard]] std::string coverage() const;
};

struct AuditOptions {
  std::string kernel{};  // as for Engine
  unsigned threads = 1;  // each needs a stack of `engine_stack_size`; their number does not affect the report
  uint32_t repeat_limit = audit_repeat_limit;
  bool screens = true;  // the screen takes seconds on long strings; without it, only their ends are tested as keys
};

class Audit {
 public:
  explicit Audit(const Suite& suite, AuditOptions options = {});
  ~Audit();

  // Give the strings in the order in which they were made. They are cut to a common length, unless each has one of the
  // suite's `audited_sizes`. A string after the first block that is shorter still is tested as far as it reaches.
  void add(ByteView string);

  AuditReport report();

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace ellig
