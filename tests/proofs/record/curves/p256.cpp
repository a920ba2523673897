#include "core/curves/p256/curve.hpp"
#include "core/map/swu.hpp"
#include "proofs/record/formulas.hpp"

using namespace ellig;
using namespace ellig::proofs;

int main() {
  using C = p256::Curve<Symbolic>;
  record_prime_field<C::F>();
  record_group<C::Point>("group/");
  record_four_way<C::Point>();
  record_slotted_map<Swu<C>>();
}
