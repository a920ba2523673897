// The integers modulo any prime of up to 256 bits, in lanes and in Montgomery's form: a is held as aR.
#pragma once

#include "core/field/montgomery/modulus.hpp"
#include "core/field/roots.hpp"

namespace ellig {

// An element of weight 1 is *reduced*: it is below 2p, and each limb is within its width. Multiplication takes and
// returns only reduced elements. Addition and subtraction work limb by limb without carrying, so a limb may be
// negative, and the Weight counts how many reduced elements went into the result. In a formula, `const auto` keeps a
// sum unreduced ("lazy"), and `const F` reduces it. That choice affects only speed, since a multiplication reduces its
// operands itself.
//
// Backend::Montgomery<Prime> supplies the Modulus M, multiply, square, over_r and times_constant.
template <class Prime, Lanes Backend, unsigned Weight = 1>
struct Residue {
  using P = Prime;
  using L = Backend;
  using Multiplier = typename L::template Montgomery<Prime>;
  using M = typename Multiplier::M;
  using Word = typename L::Word;
  using Limbs = std::array<Word, M::limbs>;
  using Reduced = Residue<Prime, Backend>;
  static constexpr unsigned heaviest = 128;
  static_assert(Weight <= heaviest, "the estimate of a quotient assumes a modest weight");

  Limbs limb;

  static constexpr Residue constant(const Uint256& value) {
    return from_bits(broadcast<L>(shifted_constant<P>(value, r_bits)));
  }
  static constexpr Residue constant(uint64_t value) { return constant(Uint256{value}); }
  static const Residue& one() {
    static constexpr Residue value = constant(1);
    return value;
  }

  // These reduce any integer of 256 bits, or of 512, modulo p.
  static Residue from_words(const Words<L>& words) { return from_bits(words) * power_of_two<r_bits>(); }
  static Residue from_words(const Words<L>& low, const Words<L>& high) {
    return sum_of_products(from_bits(low), power_of_two<r_bits>(), from_bits(high), power_of_two<r_bits + 256>());
  }

  // Precomputed tables hold a·2^260 mod p. R is 2^260 or 2^261, so reading an entry takes at most a shift.
  static Residue from_stored(const Words<L>& words) {
    static_assert(r_bits <= 261);
    Residue result;
    result.limb[0] = bit_field(words, 0, M::width - (r_bits - 260)) << (r_bits - 260);
    UNROLLED_FOR (size_t i = 1; i < M::limbs; ++i)
      result.limb[i] = bit_field(words, i * M::width - (r_bits - 260), M::width);
    return result;
  }
  [[nodiscard]] Words<L> stored() const { return to_words(*this * power_of_two<260>()); }

  // Reduces a sum. The value does not change, so this is implicit.
  [[gnu::always_inline]] operator Reduced() const requires(Weight > 1) { return reduce(uint64_t{Weight}); }

  // Estimates the quotient by p from the top limb, subtracts that multiple of p, and carries. The weight is an ordinary
  // argument, not a template argument, so that one proof can cover every weight.
  [[nodiscard, gnu::always_inline]] Reduced reduce(const auto weight) const {
    constexpr size_t top = M::limbs - 1;
    const auto multiple = 2 * weight + 1;  // adding this many times p makes the value positive
    const auto loan = 8 * weight + 8;      // each limb lends this to the one below, so that none is negative
    constexpr size_t shift = std::bit_width(M::limb(top)) - 11;
    constexpr uint64_t reciprocal = (uint64_t{1} << (shift + 22)) / (M::limb(top) + 1);

    const Word coarse = (limb[top] + (multiple * M::limb(top) - weight - 2)) >> shift;
    const Word quotient = reciprocal == 1 << 11 ? coarse >> 11 : Multiplier::times_constant(coarse, reciprocal) >> 22;
    Reduced result;
    Word carried{};
    UNROLLED_FOR (size_t i = 0; i <= top; ++i) {
      const auto offset =
          multiple * static_cast<uint64_t>(M::digits[i]) + (i < top ? loan << M::width : 0) - (i > 0 ? loan : 0);
      Word sum = limb[i] + offset;
      if (M::digits[i] > 0) sum -= Multiplier::times_constant(quotient, M::magnitude(i));
      if (M::digits[i] < 0) sum += Multiplier::times_constant(quotient, M::magnitude(i));
      sum += carried;
      result.limb[i] = i < top ? sum & M::mask : sum;
      carried = sum >> M::width;
    }
    return result;
  }

  // The element whose Montgomery form is this integer.
  static constexpr Residue from_bits(const Words<L>& words) {
    Residue result{};
    UNROLLED_FOR (size_t i = 0; i < M::limbs; ++i) result.limb[i] = bit_field(words, i * M::width, M::width);
    return result;
  }

 private:
  static constexpr size_t r_bits = M::limbs * M::width;

