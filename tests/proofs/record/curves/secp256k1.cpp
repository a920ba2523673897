#include "core/curves/secp256k1/hash_map.hpp"
#include "core/map/swift.hpp"
#include "proofs/record/formulas.hpp"

using namespace ellig;
using namespace ellig::proofs;

int main() {
  using C = secp256k1::Curve<Symbolic>;
  using F = C::F;
  record_prime_field<F>();
  record_group<C::Point>("group/");
  record_four_way<C::Point>();
  record_endomorphism<C::Point>("group/");
  record<C::Point>("four_way/endomorphism",
                   [](const C::Point& p) { return C::Point::Spread(p).endomorphism().whole(); });
  record<F, F>("map", [](const F& u, const F& t) { return F(Swift<C>::abscissas(1, always(u), always(t))[0]); });
  record<F, F, Word>("unmap", [](const F& x, const F& u, const Word& slot) {
    return Root(Swift<C>::preimages(1, always(x), always(u), always(slot))[0]);
  });
  record<F>("hash_map", [](const F& t) { return C::Point(secp256k1::HashMap<Symbolic>::map(1, always(t))[0]); });
}
