// Statistical tests that tell hidden keys from random bytes, one for each known way to make them wrongly.
#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ellig/engine.hpp"

namespace ellig {

// Random strings fail a whole audit, of any size, with at most this probability.
inline constexpr double audit_false_alarm_rate = 1e-6;

// The repeat tests remember this many strings, at up to 50 bytes each. Every other test runs in constant memory.
inline constexpr uint32_t audit_repeat_limit = 8'000'000;

// Any audit can look for ML-KEM's mistakes in strings of any size up to this.
inline constexpr size_t audit_longest_string = 2048;

// The sizes that belong to a suite: those of its hidden keys and ciphertexts, and the shorter ones that plain ones
// have.
std::vector<size_t> audited_sizes(const Suite& suite);

// One string, and what the arithmetic says of it.
struct Observation {
  std::vector<uint8_t> string;
  std::vector<uint8_t> plain_keys;  // for each suite that is tried, how many of its parts are public keys as they stand
  std::vector<uint8_t> key;         // that it decodes to, if it has the size of a hidden key
  Traits traits;                    // if it has the size of a hidden key
  std::vector<unsigned> lattice_counts;  // if it is long enough to hold a polynomial of ML-KEM
};

// Does nearly all of an audit's work. Each thread may have one.
class Examiner {
 public:
  explicit Examiner(const Suite& suite, std::string_view kernel = {});

  std::vector<Observation> examine(const HiddenKeys& strings);

 private:
  Engine own_;
  std::optional<Engine> lattice_;  // of a KEM's ML-KEM
  std::vector<Engine> curves_;     // every one, since plain keys may be of any
};

enum class Verdict : uint8_t { pass, fail, too_few_samples };

struct Finding {
  std::string_view id;      // never changes, such as "no-low-order-point"
  std::string_view title;   // the fault, in a few words
  std::string_view advice;  // what an implementation that fails probably did, and how to mend it
  uint64_t strings;         // that the test saw
  uint64_t strings_needed;  // to find the fault 99 times in 100

  // Of the test's counts, the one that is least like random; but for plain keys that pass, the suite's own.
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
  const Suite* suite;
  uint64_t strings;
  std::map<size_t, uint64_t> strings_by_size;  // only the sizes that were seen
  uint64_t strings_remembered;                 // the repeat tests cover these, from the first string on
  bool had_own_tests = false;       // some strings had a size that gets more than the tests of bits and plain keys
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
  explicit Audit(const Suite& suite, uint32_t repeat_limit = audit_repeat_limit);
  ~Audit();

  // Give the strings in the order in which they were made. How they are cut into batches makes no difference.
  void add(std::span<const Observation> observations);

  AuditReport report();

 private:
  std::unique_ptr<audit::Tally> tally_;
};

}  // namespace ellig
