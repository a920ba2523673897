// Statistical tests that tell hidden keys from random bytes, one for each known way to make them wrongly.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ellig/engine.hpp"
#include "ellig/traits.hpp"
#include "ellig/types.hpp"

namespace ellig {

// Random strings fail a whole audit, of any size, with at most this probability.
inline constexpr double audit_false_alarm_rate = 1e-6;

// The repeat tests remember this many strings, at up to 50 bytes each. Every other test runs in constant memory.
inline constexpr uint32_t audit_repeat_limit = 8'000'000;

// One string, and what the curve arithmetic says of it.
struct Specimen {
  Bytes64 storage;
  uint8_t size;
  uint8_t plain_keys;  // how many of its 32-byte parts are public keys as they stand
  Traits traits;

  [[nodiscard]] ByteView string() const { return {storage.data(), size}; }
};

// `hidden` holds strings of `size` bytes, 32 or 64. This is nearly all of an audit's work, and any thread may do it.
std::vector<Specimen> examine(Engine& engine, ByteView hidden, size_t size);

enum class Verdict : uint8_t { pass, fail, too_few_samples };

struct Finding {
  std::string_view id;      // never changes, such as "no-low-order-point"
  std::string_view title;   // the fault, in a few words
  std::string_view advice;  // what an implementation that fails probably did, and how to mend it
  uint64_t strings;         // that the test saw
  uint64_t strings_needed;  // to find the fault 99 times in 100

  // Of the test's counts, the one that is least like random.
  std::string counted;
  uint64_t observed;
  uint64_t trials;
  double expected;

  double p_value;  // an upper bound on the chance that random strings do as badly in this test
  Verdict verdict = Verdict::too_few_samples;
};

enum class Bias : uint8_t { none, suspect, certain };  // a certain bias fails a test; chance alone makes a few suspects

struct BitFinding {
  uint64_t ones;
  uint64_t strings;
  Bias bias;
};

struct AuditReport {
  Curve curve;
  uint64_t single_strings;          // of 32 bytes
  uint64_t squared_strings;         // of 64 bytes
  uint64_t strings_remembered;      // the repeat tests cover these, from the first string on
  std::vector<Finding> findings{};  // one fault can fail several tests
  std::vector<BitFinding> bits{};   // from bit 0 of the first byte on

  // `fail` if any test fails, else `pass` if any passes. A pass means only that no known distinguisher was found.
  [[nodiscard]] Verdict verdict() const;
};

namespace audit {
struct Tally;
}

class Audit {
 public:
  explicit Audit(Curve curve, uint32_t repeat_limit = audit_repeat_limit);
  ~Audit();

  // Give the strings in the order in which they were made. How they are cut into batches makes no difference.
  void add(std::span<const Specimen> specimens);

  AuditReport report();

 private:
  std::unique_ptr<audit::Tally> tally_;
};

}  // namespace ellig
