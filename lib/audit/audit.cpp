// Gathers strings into blocks, decides from the first block where to test, and counts each block on several threads.
#include "ellig/audit.hpp"

#include <algorithm>

#include "audit/places.hpp"
#include "audit/screen.hpp"
#include "audit/verdicts.hpp"
#include "audit/workers.hpp"

namespace ellig {

using audit::NumberedString;
using audit::Strings;
using audit::Tally;

class Audit::State {
 public:
  State(const Suite& suite, AuditOptions options)
      : suite_(suite), own_sizes_(audited_sizes(suite)), options_(std::move(options)) {}

  void add(ByteView string) {
    lengths_.shortest = std::min(lengths_.shortest, string.size());
    lengths_.longest = std::max(lengths_.longest, string.size());
    const ByteView kept = string.first(std::min(string.size(), audit_longest_string));
    if (kept.size() < string.size()) was_cut_ = true;
    block_.emplace_back(kept.begin(), kept.end());
    if (block_.size() == audit_block_size) count_block();
  }

  AuditReport report() {
    if (!block_.empty()) count_block();
    if (tallies_.empty()) return {.suite = &suite_};

    const Tally& whole = tallies_.front();
    AuditReport report{.suite = &suite_,
                       .strings = whole.strings,
                       .lengths = lengths_,
                       .strings_remembered = std::min<uint64_t>(whole.strings, whole.subject.repeat_limit),
                       .tested_as_hidden_keys = whole.hidden_keys > 0 || !whole.digits.empty(),
                       .tested_for_mlkem = whole.has_polynomials(),
                       .screening = screening_};
    if (was_cut_) report.lengths.cut_to = common_length_;
    for (const auto& [size, sums] : whole.by_size) report.strings_by_size[size] = sums.strings;
    audit::judge(tallies_, report);
    return report;
  }

 private:
  [[nodiscard]] bool is_own_size(size_t size) const { return std::ranges::count(own_sizes_, size) > 0; }

  void count_block() {
    const bool is_first = tallies_.empty();
    if (is_first) {
      common_length_ = std::min(lengths_.shortest, audit_longest_string);
      keeps_own_sizes_ = std::ranges::all_of(block_, [&](const auto& string) { return is_own_size(string.size()); });
    }
    std::vector<NumberedString> strings;
    uint64_t number = is_first ? 0 : tallies_.front().strings;
    for (const ByteView string : block_) {
      const bool is_cut = string.size() > common_length_ && !(keeps_own_sizes_ && is_own_size(string.size()));
      was_cut_ |= is_cut;
      strings.push_back({is_cut ? string.first(common_length_) : string, ++number});
    }
    if (is_first) start_tallies(choose_places(strings));
    count(strings);
    block_.clear();
  }

  std::vector<KeyPlace> choose_places(Strings strings) {
    std::vector<KeyPlace> places = audit::end_places(suite_, common_length_);
    const std::vector<KeyPlace> candidates = audit::places_to_screen(suite_, common_length_);
    if (candidates.empty() || !options_.screens) return places;

    const auto [suspects, strings_screened] = audit::screen(candidates, strings, options_);
    screening_ = {.curve = candidates.front().suite,
                  .last_offset = std::ranges::max(candidates, {}, &KeyPlace::offset).offset,
                  .places = candidates.size(),
                  .strings = strings_screened};
    for (const KeyPlace& suspect : suspects) {
      if (std::ranges::count(places, suspect) == 0) places.emplace_back(suspect).found_by_screen = true;
    }
    return places;
  }

  void start_tallies(std::vector<KeyPlace> places) {
    std::ranges::sort(places, {}, [](const KeyPlace& place) { return std::pair(place.offset, place.size); });
    const auto limit = static_cast<uint32_t>(options_.repeat_limit / (1 + places.size()));
    const bool is_searched =
        std::ranges::any_of(places, [](const KeyPlace& place) { return !place.suite->kem && !place.found_by_screen; });
    tallies_.reserve(1 + places.size());
    tallies_.emplace_back(audit::Subject{.suite = &suite_, .is_searched = is_searched, .repeat_limit = limit});
    for (const KeyPlace& place : places)
      tallies_.emplace_back(audit::Subject{.suite = place.suite, .place = place, .repeat_limit = limit});
  }

  // Each task counts a slice of the strings for one tally. A slice is large enough for the kernels' full speed, but
  // long strings come in smaller slices to bound each thread's memory.
  void count(Strings strings) {
    struct Task {
      Tally& total;
      Strings slice;
      Tally part;
    };
    std::vector<Task> tasks;
    for (Tally& tally : tallies_) {
      const size_t size = tally.subject.place ? tally.subject.place->size : common_length_;
      const size_t slice_size = size <= 128 ? 512 : 128;
      for (size_t at = 0; at < strings.size(); at += slice_size)
        tasks.push_back({tally, strings.subspan(at, std::min(slice_size, strings.size() - at)), Tally(tally.subject)});
    }
    audit::run_tasks(options_, tasks.size(), [&](size_t i, Engines& engines) {
      tasks[i].part.count(tasks[i].slice, engines);
      tasks[i].part.count_plain_keys(tasks[i].slice, engines);
    });
    for (const Task& task : tasks) task.total.append(task.part);
  }

  const Suite& suite_;
  std::vector<size_t> own_sizes_;
  AuditOptions options_;

  std::vector<std::vector<uint8_t>> block_;  // the strings that are not counted yet
  Lengths lengths_;
  bool was_cut_ = false;

  // The first block decides these.
  size_t common_length_ = 0;
  bool keeps_own_sizes_ = false;  // the input is a list of keys, whose sizes may differ
  std::optional<Screening> screening_;
  std::vector<Tally> tallies_;  // of the whole strings, and then of each place
};

Audit::Audit(const Suite& suite, AuditOptions options) : state_(std::make_unique<State>(suite, std::move(options))) {}

Audit::~Audit() = default;

void Audit::add(ByteView string) { state_->add(string); }

AuditReport Audit::report() { return state_->report(); }

}  // namespace ellig
