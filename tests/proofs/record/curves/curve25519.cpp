#include "core/curves/curve25519/curve.hpp"
#include "core/map/elligator2.hpp"
#include "proofs/record/formulas.hpp"

using namespace ellig;
using namespace ellig::proofs;

int main() {
  using C = curve25519::Curve<Symbolic>;
  using F = C::F;
  record_prime_field<F>();
  record_group<C::Point>("group/");
  record_four_way<C::Point>();
  record<MaskOf<F>, F, std::array<F, 4>>("ladder_step", [](MaskOf<F> swap, const F& x1, std::array<F, 4> state) {
    ladder_step<C>(swap, x1, state[0], state[1], state[2], state[3]);
    return state;
  });
  record<MaskOf<F>, F, std::array<F, 4>>("four_way/ladder_step", [](MaskOf<F> swap, const F& x1, const auto& state) {
    const auto factors = ladder_factors<C>(x1);
    return apart<F>(four_way_ladder_step(swap, factors, side_by_side<FourWay<C>::F>(state)));
  });
  record_elligator<Elligator2<C>>();
  record<F>("map_to_u", Elligator2<C>::map_to_u);
}
