// Checks many signatures with one equation: the sum of theirs, each times a random weight of 128 bits. If one of them
// is false in a group of prime order, then whatever the others are, at most one value of its weight makes the sum true.
// Bellare, Garay and Rabin, "Fast Batch Verification for Modular Exponentiation and Digital Signatures".
//
// Everything here is public. The weights need only be unknown to whoever chose the signatures, and they are drawn after
// those are fixed.
#pragma once

#include "core/context.hpp"
#include "core/group/buckets.hpp"
#include "core/lanes/records.hpp"

namespace ellig {

inline constexpr size_t weight_bits = 128;

// A weight for every lane. A spare lane repeats the last record, and with the same weight the two errors could cancel.
template <Lanes L>
Words<L> draw_weights(Context& context) {
  std::array<Natural<weight_bits / 64>, lane_count<L>> drawn;
  context.random({reinterpret_cast<uint8_t*>(&drawn), sizeof drawn});
  ct::unpoison(&drawn, sizeof drawn);  // see above
  return in_lanes<L>([&](size_t lane) { return Uint256{drawn[lane][0], drawn[lane][1]}; });
}

// The first key alone if all are the same, since it can then be read once and its terms merged.
inline ColumnIn signers_of(const ColumnIn& keys) {
  for (size_t i = 1; i < keys.count; ++i) {
    if (!std::ranges::equal(keys[i], keys[0])) return keys;
  }
  return keys.rows(0, 1);
}

// Collects terms in the context's memory, and adds them up.
template <class Point>
class TermList {
 public:
  // Each capacity is a number of groups.
  TermList(Context& context, size_t short_capacity, size_t long_capacity) {
    static_assert(alignof(Group) <= Context::memory_alignment);
    short_ = {static_cast<Group*>(context.sum_memory((short_capacity + long_capacity) * sizeof(Group))),
              short_capacity};
    long_ = {short_.groups + short_capacity, long_capacity};
  }

  void add_short(const Terms<Point>& terms) { short_.add(terms); }
  void add_long(const Terms<Point>& terms) { long_.add(terms); }

  // The buckets take up to a megabyte. On the stack, they share the pages that reading the signatures has used.
  [[gnu::noinline]] Point sum(const auto& observe) {
    Buckets<Point> buckets;
    return buckets.sum({short_.groups, short_.size}, {long_.groups, long_.size}, observe);
  }

 private:
  using Group = Terms<Point>;

  struct Room {
    Group* groups;
    size_t capacity, size = 0;

    void add(const Group& terms) {
      if (size == capacity) __builtin_trap();
      new (groups + size++) Group(terms);
    }
  };

  Room short_, long_;
};

// Whether every signature is good. A scheme's Sum takes them a batch at a time, with a status for each that it sets if
// the record is malformed.
template <class Sum, size_t BatchSize>
bool verify_together(Context& context, ColumnIn keys, const Signing& signing, Part messages, ColumnIn signatures) {
  Sum sum(context, signatures.count);
  bool well_formed = true;
  // Inlined, its frame would stay beneath the buckets.
  const auto add = [&](ColumnIn its_keys, Part its_messages, ColumnIn its_signatures) __attribute__((noinline)) {
    if (!well_formed) return;
    const Verdicts<BatchSize> statuses(its_signatures.count);
    sum.add(its_keys, signing, its_messages, its_signatures, statuses);
    for (size_t i = 0; i < statuses.count; ++i) well_formed = well_formed && is_ok(statuses, i);
  };
  in_batches<BatchSize>(add, keys, messages, signatures);
  return well_formed && sum.holds();
}

}  // namespace ellig
