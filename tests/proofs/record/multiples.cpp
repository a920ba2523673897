// Records the combs and the windows for multiples.py. They run on formal points, which say only what multiple they are.
#include <deque>

#include "core/curves/bn254/curve.hpp"
#include "core/curves/curve1174/curve.hpp"
#include "core/curves/curve25519/curve.hpp"
#include "core/curves/gls254/curve.hpp"
#include "core/curves/p256/curve.hpp"
#include "core/curves/secp256k1/curve.hpp"
#include "symbols.hpp"
#include "tokens.hpp"

namespace ellig::proofs {

using OneLane = TokenLanes<1>;

struct OneRecord : OneLane {
  using FourLanes = TokenLanes<4>;
};

// The only coordinate of a formal point.
template <class Backend>
struct Multiple {
  using L = Backend;
  using Word = typename L::Word;
  static constexpr bool is_formal = true;

  Word word;

  static Multiple one() { return {1}; }
  static Multiple from_stored(const Words<L>& w) { return {Word::made_by("from_stored", w[0], w[1], w[2], w[3])}; }
  [[nodiscard]] Words<L> stored() const {
    const auto part = [&](size_t k) { return Word::made_by("stored", word, k); };
    return {part(0), part(1), part(2), part(3)};
  }
};

template <class Backend, bool AffineHasIdentity = true>
struct FormalPoint {
  using L = Backend;
  using Word = typename L::Word;
  using Addend = FormalPoint;
  using AffineAddend = FormalPoint;
  static constexpr bool affine_has_identity = AffineHasIdentity;

  Multiple<L> z;

  static FormalPoint made_by(const char* operation, const auto&... operands) {
    return {{Word::made_by(operation, operands...)}};
  }

  static FormalPoint identity() { return {}; }
  [[nodiscard]] FormalPoint addend() const { return *this; }
  [[nodiscard]] FormalPoint affine_addend(const Multiple<L>& z_inverse) const {
    return made_by("affine", z.word, z_inverse.word, uint64_t{AffineHasIdentity});
  }
  [[nodiscard]] FormalPoint endomorphism() const { return made_by("endomorphism", z.word); }

  void negate_if(Mask<L> condition) { *this = select(condition, made_by("negation", z.word), *this); }
  void operator+=(const FormalPoint& other) { *this = made_by("sum", z.word, other.z.word); }
  void add_unless(Mask<L> condition, const FormalPoint& other) { *this += select(condition, identity(), other); }
  void double_repeatedly(size_t count) { *this = made_by("doublings", z.word, count); }
  void add_then_double(const FormalPoint& other, size_t count) {
    *this += other;
    double_repeatedly(count);
  }
};

template <size_t ScalarBits, bool AffineHasIdentity>
struct Formal {
  template <class L>
  struct Curve {
    using F = Multiple<L>;
    using Point = FormalPoint<L, AffineHasIdentity>;
    static constexpr size_t scalar_bits = ScalarBits;
  };
};

// What a layout's lookup is taken to find: the entry for the digit's magnitude, or zeros for the digit 0.
template <size_t Entries>
Uint256 entry_for(const uint64_t* rows, const Several<1>& magnitude) {
  Uint256 entry;
  for (size_t k = 0; k < entry.size(); ++k) {
    std::vector<Word> operands{magnitude.words[0], 0};
    for (size_t i = 0; i < Entries; ++i) operands.push_back(word_of(rows[i * entry.size() + k]));
    entry[k] = token_of(Word::made_by("choose", operands));
  }
  return entry;
}

// The sizes of SlicedComb, with whole entries in the place of slices, which would cut the tokens apart.
struct UnslicedComb : SlicedComb {
  static constexpr auto put = RowComb::put;

  template <class Entry, class L>
  static std::array<Entry, together> lookup(const uint64_t* rows, const std::array<Digit<L>, together>& digits) {
    std::array<Entry, together> found;
    for (size_t i = 0; i < together; ++i) found[i] = {broadcast<L>(entry_for<entries>(rows, digits[i].magnitude))};
    return found;
  }
};

template <class Table>
FormalPoint<OneLane> multiple_for(const Table& table, const Several<1>& index) {
  std::vector<Word> operands{index.words[0]};
  for (const auto& row : table.addends_.rows_) std::memcpy(&operands.emplace_back(), row[0].data(), sizeof(Word));
  return {{Several<1>::of([&](size_t) { return token_of(Word::made_by("choose", operands)); })}};
}

}  // namespace ellig::proofs

namespace ellig {

using proofs::OneLane, proofs::OneRecord;

// scalars.py proves the digits themselves.
template <std::derived_from<OneLane> L, size_t Window>
requires Lanes<L>
class SignedDigits<L, Window> {
 public:
  SignedDigits() = default;
  explicit SignedDigits(const Words<L>& scalar) : scalar_(scalar) {}

  Digit<L> next() {
    const auto& [a, b, c, d] = scalar_;
    const size_t index = count_++;
    return {L::Word::made_by("digit_magnitude", Window, index, a, b, c, d),
            Mask<L>::from_low_bit(L::Word::made_by("digit_sign", Window, index, a, b, c, d))};
  }

