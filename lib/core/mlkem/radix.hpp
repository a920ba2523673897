// Converts between 256 digits in base q and an integer of 384 bytes, with one integer in each lane. In both directions,
// each limb is multiplied by its weight (its place value), precomputed in the other base. Those products are
// independent of each other, unlike the steps of a repeated division, and one pass then carries their sums.
#pragma once

#include "core/mlkem/limbs.hpp"
#include "core/mlkem/polynomial.hpp"

namespace ellig::mlkem {

// The excess m is the part of the integer above its 256 digits. It is handled in pieces of 26 bits.
inline constexpr size_t excess_piece_bits = 26;
inline constexpr size_t excess_pieces = 3;

template <size_t Exponent, uint64_t Divisor>
inline constexpr uint64_t power_of_two_over = divide_shifted_vartime({1}, Exponent, {Divisor}).quotient[0];

struct Power {
  uint64_t factor;
  size_t times;
};

// The weights of `Count` limbs, each in `Columns` limbs of another base.
template <class Limbs, size_t Count, size_t Columns>
struct Weights {
  static constexpr size_t block = Limbs::block;
  static constexpr size_t blocks = Columns / block;

  // The first weight is 1, and each later one is the previous one times step(row). That step is given as a Power,
  // factor^times, so that every product here fits in 64 bits.
  template <class Step>
  consteval Weights(uint64_t base, const Step& step) {
    uint64_t weight[Columns] = {1};  // NOLINT(modernize-avoid-c-arrays): compilers evaluate std::array slowly
    for (size_t row = 0, used = 1; row < Count; ++row) {
      const auto [factor, times] = step(row);
      for (size_t time = 0; row > 0 && time < times; ++time) {
        uint64_t carry = 0;
        for (size_t i = 0; i < used; ++i, carry /= base) weight[i] = (carry += weight[i] * factor) % base;
        for (; carry != 0 && used < Columns; carry /= base) weight[used++] = carry % base;
      }
      for (size_t i = 0; i < used; ++i) limbs[i / block][row][i % block] = Limbs::constant(weight[i]);
      for (size_t i = (used + block - 1) / block; i < blocks; ++i) first_row[i] = row + 1;
    }
  }

  // NOLINTBEGIN(modernize-avoid-c-arrays): likewise
  typename Limbs::Constant limbs[blocks][Count][block]{};
  size_t first_row[blocks]{};  // the rows before this one are zero in this block, and can be skipped
  // NOLINTEND(modernize-avoid-c-arrays)
};

template <RingLanes L>
class Radix {
  using Word = typename L::Word;
  using Limbs = typename L::template Limbs<L>;
  using Sum = typename Limbs::Sum;
  static constexpr size_t lanes = lane_count<L>;

  static constexpr uint64_t q2 = uint64_t{q} * q;
  static constexpr uint64_t digit_base = Limbs::digits == 2 ? q2 : q2 * q2;
  static constexpr uint64_t binary_base = uint64_t{1} << Limbs::bits;
  static constexpr size_t digit_limbs = n / Limbs::digits;
  static constexpr size_t binary_limbs = 8 * polynomial_size / Limbs::bits;
  static constexpr size_t words = polynomial_size / 8;
  static constexpr size_t limbs_in_three_words = 192 / Limbs::bits;

  // A column cannot overflow. It sums products of a binary limb by either a limb of digits or a piece of m, plus a
  // carry that is smaller than one such product.
  static_assert(binary_limbs <= digit_limbs);
  static_assert((digit_limbs + 1) * digit_base + (excess_pieces << excess_piece_bits) <
                uint64_t{1} << (Limbs::column_bits - Limbs::bits));

 public:
  using Polynomials = std::array<Elements<L>, lanes>;

