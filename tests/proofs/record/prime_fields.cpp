// Records the arithmetic of the back end ELLIG_LANES modulo each of ELLIG_MODULI, for prime_fields.py.
#include <sstream>

#include ELLIG_BACKEND_HEADER
#include "core/field/montgomery/element.hpp"
#include "prime_lanes.hpp"

namespace ellig::proofs {
namespace {

using L = PrimeLanes<ELLIG_LANES>;

// The checker puts an unknown in the place of this factor.
constexpr uint64_t any_factor = 0xabcde;

constexpr auto sum = [](const auto& a, const auto& b) { return a + b; };
constexpr auto difference = [](const auto& a, const auto& b) { return a - b; };
constexpr auto product = [](const auto& a, const auto& b) { return a * b; };
constexpr auto negation = [](const auto& a) { return -a; };
constexpr auto doubling = [](const auto& a) { return twice(a); };
constexpr auto squaring = [](const auto& a) { return square(a); };
constexpr auto scaling = [](const auto& a) { return scale<any_factor>(a); };

// What a lane of `linear` does, for the form Added·a − Subtracted·b.
template <unsigned Added, unsigned Subtracted>
constexpr auto signed_sum = [](const auto& a, const auto& b) {
  return from_signed_limbs<Added, Subtracted>(a, [&](size_t i) { return a.limb[i] * Added - b.limb[i] * Subtracted; });
};

template <template <class, class, unsigned> class Element, class P, unsigned Weight>
constexpr size_t weight_of(const Element<P, L, Weight>& /*element*/) {
  return Weight;
}

// The facts are the weights of the arguments, and then of the result.
template <class... Arguments>
void weighed(const std::string& name, const auto& function) {
  using Result = decltype(function(Arguments{}...));
  record<Arguments...>(name, function, {weight_of(Arguments{})..., weight_of(Result{})});
}

// The greatest weight that has a type and passes a test, or 0.
template <class P>
constexpr unsigned greatest(const auto& passes) {
  unsigned weight = 0;
  for (unsigned step = 1 << 20; step > 0; step /= 2)
    weight += Fp<P, L>::R::can_carry(weight + step) && passes(weight + step) ? step : 0;
  return weight;
}

template <class F>
void record_common(const std::string& field) {
  record<Words<L>>(field + "from_words", [](const Words<L>& words) { return F::from_words(words); });
  record<F>(field + "to_words", [](const F& a) { return to_words(a); });
  record<F>(field + "repeated_square", [](const F& a) { return square(a, 1); });
  record<Pair<F>>(field + "paired_square", [](const Pair<F>& a) { return square(a, 1); });
}

// For each weight B of the lighter operand, the heaviest other that is multiplied with no carry first.
template <class P, unsigned B = 1>
void record_products(const std::string& field) {
  using Multiplier = typename Fp<P, L>::Multiplier;
  if constexpr (Multiplier::fits(B, B)) {
    const std::string name = field + "product/" + std::to_string(B);
    weighed<Fp<P, L, greatest<P>([](unsigned a) { return Multiplier::fits(a, B); })>, Fp<P, L, B>>(name, product);
    if constexpr (requires { requires Multiplier::fits_halved(B, B); }) {
      constexpr unsigned heaviest = greatest<P>([](unsigned a) { return Multiplier::fits_halved(a, B); });
      weighed<Fp<P, L, heaviest>, Fp<P, L, B>>(name + "/halved", product);
    }
    record_products<P, B + 1>(field);
  }
}

template <class P>
void record_limbs(const std::string& field) {
  using F = Fp<P, L>;
  using R = typename F::R;
  using Multiplier = typename F::Multiplier;
  constexpr unsigned carriable = greatest<P>(R::can_carry);
  constexpr unsigned scalable = greatest<P>([](unsigned a) { return Multiplier::fits(a, 1); });
  constexpr unsigned squarable = greatest<P>([](unsigned a) { return Multiplier::fits(a, a); });
  constexpr bool has_lazy_products = requires { Multiplier::uncarried_weight; };
  size_t halvable = 0;
  if constexpr (requires { Multiplier::fits_halved; })
    halvable = greatest<P>([](unsigned a) { return Multiplier::fits_halved(a, a); });

  std::vector<size_t> positions;
  for (size_t i = 0; i <= R::limbs; ++i) positions.push_back(R::position(i));
  state(field + "limbs", positions);
  state(field + "limits", {carriable, squarable, halvable, has_lazy_products});

  using Heavy = Fp<P, L, carriable>;
  using Half = Fp<P, L, carriable / 2>;
  weighed<Heavy>(field + "carry", [](const Heavy& a) -> F { return a; });
  weighed<F, F>(field + "sum", sum);
  weighed<Half, Half>(field + "sum/heavy", sum);
  weighed<Half>(field + "twice", doubling);
  weighed<F>(field + "negation", negation);
  weighed<F, F>(field + "difference", difference);
  weighed<Fp<P, L, carriable / 3>, Half>(field + "difference/heavy", difference);
  record<F, F, Word>(field + "difference/any", [](const F& a, const F& b, const Word& weight_of_b) {
    std::array<Word, R::limbs + 1> limbs_and_added_weight;
    for (size_t i = 0; i < R::limbs; ++i)
      limbs_and_added_weight[i] = R::difference(i, a.limb[i], b.limb[i], weight_of_b);
    limbs_and_added_weight.back() = R::zeros_above(weight_of_b);
    return limbs_and_added_weight;
  });
  using Product = decltype(lazy_square(F{}));
  weighed<Product, Product>(field + "signed_sum", signed_sum<2, 1>);
  weighed<Fp<P, L, scalable>>(field + "scale", scaling);
  weighed<Fp<P, L, squarable>>(field + "square", squaring);
  record_products<P>(field);
  if constexpr (has_lazy_products) {
    weighed<F, F>(field + "lazy_product", [](const F& a, const F& b) { return lazy_product(a, b); });
    weighed<F>(field + "lazy_square", [](const F& a) { return lazy_square(a); });
  }
  record_common<F>(field);
}

template <class F>
void record_saturated(const std::string& field) {
  weighed<F, F>(field + "sum", sum);
  weighed<F>(field + "twice", doubling);
  weighed<F>(field + "negation", negation);
  weighed<F, F>(field + "difference", difference);
  weighed<F>(field + "square", squaring);
  weighed<F, F>(field + "product", product);
  record_common<F>(field);
}

template <class F>
void record_residue(const std::string& field) {
  record<F>(field + "is_zero", [](const F& a) { return is_zero(a).bit(); });
  record<Words<L>, Words<L>>(field + "from_words/wide", [](const auto&... halves) { return F::from_words(halves...); });
  record<Words<L>>(field + "from_stored", F::from_stored);
}

template <class P>
void record_montgomery(const std::string& field) {
  using F = Residue<P, L>;
  using Half = Residue<P, L, F::heaviest / 2>;
  std::vector<size_t> positions;
  for (size_t i = 0; i <= F::M::limbs; ++i) positions.push_back(i * F::M::width);
  state(field + "montgomery", positions);

  record<F, Word>(field + "reduction/any", [](const F& a, const Word& weight) { return a.reduce(weight); });
  weighed<Residue<P, L, F::heaviest>>(field + "reduction", [](const auto& a) -> F { return a; });
  weighed<Half, Half>(field + "sum", sum);
  weighed<Half>(field + "twice", doubling);
  weighed<Half>(field + "negation", negation);
  weighed<Half, Half>(field + "difference", difference);
  weighed<F, F>(field + "signed_sum", signed_sum<2, 1>);
  weighed<F>(field + "scale", [](const F& a) { return scale<F::heaviest - 1>(a); });
  weighed<F>(field + "square", squaring);
  weighed<F, F>(field + "product", product);
  weighed<F, F, F, F>(field + "sum_of_products", [](const auto&... factors) { return sum_of_products(factors...); });
  record_residue<F>(field);
  record_common<F>(field);
}

template <class P>
void record_field(const std::string& field) {
  constexpr bool is_pseudo_mersenne = requires { P::c; };
  if constexpr (SaturatedLanes<L> && is_pseudo_mersenne) {
    record_saturated<Fp<P, L>>(field);
    weighed<Fp<P, L>>(field + "scale", scaling);
  } else if constexpr (SaturatedLanes<L> && (IsJustBelowR<P> || EndsIn96Ones<P>)) {
    record_saturated<Residue<P, L>>(field);
    record_residue<Residue<P, L>>(field);
    weighed<Residue<P, L>>(field + "triple", [](const auto& a) { return scale<3>(a); });
  } else if constexpr (!is_pseudo_mersenne) {
    record_montgomery<P>(field);
  } else {
    record_limbs<P>(field);
  }
}

template <class... P>
void record_fields(std::istringstream names) {
  std::string name;
  ((std::getline(names, name, ','), record_field<P>(name + "/")), ...);
}

#define ELLIG_QUOTE(...) #__VA_ARGS__
#define ELLIG_NAMES(...) ELLIG_QUOTE(__VA_ARGS__)

void record_all() { record_fields<ELLIG_MODULI>(std::istringstream(ELLIG_NAMES(ELLIG_MODULI))); }

}  // namespace
}  // namespace ellig::proofs

int main() { ellig::proofs::record_all(); }