 private:
  Words<L> scalar_;
  size_t count_ = 0;
};

template <class F, class Function>
requires F::is_formal Batch<F, typename F::L> inverses(size_t size, const Function& value) {
  return tabulate<typename F::L>(size, [&](size_t i) { return F{F::Word::made_by("inverse", value(i).word)}; });
}

template <>
Uint256 RowComb::find<4, OneLane>(const uint64_t* rows, const Digit<OneLane>& digit) {
  return proofs::entry_for<entries>(rows, digit.magnitude);
}

template <>
Uint256 RowComb::find<4, OneRecord>(const uint64_t* rows, const Digit<OneRecord>& digit) {
  return proofs::entry_for<entries>(rows, digit.magnitude);
}

template <>
const uint64_t* RowComb::find_vartime<4, OneRecord>(const uint64_t* rows, const Digit<OneRecord>& digit) {
  static std::deque<Uint256> found;  // which never moves its entries
  return found.emplace_back(find<4>(rows, digit)).data();
}

template <>
auto MultiplesVartime<proofs::FormalPoint<OneLane>, 4>::operator[](const OneLane::Word& index) const -> Addend {
  return proofs::multiple_for(*this, index);
}

template <>
auto MultiplesVartime<proofs::FormalPoint<OneLane>, 5>::operator[](const OneLane::Word& index) const -> Addend {
  return proofs::multiple_for(*this, index);
}

}  // namespace ellig

namespace ellig::proofs {
namespace {

// Builds a table in the lanes `Builder`, and then adds a multiple from it to each of `Count` sums in the lanes L.
template <class Real, class Layout, class Builder, class L, size_t Count, bool IsPublic = false>
void record_comb(const std::string& name) {
  using Family = Formal<Real::scalar_bits, Real::Point::affine_has_identity>;
  using Building = typename Family::template Curve<Builder>;
  using C = typename Family::template Curve<L>;
  using Sums = std::array<typename C::Point, Count>;
  using Scalars = std::array<std::array<Word, 4>, Count>;
  const auto add = [](const Word& point, Sums sums, const Scalars& scalars) {
    std::vector<uint64_t> table(Comb<C, Layout>::words);
    Comb<Building, Layout>::build({{broadcast<Builder>(token_of(point))}}, table.data());
    auto batch = tabulate<L>(Count, [&](size_t i) { return sums[i]; });
    constexpr auto add_multiples = IsPublic ? Comb<C, Layout>::add_multiples_vartime : Comb<C, Layout>::add_multiples;
    add_multiples(table.data(), ScalarColumn(scalars).column(), batch);
    for (size_t i = 0; i < Count; ++i) sums[i] = batch[i];
    return sums;
  };
  record<Word, Sums, Scalars>(name, add, {Count});
}

using Point = FormalPoint<OneLane>;

template <size_t Count>
void record_vartime(const std::string& name, size_t bits) {
  record<Point, SignedScalars<Point, Count>>(
      name, [&](const Point& p, const auto& scalars) { return multiply_vartime(p, scalars, bits); });
}

template <class Real>
void record_curve(const std::string& name) {
  record_comb<Real, RowComb, OneLane, OneLane, 2>(name + "/comb/rows");
  record_comb<Real, RowComb, OneLane, OneRecord, 2>(name + "/comb/four_lanes");
  record_comb<Real, RowComb, OneLane, OneRecord, 2, true>(name + "/comb/vartime");
  record_comb<Real, SparseComb, OneLane, OneLane, 2>(name + "/comb/sparse");
  record_comb<Real, UnslicedComb, TokenLanes<4>, OneLane, SlicedComb::together + 1>(name + "/comb/sliced");
  if constexpr (requires { Real::window; }) {
    constexpr size_t count = HasEndomorphism<Real> ? 2 : 1;
    record<Point, SignedScalars<Point, count>>(name + "/windows", [](const Point& p, const auto& scalars) {
      return multiply<Real::window>(p, scalars, window_scalar_bits<Real>());
    });
    record_vartime<count>(name + "/windows/vartime", window_scalar_bits<Real>());
  }
}

void record_all() {
  record_curve<curve25519::Curve<Symbolic>>("curve25519");
  record_curve<curve1174::Curve<Symbolic>>("curve1174");
  record_curve<gls254::Curve<Symbolic>>("gls254");
  record_curve<secp256k1::Curve<Symbolic>>("secp256k1");
  record_curve<p256::Curve<Symbolic>>("p256");
  record_curve<bn254::G1<Symbolic>>("bn254");

  record_vartime<1>("challenge/whole", 128);
  record_vartime<2>("challenge/halves", 64);
  for (size_t bits = 0; bits <= 256; ++bits) {
    record<Point, Point, SignedScalars<Point, 2>>("pair/" + std::to_string(bits),
                                                  [&](const Point& p, const Point& q, const auto& scalars) {
                                                    return multiply_pair_vartime(p, q, scalars, bits);
                                                  });
  }
}

}  // namespace
}  // namespace ellig::proofs

int main() { ellig::proofs::record_all(); }