  // Writes Σ fᵢ·qⁱ + m·q²⁵⁶. The coefficients must be in [0, q), and the sum below 2^3072.
  [[gnu::noinline]] static void to_bytes(const Polynomials& f, const Words<L>& m, const Rows<L, uint8_t>& bytes) {
    static constexpr Weights<Limbs, digit_limbs + excess_pieces, binary_limbs> weights(binary_base, [](size_t row) {
      if (row > digit_limbs) return Power{1 << excess_piece_bits / 2, 2};
      return Limbs::digits == 2 ? Power{q2, 1} : Power{q, 4};
    });
    std::array<Word, digit_limbs + excess_pieces> digits;
    for (size_t i = 0; i < n / 4; i += lanes) {
      const auto quads = load_square<L>(rows_of(f), 8 * i);
      UNROLLED_FOR (size_t j = 0; j < lanes; ++j) join_digits(quads[j], &digits[(i + j) * 4 / Limbs::digits]);
    }
    for (size_t i = 0; i < excess_pieces; ++i) {
      digits[digit_limbs + i] = bit_field(m, i * excess_piece_bits, excess_piece_bits);
    }

    std::array<Word, binary_limbs> binary;
    convert(digits, weights, binary, [carry = Word{}](Sum sum) mutable {
      sum.add(carry);
      carry = sum.template top<Limbs::bits>();
      return sum.bottom() & (binary_base - 1);
    });

    std::array<Word, words> all;
    for (size_t i = 0; i < words / 3; ++i) {
      Words<L> three{};
      UNROLLED_FOR (size_t j = 0; j < limbs_in_three_words; ++j)
        put_bits(three, j * Limbs::bits, Limbs::bits, binary[i * limbs_in_three_words + j]);
      UNROLLED_FOR (size_t j = 0; j < 3; ++j) all[3 * i + j] = three[j];
    }
    for (size_t i = 0; i < words; i += lanes) store_square<L>(bytes, 8 * i, &all[i]);
  }

  // Finds the lowest 256 digits in base q of any integer of 384 bytes.
  [[gnu::noinline]] static void to_digits(const Rows<L, const uint8_t>& bytes, Polynomials& f) {
    static constexpr Weights<Limbs, binary_limbs, digit_limbs> weights(digit_base, [](size_t /*row*/) {
      return Limbs::digits == 2 ? Power{binary_base, 1} : Power{1 << 16, 3};
    });
    std::array<Word, words> all;
    for (size_t i = 0; i < words; i += lanes) {
      const auto square = load_square<L>(bytes, 8 * i);
      UNROLLED_FOR (size_t j = 0; j < lanes; ++j) all[i + j] = square[j];
    }
    std::array<Word, binary_limbs> binary;
    for (size_t i = 0; i < words / 3; ++i) {
      const Words<L> three{all[3 * i], all[3 * i + 1], all[3 * i + 2]};
      UNROLLED_FOR (size_t j = 0; j < limbs_in_three_words; ++j)
        binary[i * limbs_in_three_words + j] = bit_field(three, j * Limbs::bits, Limbs::bits);
    }

    std::array<Word, digit_limbs> digits;
    convert(binary, weights, digits, [last = Division{}](const Sum& sum) mutable {
      last = divide(sum, last.quotient);
      return last.remainder;
    });

    for (size_t i = 0; i < n / 4; i += lanes) {
      std::array<Word, lanes> quads;
      for (size_t j = 0; j < lanes; ++j) quads[j] = split_digits(&digits[(i + j) * 4 / Limbs::digits]);
      store_square<L>(rows_of(f), 8 * i, quads.data());
    }
  }

  // A quotient is the sum of two parts. Only the small one depends on all the columns before it, and the next division
  // adds that part last. So the divisions can overlap, although each takes its carry from the one before.
  struct Quotient {
    Word large, small;
  };

  struct Division {
    Quotient quotient;
    Word remainder;
  };

