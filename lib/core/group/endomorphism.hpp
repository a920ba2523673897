// Multiplication of a point by a full-size scalar. If the curve has an endomorphism ζ that multiplies by λ, then
// kP = k₀P + k₁ζ(P) for scalars k₀ and k₁ of half the length, which halves the doublings: Gallant, Lambert and
// Vanstone, "Faster Point Multiplication on Elliptic Curves with Efficient Endomorphisms".
#pragma once

#include "core/group/windows.hpp"
#include "core/lanes/batch.hpp"
#include "core/lanes/column.hpp"

namespace ellig {

// (a₁, −b₁) and (a₂, b₂) are short vectors (a, b) with a + bλ = 0 mod ℓ, and a₁b₂ + a₂b₁ = ℓ.
struct Lattice {
  Uint256 a1, b1, a2, b2;

  // A bound on the bits of k₀ and k₁. With exact rounding, |k₀| ≤ (a₁ + a₂)/2 and |k₁| ≤ (b₁ + b₂)/2. The factor 33/64
  // in place of 1/2 allows for the approximate rounding in `split`.
  [[nodiscard]] constexpr size_t half_bits() const {
    const auto bound = [](const Uint256& x, const Uint256& y) {
      return bit_length_vartime(add_multiple({}, add_multiple(x, y, 1).value, 33).value) - 6;
    };
    return std::max(bound(a1, a2), bound(b1, b2));
  }
};

template <class C>
concept HasEndomorphism = std::same_as<decltype(C::lattice), const Lattice>;

// Returns k₀ and k₁ in two's complement, for k < ℓ. They are (k, 0) minus the lattice point that rounding finds near
// it.
template <HasEndomorphism C>
std::array<Uint256, 2> split(const Uint256& k) {
  constexpr Lattice lattice = C::lattice;
  static constexpr Natural<3> g1 = divide_shifted_vartime<3>(lattice.b2, 288, C::Order::modulus).quotient;
  static constexpr Natural<3> g2 = divide_shifted_vartime<3>(lattice.b1, 288, C::Order::modulus).quotient;
  const auto nearest = [&k](const Natural<3>& g) {  // the integer nearest to kg/2^288
    return shifted_right(add_multiple(slice<4, 4>(product(k, g)), {1}, uint64_t{1} << 31).value, 32);
  };
  const auto times = [](const Uint256& c, const Uint256& entry) {
    return slice<4>(product(slice<3>(c), slice<3>(entry)));
  };
  const Uint256 c1 = nearest(g1);
  const Uint256 c2 = nearest(g2);
  return {subtract(subtract(k, times(c1, lattice.a1)).value, times(c2, lattice.a2)).value,
          subtract(times(c1, lattice.b1), times(c2, lattice.b2)).value};
}

// Loads a group of scalars below ℓ for `multiply`: split in two if the curve has an endomorphism, and otherwise
// unchanged.
template <class C, class L = typename C::F::L>
auto window_scalars(const ColumnIn& scalars, size_t group) {
  if constexpr (HasEndomorphism<C>) {
    std::array<std::array<Uint256, 2>, lane_count<L>> halves;
    for (size_t lane = 0; lane < halves.size(); ++lane) {
      halves[lane] =
          lane > 0 && scalars.stride == 0 ? halves[0] : split<C>(load_natural(record_in<L>(scalars, group, lane)));
    }
    const auto half = [&](size_t which) {
      Words<L> words = in_lanes<L>([&](size_t lane) { return halves[lane][which]; });
      const auto negative = Mask<L>::from_low_bit(words[3] >> 63);
      auto carry = negative;
      for (auto& word : words) {
        word = negative.invert(word) + carry.bit();
        carry = carry & Mask<L>::is_zero(word);
      }
      return SignedScalar<L>{words, negative};
    };
    return std::array{half(0), half(1)};
  } else {
    return std::array{SignedScalar<L>{load<L>(scalars, group)}};
  }
}

template <class C>
constexpr size_t window_scalar_bits() {
  if constexpr (HasEndomorphism<C>) {
    return C::lattice.half_bits();
  } else {
    return C::scalar_bits;
  }
}

// Multiplies each point, which must have prime order, by its scalar.
template <class C, class L = typename C::F::L>
void multiply_each(Batch<typename C::Point, L>& points, const ColumnIn& scalars) {
  for (size_t i = 0; i < points.size(); ++i) {
    points[i] = multiply<C::window>(points[i], window_scalars<C>(scalars, i), window_scalar_bits<C>());
  }
}

template <class C, class L = typename C::F::L>
void multiply_each_vartime(Batch<typename C::Point, L>& points, const ColumnIn& scalars) {
  for (size_t i = 0; i < points.size(); ++i) {
    points[i] = multiply_vartime(points[i], window_scalars<C>(scalars, i), window_scalar_bits<C>());
  }
}

}  // namespace ellig
