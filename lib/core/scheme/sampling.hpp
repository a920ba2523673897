// Rejection sampling. Every retry in the library happens here.
#pragma once

#include "core/ct/poison.hpp"
#include "core/lanes/records.hpp"

namespace ellig {

// Makes attempts for each record whose status is `ok`, until one succeeds.
//
// attempt(targets, results, verdicts) tries once for each of up to `Capacity` targets. It must draw afresh all that it
// draws: to keep any part of a failure would leave a trace in the success. The target, on the contrary, stays through
// all of a record's attempts, since drawing another would favour those that are easy to reach.
// accept(record, result) takes the success, and may overwrite that record's target.
template <Lanes L, size_t Capacity, size_t TargetSize, size_t ResultSize, class Attempt, class Accept>
void sample(const ColumnIn& targets, const ColumnIn& statuses, const Attempt& attempt, const Accept& accept) {
  ct::unpoison(statuses.data, statuses.count);  // whether an input is valid is told to the user
  std::array<size_t, Capacity> records;
  const Scratch<TargetSize, Capacity> queue(Capacity);
  const auto enqueue = [&](size_t place, size_t record) {
    records[place] = record;
    if constexpr (TargetSize > 0) std::memcpy(queue[place].data(), targets[record].data(), TargetSize);
  };

  // Those that fail move to the front and new ones join them, so the lanes stay full.
  for (size_t next = 0, waiting = 0;;) {
    for (; waiting < Capacity && next < statuses.count; ++next) {
      if (is_ok(statuses, next)) enqueue(waiting++, next);
    }
    if (waiting == 0) return;

    // The last few make several attempts at once, in lanes that would be idle. The first success counts.
    constexpr size_t least = lane_count<L> == 1 ? 1 : std::min({Capacity, 2 * lane_count<L>, size_t{16}});
    const size_t count = std::max(waiting, least / waiting * waiting);
    for (size_t i = waiting; least > 1 && i < count; ++i) enqueue(i, records[i - waiting]);

    const Scratch<ResultSize, Capacity> results(count);
    const Verdicts<Capacity> verdicts(count);
    attempt(queue.rows(0, count), results, verdicts);
    ct::unpoison(verdicts.data, count);  // a failure is independent of the success that is kept

    // They are sorted first, since no CPU could predict a branch between the two.
    std::array<size_t, Capacity> successes;
    std::array<size_t, Capacity> failures;
    size_t succeeded = 0;
    size_t failed = 0;
    for (size_t i = 0; i < waiting; ++i) {
      size_t last = i;
      while (last + waiting < count && !is_ok(verdicts, last)) last += waiting;
      successes[succeeded] = last;
      failures[failed] = i;
      succeeded += is_ok(verdicts, last) ? 1 : 0;
      failed = i + 1 - succeeded;
    }
    for (size_t i = 0; i < succeeded; ++i) accept(records[successes[i]], results[successes[i]].data());
    for (size_t i = 0; i < failed; ++i) enqueue(i, records[failures[i]]);
    waiting = failed;
  }
}

// The same, where each record's result replaces its target.
template <Lanes L, size_t Capacity, size_t Size, class Attempt>
void sample_in_place(const ColumnOut& records, const ColumnIn& statuses, const Attempt& attempt) {
  sample<L, Capacity, Size, Size>(records, statuses, attempt, [&](size_t record, const uint8_t* result) {
    std::memcpy(records[record].data(), result, Size);
  });
}

}  // namespace ellig
