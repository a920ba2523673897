// The proofs run each four-way formula on symbols, which have no bounds. This checks those that its linear maps state.
#include "core/field/linear.hpp"

#include <random>

#include "support/catch.hpp"

namespace ellig::test {

TEST_CASE("a linear map's terms add up to its forms, and it states their greatest weights") {
  std::mt19937_64 source(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): tests are repeatable
  for (int trial = 0; trial < 2000; ++trial) {
    std::array<std::array<int, 8>, 4> coefficients{};
    std::array<Form, 4> forms{};
    int added = 1;
    int subtracted = 0;
    for (size_t to = 0; to < 4; ++to) {
      for (uint64_t left = source() % 5; left > 0; --left)
        coefficients[to][source() % 8] = static_cast<int>(source() % 255) - 127;
      int positive = 0;
      int negative = 0;
      for (int from = 0; const int coefficient : coefficients[to]) {
        forms[to] += coefficient * lane(from++);
        (coefficient > 0 ? positive : negative) += std::abs(coefficient);
      }
      added = std::max(added, positive);
      subtracted = std::max(subtracted, negative);
    }

    const LinearMap map(forms);
    std::array<std::array<int, 8>, 4> found{};
    for (const LinearMap::Term& term : std::span(map.terms).first(map.count)) {
      for (size_t to = 0; to < 4; ++to) found[to][static_cast<size_t>(term.lanes[to])] += term.factors[to];
    }
    REQUIRE(found == coefficients);
    REQUIRE(static_cast<int>(map.added) == added);
    REQUIRE(static_cast<int>(map.subtracted) == subtracted);
  }
}

}  // namespace ellig::test
