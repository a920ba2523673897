// GF(2^bits − c) in lanes, with the bounds on its limbs proved by the type system.
#pragma once

#include <algorithm>

#include "core/field/pair.hpp"
#include "core/field/pseudo_mersenne/radix.hpp"

namespace ellig {

// Addition and subtraction do not carry. They return a type with a greater Weight, which bounds the limbs (see
// radix.hpp). A multiplication carries an operand first only if its weight could cause an overflow, and returns weight
// 1. In a formula, `const auto` keeps a sum uncarried ("lazy"), and `const F` carries it. That choice affects only
// speed, since the types rule out overflow either way.
//
// Backend::Multiplier<Prime> supplies Radix, fits, multiply, square and scale, as Schoolbook does.
template <class Prime, Lanes Backend, unsigned Weight = 1>
struct Fp {
  using P = Prime;
  using L = Backend;
  using Multiplier = typename L::template Multiplier<Prime>;
  using R = typename Multiplier::Radix;
  using Limbs = std::array<typename L::Word, R::limbs>;
  static_assert(R::can_carry(Weight));

  Limbs limb;

  // The low Prime::bits bits of an integer, which may be p or a little more.
  static constexpr Fp from_words(const Words<L>& words) {
    Fp result;
    UNROLLED_FOR (size_t i = 0; i < R::limbs; ++i) result.limb[i] = bit_field(words, R::position(i), exact_width(i));
    return result;
  }

  static constexpr Fp constant(const Uint256& value) {
    Fp result{};
    for (size_t i = 0; i < R::limbs; ++i) {
      result.limb[i] = broadcast<L>(bit_field(value, R::position(i), exact_width(i)));
    }
    return result;
  }
  static constexpr Fp constant(uint64_t value) { return constant(Uint256{value}); }
  static constexpr Fp one() { return {{broadcast<L>(1)}}; }

  // The form in which precomputed tables hold an element, which is the same on every back end: the integer itself.
  static Fp from_stored(const Words<L>& words) { return from_words(words); }
  [[nodiscard]] Words<L> stored() const { return to_words(*this); }

  // The width of limb i in a fully reduced element.
  static constexpr size_t exact_width(size_t i) { return std::min(R::width(i), Prime::bits - R::position(i)); }

