// Two vectors that act as one vector with twice the lanes. Each step of a field multiplication depends on the one
// before, and the CPU cannot look far enough ahead to overlap it with the next multiplication. With a Twin, every
// instruction is followed by an independent one, which hides that latency.
#pragma once

#include "core/lanes/lanes.hpp"

namespace ellig {

template <class Vector>
struct Twin {
  using Element = std::remove_cvref_t<decltype(Vector{}[0])>;
  static constexpr size_t half = element_count<Vector>;

  Vector left, right;

  template <class Function>
  static constexpr Twin of(const Function& value) {
    return {from_lanes<Vector>(value), from_lanes<Vector>([&](size_t lane) { return value(half + lane); })};
  }

  Element operator[](size_t lane) const { return lane < half ? left[lane] : right[lane - half]; }

  // Converts between signed and unsigned lanes.
  template <class Other>
  [[gnu::always_inline]] explicit operator Twin<Other>() const {
    return {Other(left), Other(right)};
  }

  [[gnu::always_inline]] friend constexpr Twin operator~(const Twin& a) { return {~a.left, ~a.right}; }

  // NOLINTBEGIN(bugprone-macro-parentheses): the parameter is an operator
#define ELLIG_TWIN_OPERATOR(op)                                                                   \
  [[gnu::always_inline]] friend constexpr Twin operator op(const Twin& a, const Twin& b) {        \
    return {a.left op b.left, a.right op b.right};                                                \
  }                                                                                               \
  [[gnu::always_inline]] friend constexpr Twin operator op(const Twin& a, std::integral auto b) { \
    return {a.left op static_cast<Element>(b), a.right op static_cast<Element>(b)};               \
  }                                                                                               \
  [[gnu::always_inline]] friend constexpr Twin operator op(std::integral auto a, const Twin& b) { \
    return {static_cast<Element>(a) op b.left, static_cast<Element>(a) op b.right};               \
  }                                                                                               \
  [[gnu::always_inline]] friend constexpr void operator op##=(Twin& a, const auto& b) { a = a op b; }
  ELLIG_TWIN_OPERATOR(+)
  ELLIG_TWIN_OPERATOR(-)
  ELLIG_TWIN_OPERATOR(*)
  ELLIG_TWIN_OPERATOR(&)
  ELLIG_TWIN_OPERATOR(|)
  ELLIG_TWIN_OPERATOR(^)
  ELLIG_TWIN_OPERATOR(<<)
  ELLIG_TWIN_OPERATOR(>>)
#undef ELLIG_TWIN_OPERATOR
  // NOLINTEND(bugprone-macro-parentheses)
};

// Applies a function of single vectors to the left halves of the operands, and then to the right halves.
template <auto Instruction, class... Vectors>
[[gnu::always_inline]] inline auto on_both(const Twin<Vectors>&... operands) {
  return Twin<decltype(Instruction(operands.left...))>{Instruction(operands.left...), Instruction(operands.right...)};
}

}  // namespace ellig
