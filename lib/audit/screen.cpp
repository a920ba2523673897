#include "audit/screen.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "audit/fixed_bits.hpp"
#include "audit/workers.hpp"

namespace ellig::audit {
namespace {

// The first round reads few strings at every place, and takes most of the time. The second reads more strings at the
// places that looked worst, to tell a weak fault from chance.
constexpr size_t first_round_strings = 128;
constexpr size_t second_round_strings = 1024;
constexpr size_t places_per_finalist = 32;

// Each suspect costs as much time, for every string of the input, as an audit of single keys.
constexpr size_t most_suspects = 8;

struct Rating {
  KeyPlace place;
  double evidence;  // about −ln p
};

// A packet that was captured twice is a repeat at every offset, which would hide everything else.
std::vector<NumberedString> distinct_sample(Strings strings) {
  std::vector<NumberedString> sample;
  std::set<std::string_view> seen;
  for (size_t i = 0; i < strings.size() && sample.size() < second_round_strings; ++i) {
    const ByteView bytes = strings[i].bytes;
    if (seen.emplace(reinterpret_cast<const char*>(bytes.data()), bytes.size()).second) sample.push_back(strings[i]);
  }
  return sample;
}

// Whether a failure of this test would suggest that a key is here, and not just some other field.
bool points_to_a_key(const Test& test, const FixedBits& fixed) {
  if (test.family == Family::bits && !fixed.any()) return false;
  if (test.family == Family::repeats && fixed.any_outside_padding()) return false;
  return !fixed.can_explain(test);
}

// A place that shares half its bytes with a flawed key may fail some of the same tests. Adding up the clear failures
// rates the true place higher.
double evidence_in(Tally& tally) {
  const double clear_failure = -std::log(audit_false_alarm_rate);
  const FixedBits fixed(tally);
  double strongest = 0;
  double clear_failures = 0;
  for (const Test& test : tests_of(tally)) {
    if (!points_to_a_key(test, fixed)) continue;
    // Where several places have fixed padding, the one that accounts for most of it is best.
    const double evidence =
        test.evidence() + static_cast<double>(test.family == Family::bits ? fixed.bytes_touched() : 0);
    strongest = std::max(strongest, evidence);
    if (evidence >= clear_failure) clear_failures += evidence;
  }
  return std::max(strongest, clear_failures);
}

// Rates each place by the first `count` strings, and sorts them with the most suspect first.
void rate(std::vector<Rating>& ratings, Strings sample, size_t count, const AuditOptions& options) {
  const auto first = [&](size_t most) { return sample.first(std::min(most, sample.size())); };
  run_tasks(options, ratings.size(), [&](size_t i, Engines& engines) {
    const KeyPlace& place = ratings[i].place;
    Tally tally({.suite = place.suite, .place = place});
    tally.count(first(count), engines);
    tally.count_plain_keys(first(count / 4), engines);  // they show sooner, and every curve must be tried
    ratings[i].evidence = evidence_in(tally);
  });
  std::ranges::sort(ratings, {}, [](const Rating& r) { return std::tuple(-r.evidence, r.place.size, r.place.offset); });
}

bool overlap(const KeyPlace& a, const KeyPlace& b) {
  return a.offset < b.offset + b.size && b.offset < a.offset + a.size;
}

}  // namespace

Suspects screen(const std::vector<KeyPlace>& candidates, Strings strings, const AuditOptions& options) {
  const std::vector<NumberedString> sample = distinct_sample(strings);
  std::vector<Rating> ratings;
  for (const KeyPlace& place : candidates) ratings.push_back({place, 0});
  rate(ratings, sample, first_round_strings, options);
  ratings.resize(std::min(ratings.size(), ratings.size() / places_per_finalist + most_suspects));
  if (sample.size() > first_round_strings) rate(ratings, sample, second_round_strings, options);

  // With about ten tests at each place, random strings yield a suspect in fewer than one audit of a thousand.
  const double enough_evidence = std::log(1e4 * static_cast<double>(candidates.size()));
  Suspects suspects{{}, std::min(sample.size(), first_round_strings)};
  for (const Rating& rating : ratings) {
    if (rating.evidence < enough_evidence || suspects.places.size() == most_suspects) break;
    if (std::ranges::none_of(suspects.places, [&](const KeyPlace& better) { return overlap(rating.place, better); }))
      suspects.places.push_back(rating.place);
  }
  return suspects;
}

}  // namespace ellig::audit
