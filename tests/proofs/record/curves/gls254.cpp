#include "core/curves/gls254/svdw.hpp"
#include "proofs/record/formulas.hpp"

using namespace ellig;
using namespace ellig::proofs;

int main() {
  using namespace gls254;
  using F = Gf254<Symbolic>;
  using Slope = SlopePoint<Symbolic>;
  using Map = Svdw<Symbolic>;
  record<Gf127<Symbolic>>("inverse", ellig::invert<Symbolic>);
  record_inverses<Gf127<Symbolic>>();
  record_group<ExtendedPoint<Symbolic>>("group/");
  record_endomorphism<ExtendedPoint<Symbolic>>("group/");
  record<Slope>("group/from_slope", [](const Slope& p) { return p.extended(); });
  record<Slope, Slope, F>("group/slope_sum", [](const Slope& p, const Slope& q, const F& reciprocal) {
    const SlopeSum<Symbolic> sum(p, q);
    return std::array{sum.denominator(), sum.x(reciprocal), sum.w(reciprocal)};
  });
  record<F>("map", [](const F& t) { return CosetPoint<Symbolic>(Map::map(1, always(t))[0]); });
  record<CosetPoint<Symbolic>, Mask<Symbolic>>("unmap", [](const auto& point, const auto& slot) {
    return Map::Preimage(Map::preimages(batch_of(point), batch_of(slot))[0]);
  });
}
