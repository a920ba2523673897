// GF(2^254) = GF(2^127)[u]/(u² + u + 1) in lanes, after section 2.1 of Pornin, "Faster Complete Formulas for the
// GLS254 Binary Curve".
#pragma once

#include "core/field/binary/gf127_packed.hpp"
#include "core/field/binary/half_trace.hpp"
#include "core/field/inverses.hpp"

namespace ellig {

// f0 + u·f1
template <BinaryLanes Backend>
struct Gf254 {
  using L = Backend;
  Gf127<L> f0, f1;

  // Bits 127 and 255 are ignored.
  static Gf254 from_words(const Words<L>& words) {
    constexpr uint64_t below_top = ~uint64_t{0} >> 1;
    return {Gf127<L>::from_words(words[0], words[1] & below_top), Gf127<L>::from_words(words[2], words[3] & below_top)};
  }
  static constexpr Gf254 constant(const Uint256& bits) {
    return {Gf127<L>::constant(bits), Gf127<L>::constant({bits[2], bits[3]})};
  }
  static constexpr Gf254 one() { return constant({1}); }
  static constexpr Gf254 u() { return constant({0, 0, 1}); }

  // Precomputed tables hold an element's bits unchanged.
  static Gf254 from_stored(const Words<L>& words) { return from_words(words); }
  [[nodiscard]] Words<L> stored() const { return to_words(*this); }

  friend Gf254 operator+(const Gf254& a, const Gf254& b) { return {a.f0 + b.f0, a.f1 + b.f1}; }
};

template <class L>
Words<L> to_words(const Gf254<L>& a) {
  const auto f0 = canonical(a.f0);
  const auto f1 = canonical(a.f1);
  return {f0[0], f0[1], f1[0], f1[1]};
}

template <class L>
[[gnu::always_inline]] inline Gf254<L> operator*(const Gf254<L>& a, const Gf254<L>& b) {
  const auto low = wide_product(a.f0, b.f0);
  return {reduce(low + wide_product(a.f1, b.f1)), reduce(low + wide_product(a.f0 + a.f1, b.f0 + b.f1))};
}

// Returns a·b + c·d. The two products share their reductions.
template <class L>
[[gnu::always_inline]] inline Gf254<L> sum_of_products(const Gf254<L>& a, const Gf254<L>& b, const Gf254<L>& c,
                                                       const Gf254<L>& d) {
  const auto low = wide_product(a.f0, b.f0) + wide_product(c.f0, d.f0);
  return {reduce(low + wide_product(a.f1, b.f1) + wide_product(c.f1, d.f1)),
          reduce(low + wide_product(a.f0 + a.f1, b.f0 + b.f1) + wide_product(c.f0 + c.f1, d.f0 + d.f1))};
}

template <class L>
[[gnu::always_inline]] inline Gf254<L> operator*(const Gf127<L>& k, const Gf254<L>& a) {
  return {k * a.f0, k * a.f1};
}

template <class L>
[[gnu::always_inline]] inline Gf254<L> square(const Gf254<L>& a) {
  return {square(a.f0 + a.f1), square(a.f1)};
}

template <class L>
Gf254<L> sqrt(const Gf254<L>& a) {
  return {sqrt(a.f0 + a.f1), sqrt(a.f1)};
}

template <class L>
Gf254<L> times_u(const Gf254<L>& a) {
  return {a.f1, a.f0 + a.f1};
}

// Multiplies by u² = u + 1.
template <class L>
Gf254<L> times_u_squared(const Gf254<L>& a) {
  return {a.f0 + a.f1, a.f0};
}

template <size_t Shift, class L>
[[gnu::always_inline]] inline Gf254<L> times_z(const Gf254<L>& a) {
  return {times_z<Shift>(a.f0), times_z<Shift>(a.f1)};
}

// The Frobenius map, a^(2^127).
template <class L>
Gf254<L> conjugate(const Gf254<L>& a) {
  return {a.f0 + a.f1, a.f1};
}

template <class L>
Mask<L> is_zero(const Gf254<L>& a) {
  return is_zero<L>(to_words(a));
}

template <class L>
Mask<L> trace(const Gf254<L>& a) {
  return low_bit(a.f1);
}

template <class L>
Mask<L> low_bit(const Gf254<L>& a) {
  return low_bit(a.f0);
}

template <class F>
concept IsGf254 = std::same_as<F, Gf254<typename F::L>>;

// 1/value(i) for each i, with 1/0 = 0. Only the norms, which lie in the subfield, are inverted.
template <IsGf254 F, class Function>
Batch<F, typename F::L> inverses(size_t size, const Function& value) {
  using L = typename F::L;
  auto values = tabulate<L>(size, value);
  const auto scales = inverses<Gf127<L>>(size, [&](size_t i) {
    const auto& [f0, f1] = values[i];
    return square(f0 + f1) + f0 * f1;
  });
  for (size_t i = 0; i < size; ++i) values[i] = scales[i] * conjugate(values[i]);
  return values;
}

// For each i, solves w² + w = f + u·Tr f, where f = value(i). Of the two solutions, it returns the one whose lowest bit
// is bit(i).
template <BinaryLanes L, class Value, class Bit>
Batch<Gf254<L>, L> quadratic_roots(size_t size, const Value& value, const Bit& bit) {
  const auto f = tabulate<L>(size, value);
  auto w1 = tabulate<L>(size, [&](size_t i) { return f[i].f1; });
  half_traces(w1);

  // The equation w0² + w0 = f0 + w1² has a solution only if Tr w1 = Tr f0, which fixes the lowest bit of w1. No
  // squaring is needed, since w1² = w1 + f1 up to a constant whose half-trace is 0.
  auto w0 = tabulate<L>(size, [&](size_t i) {
    w1[i] = with_low_bit(w1[i], low_bit(f[i].f0));
    return f[i].f0 + f[i].f1 + w1[i];
  });
  half_traces(w0);
  return tabulate<L>(size, [&](size_t i) { return Gf254<L>{with_low_bit(w0[i], bit(i)), w1[i]}; });
}

}  // namespace ellig
