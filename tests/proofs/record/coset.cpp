// Records Curve25519's coset test for coset.py, with the two functions that `decode` uses beside it.
#include "core/curves/curve25519/curve.hpp"
#include "formulas.hpp"

using namespace ellig;
using namespace ellig::proofs;

int main() {
  using C = curve25519::Curve<Symbolic>;
  record<C::Point>("coset", [](const C::Point& point) { return Word(C::cosets(batch_of(point))[0]); });
  record<C::Point>("has_low_order", [](const C::Point& point) { return has_low_order(point).bit(); });
  record<>("low_order_points", [] {
    std::array<std::array<Word, 2>, C::cofactor> points;
    for (size_t k = 0; k < points.size(); ++k)
      points[k] = {Word::of_number(C::low_order_x[k]), Word::of_number(C::low_order_y[k])};
    return points;
  });
}