  // Converts to another weight, carrying if that is smaller. The value does not change, so this is implicit.
  template <unsigned Other>
  [[gnu::always_inline]] operator Fp<Prime, L, Other>() const {
    if constexpr (Other >= Weight) {
      return {limb};
    } else {
      return {carry<R, L>(limb)};
    }
  }
};

// Builds an element from limb(0), limb(1), …. With more than five limbs the operands do not fit in the registers, so a
// barrier makes the compiler store each limb as soon as it is computed. Otherwise it loads whole operands first and
// spills them, which slows the Montgomery ladder by a tenth.
template <class Element, class Function>
[[gnu::always_inline]] inline Element stream_limbs(const Function& limb) {
  Element result;
  UNROLLED_FOR (size_t i = 0; i < result.limb.size(); ++i) {
    if constexpr (Element::R::limbs > 5) asm volatile("" ::: "memory");
    result.limb[i] = limb(i);
  }
  return result;
}

// Returns the element whose limbs are limb(i). It is carried only if its weight is too great for any multiplication.
template <class P, class L, unsigned Weight, class Function>
[[gnu::always_inline]] inline auto from_limbs(const Function& limb) {
  if constexpr (Fp<P, L>::Multiplier::fits(Weight, 1)) {
    return stream_limbs<Fp<P, L, Weight>>(limb);
  } else {
    return static_cast<Fp<P, L>>(stream_limbs<Fp<P, L, Weight>>(limb));
  }
}

// Like from_limbs, where limb(i) may be negative: it adds the limbs of at most `Added` elements and subtracts those of
// at most `Subtracted`. The first argument gives the type of those elements.
template <unsigned Added, unsigned Subtracted, class P, class L, unsigned A, class Function>
[[gnu::always_inline]] inline auto from_signed_limbs(const Fp<P, L, A>& /*like*/, const Function& limb) {
  using R = typename Fp<P, L>::R;
  return from_limbs<P, L, Added * A + R::zeros_above(Subtracted * A)>([&](size_t i) __attribute__((always_inline)) {
    return R::difference(i, limb(i), typename L::Word{}, Subtracted * A);
  });
}

template <class P, class L, unsigned A, unsigned B>
[[gnu::always_inline]] inline auto operator+(const Fp<P, L, A>& a, const Fp<P, L, B>& b) {
  return from_limbs<P, L, A + B>([&](size_t i) __attribute__((always_inline)) { return a.limb[i] + b.limb[i]; });
}

template <class P, class L, unsigned A, unsigned B>
[[gnu::always_inline]] inline auto operator-(const Fp<P, L, A>& a, const Fp<P, L, B>& b) {
  using R = typename Fp<P, L>::R;
  return from_limbs<P, L, A + R::zeros_above(B)>([&](size_t i) __attribute__((always_inline)) {
    return R::difference(i, a.limb[i], b.limb[i], B);
  });
}

template <class P, class L, unsigned A>
[[gnu::always_inline]] inline auto operator-(const Fp<P, L, A>& a) {
  return Fp<P, L, 0>{} - a;
}

// The result nearly always goes into a further sum, so it is never carried here.
template <class P, class L, unsigned A>
[[gnu::always_inline]] inline auto twice(const Fp<P, L, A>& a) {
  return stream_limbs<Fp<P, L, 2 * A>>([&](size_t i) __attribute__((always_inline)) { return a.limb[i] + a.limb[i]; });
}

template <class P, class L, unsigned A, unsigned B>
[[gnu::always_inline]] inline Fp<P, L> operator*(const Fp<P, L, A>& a, const Fp<P, L, B>& b) {
  using F = Fp<P, L>;
  static_assert(F::Multiplier::fits(1, 1));
  if constexpr (A < B) {
    return b * a;
  } else if constexpr (requires { requires F::Multiplier::fits_halved(A, B); }) {
    return {F::Multiplier::multiply_halved(a.limb, b.limb)};
  } else if constexpr (F::Multiplier::fits(A, B)) {
    return {F::Multiplier::multiply(a.limb, b.limb)};
  } else if constexpr (F::Multiplier::fits(A, 1)) {
    return a * static_cast<F>(b);
  } else {
    return static_cast<F>(a) * b;
  }
}

// A product without its final carry. Use it where the result only goes into sums that must be carried anyway.
template <class P, class L>
requires(Fp<P, L>::Multiplier::uncarried_weight > 0)
    [[gnu::always_inline]] inline auto lazy_product(const Fp<P, L>& a, const Fp<P, L>& b) {
  using Multiplier = typename Fp<P, L>::Multiplier;
  return Fp<P, L, Multiplier::uncarried_weight>{Multiplier::multiply_uncarried(a.limb, b.limb)};
}

template <class P, class L>
requires(Fp<P, L>::Multiplier::uncarried_weight > 0) [[gnu::always_inline]] inline auto lazy_square(const Fp<P, L>& a) {
  using Multiplier = typename Fp<P, L>::Multiplier;
  return Fp<P, L, Multiplier::uncarried_weight>{Multiplier::square_uncarried(a.limb)};
}

// An element of weight A, carried only if it is too heavy to be squared.
template <class P, class L, unsigned A>
using Squarable = Fp<P, L, Fp<P, L>::Multiplier::fits(A, A) ? A : 1>;

template <class P, class L>
[[gnu::noinline]] Fp<P, L> square_once(const typename Fp<P, L>::Limbs& a) {
  return {Fp<P, L>::Multiplier::square(a)};
}

template <class P, class L, unsigned A>
[[gnu::always_inline]] inline Fp<P, L> square(const Fp<P, L, A>& a) {
  const Squarable<P, L, A>& operand = a;
  return square_once<P, L>(operand.limb);
}

// a^(2^count), for a count of at least 1.
template <class P, class L>
[[gnu::noinline]] Fp<P, L> square(const Fp<P, L>& a, size_t count) {
  auto limbs = a.limb;
  do {
    limbs = Fp<P, L>::Multiplier::square(limbs);
  } while (--count != 0);
  return {limbs};
}

// Squares two elements `count` times each. A squaring depends on the one before it, so alternating between the two lets
// the CPU overlap them.
template <class P, class L>
[[gnu::noinline]] Pair<Fp<P, L>> square(Pair<Fp<P, L>> pair, size_t count) {
  using Multiplier = typename Fp<P, L>::Multiplier;
  for (size_t i = 0; i < 2 * count; ++i) {
    auto& limbs = pair.items[i % 2].limb;
    if constexpr (requires { Multiplier::square_by_rows(limbs); }) {
      limbs = Multiplier::square_by_rows(limbs);
    } else {
      limbs = Multiplier::square(limbs);
    }
  }
  return pair;
}

template <uint64_t Factor, class P, class L, unsigned A>
Fp<P, L> scale(const Fp<P, L, A>& a) {
  static_assert(Factor < 1 << 20 && Fp<P, L>::Multiplier::fits(A, 1));
  return {Fp<P, L>::Multiplier::scale(a.limb, broadcast<L>(Factor))};
}

// The integer in [0, p).
template <class P, class L>
[[gnu::noinline]] Words<L> canonical(const Fp<P, L>& a) {
  using F = Fp<P, L>;
  constexpr size_t n = F::R::limbs;
  auto limb = a.limb;

  // Folding the top limb's excess into the bottom leaves a value below 2p. That value is at least p exactly when adding
  // c to it carries out of the top.
  limb[0] += times<P::c>(limb[n - 1] >> F::exact_width(n - 1));
  limb[n - 1] &= (uint64_t{1} << F::exact_width(n - 1)) - 1;
  auto overflow = broadcast<L>(P::c);
  UNROLLED_FOR (size_t i = 0; i < n; ++i) overflow = (limb[i] + overflow) >> F::exact_width(i);

  Words<L> words{};
  auto carried = times<P::c>(overflow);  // with the top carry dropped, this subtracts p
  UNROLLED_FOR (size_t i = 0; i < n; ++i) {
    const auto sum = limb[i] + carried;
    put_bits(words, F::R::position(i), F::exact_width(i), sum & ((uint64_t{1} << F::exact_width(i)) - 1));
    carried = sum >> F::exact_width(i);
  }
  return words;
}

template <class P, class L, unsigned A>
Words<L> to_words(const Fp<P, L, A>& a) {
  return canonical<P, L>(a);
}

template <class P, class L, unsigned A>
Mask<L> is_zero(const Fp<P, L, A>& a) {
  return is_zero<L>(to_words(a));
}

template <class P, class L, unsigned A>
Mask<L> is_odd(const Fp<P, L, A>& a) {
  return Mask<L>::from_low_bit(to_words(a)[0]);
}

template <class P, class L, unsigned A, unsigned B>
std::enable_if_t<A != B, Fp<P, L, std::max(A, B)>> select(Mask<L> condition, const Fp<P, L, A>& yes,
                                                          const Fp<P, L, B>& no) {
  return select<L, Fp<P, L, std::max(A, B)>>(condition, yes, no);
}

}  // namespace ellig
