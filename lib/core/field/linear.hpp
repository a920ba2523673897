// The additions and subtractions of a four-way formula (see four_way.hpp). Between two vector multiplications, each
// lane is replaced by a linear combination of lanes. For example, with x = lane(0) and y = lane(1), linear<y − x,
// y + x, 2 * x, 0>(a) has those four values in its lanes.
//
// The back end supplies shuffle<Lane…>(a, b), which picks four of the eight lanes of two Words, and
// times_lanes<Factor…>(word), which multiplies each lane by a small constant. The latter need only be right for values
// as small as the limbs that a multiplication returns.
#pragma once

#include "core/field/four_way.hpp"

namespace ellig {

// A linear combination of lanes. The coefficient of lane i is the i-th signed digit in base 256, so forms can be added
// and scaled with ordinary integer arithmetic.
using Form = int64_t;

// Lanes 4 to 7 are those of a second vector.
constexpr Form lane(int index) { return Form{1} << 8 * index; }

// Splits four forms, one for each output lane, into terms. Each term costs one shuffle and at most one scaling.
struct LinearMap {
  struct Term {
    std::array<int, 4> lanes{0, 1, 2, 3};
    std::array<int, 4> factors{};

    [[nodiscard]] constexpr bool scales() const { return factors != std::array{1, 1, 1, 1}; }
  };
  std::array<Term, 4> terms;
  size_t count = 0;
  unsigned added = 1, subtracted = 0;  // the largest sums of one form's positive and negative coefficients

  constexpr explicit LinearMap(const std::array<Form, 4>& forms) {
    for (size_t to = 0; to < forms.size(); ++to) {
      const uint64_t digits = static_cast<uint64_t>(forms[to]) + 0x8080808080808080;
      size_t used = 0;
      std::array<unsigned, 2> totals{};
      for (size_t step = 0; step < 8; ++step) {
        const size_t from = to ^ step;  // nearby lanes first, since they need the cheapest shuffles
        const int factor = static_cast<int>(digits >> 8 * from & 0xff) - 0x80;
        if (factor == 0) continue;
        terms[used].lanes[to] = static_cast<int>(from);
        terms[used++].factors[to] = factor;
        totals[factor < 0] += static_cast<unsigned>(std::max(factor, -factor));
      }
      count = std::max(count, used);
      added = std::max(added, totals[0]);
      subtracted = std::max(subtracted, totals[1]);
    }
  }

  [[nodiscard]] constexpr bool only_moves() const { return count == 1 && !terms[0].scales(); }
};

// The template arguments are plain integers to avoid a bug in GCC 12, which treats two array arguments as equal if they
// differ only in the positions of their zeros.
template <class L, size_t Term, Form... Forms, class Word>
[[gnu::always_inline]] inline Word sum_of_terms(const Word& a, const Word& b) {
  constexpr LinearMap map({Forms...});
  constexpr auto from = map.terms[Term].lanes;
  constexpr auto by = map.terms[Term].factors;
  Word word = L::template shuffle<from[0], from[1], from[2], from[3]>(a, b);
  if constexpr (map.terms[Term].scales()) word = L::template times_lanes<by[0], by[1], by[2], by[3]>(word);
  if constexpr (Term + 1 < map.count) word = word + sum_of_terms<L, Term + 1, Forms...>(a, b);
  return word;
}

// Returns the element whose four lanes are these forms, evaluated on the lanes of a and b. Like any other sum, it is
// not carried.
template <Form A, Form B, Form C, Form D = C, class Four>
[[gnu::always_inline]] inline auto linear(const Four& a, const Four& b) {
  constexpr LinearMap map({A, B, C, D});
  const auto limb = [&](size_t i) __attribute__((always_inline)) {
    return sum_of_terms<typename Four::L, 0, A, B, C, D>(a.limb[i], b.limb[i]);
  };
  using Product = decltype(square(a));
  static_assert(map.only_moves() || std::same_as<Four, Product> ||
                std::same_as<Four, decltype(lazy_square(Product{}))>);
  if constexpr (map.added == 1 && map.subtracted == 0) {
    Four moved;
    UNROLLED_FOR (size_t i = 0; i < moved.limb.size(); ++i) moved.limb[i] = limb(i);
    return moved;
  } else {
    return from_signed_limbs<map.added, map.subtracted>(a, limb);
  }
}

template <Form A, Form B, Form C, Form D = C, class Four>
[[gnu::always_inline]] inline auto linear(const Four& a) {
  return linear<A, B, C, D>(a, a);
}

}  // namespace ellig