  // Divides a column plus its carry by digit_base, by Barrett's method in two steps, because the quotient is wider than
  // a multiplier's operand.
  //
  // `rough` estimates the top bits of the quotient, from the column alone. Its three roundings leave it less than 3 too
  // small, in units of its own last bit. `fine` estimates the quotient of the rest. It loses less than 1/4 before it is
  // rounded down, even without the carry's small part, so it is at most 1 too small, which the last line corrects.
  [[gnu::always_inline]] static Division divide(const Sum& sum, const Quotient& carry) {
    constexpr size_t log = std::bit_width(digit_base) - 1;
    constexpr size_t dropped = Limbs::column_bits - Limbs::operand_bits;
    constexpr uint64_t reciprocal = power_of_two_over<Limbs::operand_bits + log, digit_base>;

    const Word rough = Limbs::high(sum.template top<dropped>(), reciprocal);
    const Word rest = sum.bottom() - Limbs::low(rough, digit_base << (dropped - log)) + carry.large;
    const Word fine = Limbs::high(rest >> (log - 4), reciprocal) >> 4;
    const Word over = rest - Limbs::low(fine, digit_base) - digit_base + carry.small;
    const auto is_exact = Mask<L>::from_top_bit(over);
    return {{rough << (dropped - log), (~is_exact).increment(fine)}, over + is_exact.keep(broadcast<L>(digit_base))};
  }

 private:
  template <class Whole>
  static auto rows_of(Whole& polynomials) {
    using Byte = std::conditional_t<std::is_const_v<Whole>, const uint8_t, uint8_t>;
    Rows<L, Byte> rows;
    UNROLLED_FOR (size_t lane = 0; lane < lanes; ++lane) rows[lane] = reinterpret_cast<Byte*>(&polynomials[lane]);
    return rows;
  }

  // Multiplies the limbs by their weights, and passes each column in turn to next_limb(sum), which does the carrying.
  template <size_t From, size_t To, class NextLimb>
  [[gnu::always_inline]] static void convert(const std::array<Word, From>& from,
                                             const Weights<Limbs, From, To>& weights, std::array<Word, To>& to,
                                             NextLimb next_limb) {
    for (size_t block = 0; block < weights.blocks; ++block) {
      std::array<Sum, Limbs::block> sums{};
      for (size_t row = weights.first_row[block]; row < From; ++row) {
        UNROLLED_FOR (size_t i = 0; i < sums.size(); ++i) sums[i].add_product(from[row], weights.limbs[block][row][i]);
      }
      UNROLLED_FOR (size_t i = 0; i < sums.size(); ++i) to[block * sums.size() + i] = next_limb(sums[i]);
    }
  }

  // Combines four digits, which have 16 bits each in `quad`, into one limb or two.
  [[gnu::always_inline]] static void join_digits(const Word& quad, Word* limbs) {
    const auto join = [](const Word& pair) {
      return (pair & 0xffff) + L::multiply(pair >> 16 & 0xffff, broadcast<L>(q));
    };
    const Word low = join(quad);
    const Word high = join(quad >> 32);
    if constexpr (Limbs::digits == 2) {
      limbs[0] = low;
      limbs[1] = high;
    } else {
      limbs[0] = low + L::multiply(high, broadcast<L>(q2));
    }
  }

  // The inverse of join_digits. It divides by multiplying by 2^k/divisor, rounded up, which gives the exact quotient as
  // long as dividend × divisor < 2^k.
  [[gnu::always_inline]] static Word split_digits(const Word* limbs) {
    const auto split = [](const Word& two) {
      const Word upper = L::multiply(two, broadcast<L>(power_of_two_over<36, q> + 1)) >> 36;
      return two + L::multiply(upper, broadcast<L>(0x10000 - q));
    };
    if constexpr (Limbs::digits == 2) {
      return split(limbs[0]) | split(limbs[1]) << 32;
    } else {
      const Word upper = Limbs::high(limbs[0], power_of_two_over<71, q2> + 1) >> (71 - Limbs::operand_bits);
      return split(limbs[0] - L::multiply(upper, broadcast<L>(q2))) | split(upper) << 32;
    }
  }
};

}  // namespace ellig::mlkem
