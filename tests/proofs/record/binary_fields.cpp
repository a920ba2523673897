// Records the arithmetic of the back end ELLIG_LANES in GF(2^127) and GF(2^254), for binary_fields.py.
#include ELLIG_BACKEND_HEADER
#include "binary_lanes.hpp"

namespace ellig::proofs {
namespace {

using L = decltype(binary_lanes_like(ELLIG_LANES{}));
using Half = Gf127<L>;
using Whole = Gf254<L>;

// Inputs and results are an element's words, low and high, however the back end holds them.
using HalfWords = std::array<L::Word, 2>;

Half element(const HalfWords& words) { return Half::from_words(words[0], words[1]); }
Whole element(const std::array<HalfWords, 2>& words) { return {element(words[0]), element(words[1])}; }

auto exposed(const Half& a) { return a.words(); }
auto exposed(const Whole& a) { return std::array{a.f0.words(), a.f1.words()}; }
template <class Backend>
auto exposed(const Joined<Backend>& a) {
  return exposed(a.whole());
}
auto exposed(const Mask<L>& mask) { return mask.keep(broadcast<L>(UINT64_MAX)); }
auto exposed(const auto& words) { return words; }

template <class... Elements>
void operation(const std::string& name, const auto& function) {
  record<decltype(exposed(Elements{}))...>(
      name, [&](const auto&... words) { return exposed(function(element(words)...)); }, {lane_count<L> == 1});
}

template <class F>
void record_common(const std::string& field) {
  operation<F, F>(field + "sum", std::plus{});
  operation<F, F>(field + "product", std::multiplies{});
  operation<F>(field + "square", [](const F& a) { return square(a); });
  operation<F>(field + "sqrt", [](const F& a) { return sqrt(a); });
}

template <size_t... Shift>
void record_shifts(std::index_sequence<Shift...> /*shifts*/) {
  (operation<Half>("gf127/times_z/" + std::to_string(Shift + 1), [](const Half& a) { return times_z<Shift + 1>(a); }),
   ...);
}

// An element as the group law holds it during a multiplication by a scalar.
template <class Backend>
auto held(const Gf254<Backend>& a) {
  if constexpr (HasDoubleWords<Backend>) {
    return joined(a);
  } else {
    return a;
  }
}

void record_held() {
  operation<Whole, Whole>("held/sum", [](const Whole& a, const Whole& b) { return held(a) + held(b); });
  operation<Whole, Whole>("held/product", [](const Whole& a, const Whole& b) { return held(a) * held(b); });
  operation<Whole>("held/square", [](const Whole& a) { return square(held(a)); });
  operation<Whole, Whole, Whole, Whole>("held/sum_of_products",
                                        [](const auto&... a) { return sum_of_products(held(a)...); });
  operation<Whole>("held/times_u", [](const Whole& a) { return times_u(held(a)); });
  operation<Whole>("held/times_u_squared", [](const Whole& a) { return times_u_squared(held(a)); });
  operation<Whole>("held/conjugate", [](const Whole& a) { return conjugate(held(a)); });
  operation<Whole>("held/times_z/27", [](const Whole& a) { return times_z<27>(held(a)); });
  operation<Whole>("held/times_z/54", [](const Whole& a) { return times_z<54>(held(a)); });
  operation<Half, Whole>("held/keep", [](const Half& a, const Whole& b) { return keep(low_bit(a), held(b)); });
}

void record_all() {
  record_held();
  record_common<Half>("gf127/");
  record_shifts(std::make_index_sequence<63>{});
  operation<Half>("gf127/canonical", [](const Half& a) { return canonical(a); });
  operation<Half>("gf127/trace", [](const Half& a) { return low_bit(a); });
  operation<Half, Half, Half>("gf127/select",
                              [](const Half& a, const Half& b, const Half& c) { return select(low_bit(a), b, c); });

  record_common<Whole>("gf254/");
  operation<Whole, Whole, Whole, Whole>("gf254/sum_of_products",
                                        [](const auto&... a) { return sum_of_products(a...); });
  operation<Half, Whole>("gf254/scaling", std::multiplies{});
  operation<Whole>("gf254/times_u", [](const Whole& a) { return times_u(a); });
  operation<Whole>("gf254/times_u_squared", [](const Whole& a) { return times_u_squared(a); });
  operation<Whole>("gf254/conjugate", [](const Whole& a) { return conjugate(a); });
  operation<Whole>("gf254/canonical", [](const Whole& a) { return to_words(a); });
  operation<Whole>("gf254/trace", [](const Whole& a) { return trace(a); });
}

}  // namespace
}  // namespace ellig::proofs

int main() { ellig::proofs::record_all(); }
