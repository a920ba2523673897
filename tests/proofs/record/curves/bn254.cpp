#include "core/curves/bn254/curve.hpp"
#include "core/field/tower/dodecic.hpp"
#include "core/map/svdw.hpp"
#include "proofs/record/formulas.hpp"

using namespace ellig;
using namespace ellig::proofs;

namespace {

using G1 = bn254::G1<Symbolic>;
using G2 = bn254::G2<Symbolic>;

void record_tower() {
  using F2 = G2::F;
  using F6 = Fp6<G2>;
  using F12 = Fp12<G2>;
  record<F2, F2>("tower/product/2", std::multiplies{});
  record<F6, F6>("tower/product/6", std::multiplies{});
  record<F12, F12>("tower/product/12", std::multiplies{});
  record<F2>("tower/square/2", [](const F2& a) { return square(a); });
  record<F12>("tower/square/12", [](const F12& a) { return square(a); });
  record<F2>("tower/inverse/2", [](const F2& a) { return invert(a); });
  record<F12, F2, F2, F2>("tower/times_line", [](const auto&... factors) { return times_line(factors...); });
  record<F12>("tower/frobenius", [](const F12& a) { return frobenius(a); });
}

}  // namespace

int main() {
  record_prime_field<G1::F>();
  record_tower();
  record_group<G1::Point>("group/");
  record_endomorphism<G1::Point>("group/");
  record_group<G2::Point>("twist/");
  record_endomorphism<G2::Point>("twist/");
  record<G2::Point>("twist/psi", G2::psi);
  record_slotted_map<Svdw<G1>>();
}