  template <size_t Bits>
  static const Residue& power_of_two() {
    static constexpr Residue value = constant(shifted_constant<P>({1}, Bits));
    return value;
  }
};

// Returns the element whose limbs are limb(i), where that adds the limbs of at most `Added` reduced elements and
// subtracts those of at most `Subtracted`.
template <unsigned Added, unsigned Subtracted, class P, class L, class Function>
[[gnu::always_inline]] inline auto from_signed_limbs(const Residue<P, L>& /*like*/, const Function& limb) {
  Residue<P, L, Added + Subtracted> result;
  UNROLLED_FOR (size_t i = 0; i < result.limb.size(); ++i) result.limb[i] = limb(i);
  return result;
}

template <class P, class L, unsigned A, unsigned B>
[[gnu::always_inline]] inline Residue<P, L, A + B> operator+(const Residue<P, L, A>& a, const Residue<P, L, B>& b) {
  Residue<P, L, A + B> sum;
  UNROLLED_FOR (size_t i = 0; i < sum.limb.size(); ++i) sum.limb[i] = a.limb[i] + b.limb[i];
  return sum;
}

template <class P, class L, unsigned A, unsigned B>
[[gnu::always_inline]] inline Residue<P, L, A + B> operator-(const Residue<P, L, A>& a, const Residue<P, L, B>& b) {
  Residue<P, L, A + B> difference;
  UNROLLED_FOR (size_t i = 0; i < difference.limb.size(); ++i) difference.limb[i] = a.limb[i] - b.limb[i];
  return difference;
}

template <class P, class L, unsigned A>
[[gnu::always_inline]] inline auto operator-(const Residue<P, L, A>& a) {
  return Residue<P, L>{} - a;
}

template <uint64_t Factor, class P, class L, unsigned A>
[[gnu::always_inline]] inline Residue<P, L, Factor * A> scale(const Residue<P, L, A>& a) {
  Residue<P, L, Factor * A> multiple;
  UNROLLED_FOR (size_t i = 0; i < multiple.limb.size(); ++i) multiple.limb[i] = times<Factor>(a.limb[i]);
  return multiple;
}

template <class P, class L, unsigned A>
[[gnu::always_inline]] inline auto twice(const Residue<P, L, A>& a) {
  return a + a;
}

// Returns the sum of the products of these pairs, with a single Montgomery reduction for all of them.
template <class P, class L, class... Pairs>
[[gnu::always_inline]] inline Residue<P, L> dot(const Pairs&... pairs) {
  using F = Residue<P, L>;
  static_assert(sizeof...(pairs) <= F::M::most_products);
  return {F::Multiplier::multiply(Factors<typename F::Limbs>{pairs.a.limb, pairs.b.limb}...)};
}

template <class P, class L, unsigned A, unsigned B>
[[gnu::always_inline]] inline Residue<P, L> operator*(const Residue<P, L, A>& a, const Residue<P, L, B>& b) {
  return dot<P, L>(Factors<Residue<P, L>>{a, b});
}

// ab + cd
template <class P, class L, unsigned A, unsigned B, unsigned C, unsigned D>
[[gnu::always_inline]] inline Residue<P, L> sum_of_products(const Residue<P, L, A>& a, const Residue<P, L, B>& b,
                                                            const Residue<P, L, C>& c, const Residue<P, L, D>& d) {
  return dot<P, L>(Factors<Residue<P, L>>{a, b}, Factors<Residue<P, L>>{c, d});
}

template <class P, class L>
[[gnu::noinline]] Residue<P, L> square_reduced(const Residue<P, L>& a) {
  return {Residue<P, L>::Multiplier::square(a.limb)};
}

template <class P, class L, unsigned A>
[[gnu::always_inline]] inline Residue<P, L> square(const Residue<P, L, A>& a) {
  return square_reduced<P, L>(a);
}

// a^(2^count)
template <class P, class L>
[[gnu::noinline]] Residue<P, L> square(Residue<P, L> a, size_t count) {
  for (size_t i = 0; i < count; ++i) a.limb = Residue<P, L>::Multiplier::square(a.limb);
  return a;
}

// Squares two elements `count` times each. A squaring depends on the one before it, so alternating between the two lets
// the CPU overlap them.
template <class P, class L>
[[gnu::noinline]] Pair<Residue<P, L>> square(Pair<Residue<P, L>> pair, size_t count) {
  for (size_t i = 0; i < 2 * count; ++i)
    pair.items[i % 2].limb = Residue<P, L>::Multiplier::square(pair.items[i % 2].limb);
  return pair;
}

// A reduced element is below 2p, so zero is held as either 0 or p.
template <class P, class L>
[[gnu::noinline]] Mask<L> is_zero_reduced(const Residue<P, L>& a) {
  typename L::Word from_zero{};
  typename L::Word from_p{};
  UNROLLED_FOR (size_t i = 0; i < a.limb.size(); ++i) {
    from_zero |= a.limb[i];
    from_p |= a.limb[i] ^ Residue<P, L>::M::limb(i);
  }
  return Mask<L>::is_zero(from_zero) | Mask<L>::is_zero(from_p);
}

template <class P, class L, unsigned A>
Mask<L> is_zero(const Residue<P, L, A>& a) {
  return is_zero_reduced<P, L>(a);
}

// Returns the integer in [0, p). Dividing by R gives at most p, so only p itself needs correcting, to 0.
template <class P, class L>
[[gnu::noinline]] Words<L> integer_of(const Residue<P, L>& a) {
  using F = Residue<P, L>;
  const F plain{F::Multiplier::over_r(a.limb)};
  Words<L> words{};
  UNROLLED_FOR (size_t i = 0; i < plain.limb.size(); ++i) put_bits(words, i * F::M::width, F::M::width, plain.limb[i]);
  return keep(~is_zero(plain), words);
}

template <class P, class L, unsigned A>
Words<L> to_words(const Residue<P, L, A>& a) {
  return integer_of<P, L>(Residue<P, L>(a));
}

template <class P, class L, unsigned A>
Mask<L> is_odd(const Residue<P, L, A>& a) {
  return Mask<L>::from_low_bit(to_words(a)[0]);
}

}  // namespace ellig
