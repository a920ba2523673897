#include "core/curves/curve1174/curve.hpp"
#include "core/map/elligator1.hpp"
#include "proofs/record/formulas.hpp"

using namespace ellig;
using namespace ellig::proofs;

int main() {
  using C = curve1174::Curve<Symbolic>;
  record_prime_field<C::F>();
  record_group<C::Point>("group/");
  record_elligator<Elligator1<C>>();
}
