// Rejection sampling. Every retry in the library happens here.
#pragma once

#include "core/ct/poison.hpp"
#include "core/lanes/records.hpp"

namespace ellig {

// Makes attempts for each record whose status is `ok`, until one succeeds.
//
// attempt(targets, results, verdicts) makes one attempt for each of up to `Capacity` targets. It must use fresh
// randomness for all of every attempt, because reusing any part of a failed one would bias the result. A record's
// target, in contrast, stays the same through all its attempts: drawing a new one would favour the targets that succeed
// most often.
//
// accept(record, result) receives the successful result, and may overwrite that record's target.
template <Lanes L, size_t Capacity, size_t TargetSize, size_t ResultSize, class Attempt, class Accept>
void sample(const ColumnIn& targets, const ColumnIn& statuses, const Attempt& attempt, const Accept& accept) {
  ct::unpoison(statuses.data, statuses.count);  // public, since the user is told whether an input is valid
  std::array<size_t, Capacity> records;
  const Scratch<TargetSize, Capacity> queue(Capacity);
  const auto enqueue = [&](size_t place, size_t record) {
    records[place] = record;
    if constexpr (TargetSize > 0) std::memcpy(queue[place].data(), targets[record].data(), TargetSize);
  };

  // Records that fail move to the front of the queue, and new records fill it up, so that the lanes stay full.
  for (size_t next = 0, waiting = 0;;) {
    for (; waiting < Capacity && next < statuses.count; ++next) {
      if (is_ok(statuses, next)) enqueue(waiting++, next);
    }
    if (waiting == 0) return;

    // When few records are left, each makes several attempts at once, in lanes that would be idle. Its first success is
    // the one that is kept.
    constexpr size_t least = lane_count<L> == 1 ? 1 : std::min({Capacity, 2 * lane_count<L>, size_t{16}});
    const size_t count = std::max(waiting, least / waiting * waiting);
    for (size_t i = waiting; least > 1 && i < count; ++i) enqueue(i, records[i - waiting]);

    const Scratch<ResultSize, Capacity> results(count);
    const Verdicts<Capacity> verdicts(count);
    attempt(queue.rows(0, count), results, verdicts);
    ct::unpoison(verdicts.data, count);  // safe: failed attempts say nothing about the result that is kept

    // Separate the successes from the failures without a branch, which the CPU would often mispredict.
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

// Like `sample`, but each record's result replaces its target.
template <Lanes L, size_t Capacity, size_t Size, class Attempt>
void sample_in_place(const ColumnOut& records, const ColumnIn& statuses, const Attempt& attempt) {
  sample<L, Capacity, Size, Size>(records, statuses, attempt, [&](size_t record, const uint8_t* result) {
    std::memcpy(records[record].data(), result, Size);
  });
}

}  // namespace ellig
