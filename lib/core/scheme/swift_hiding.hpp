// ElligatorSwift, as in BIP 324: a hidden key is u ‖ t, each read modulo p. They give x, and y has the sign of t.
#pragma once

#include "core/context.hpp"
#include "core/group/weierstrass_codec.hpp"
#include "core/map/swift.hpp"
#include "core/scheme/sampling.hpp"

namespace ellig {

template <class C>
class SwiftHiding {
  using F = typename C::F;
  using L = typename F::L;
  using Form = Sec1Form<C>;
  using Map = Swift<C>;

 public:
  using Codec = WeierstrassCodec<C, Form>;

  // An attempt needs only Legendre symbols. The costly square roots are left to `solve`, which runs once for each key.
  static void encode(Context& context, PointsIn keys, ColumnOut hidden, ColumnOut statuses) {
    refuse_keys(keys, statuses);
    sample<L, C::batch, 32, 33>(
        keys.field(keys.size - 32, 32), statuses,
        [&](ColumnIn xs, ColumnOut results, ColumnOut verdicts) { attempt(context, xs, results, verdicts); },
        [&](size_t record, const uint8_t* result) { std::memcpy(hidden[record].data(), result, 33); });
    in_batches<C::batch>(solve, context, keys, hidden, statuses);
  }

  static void decode(ColumnIn hidden, ColumnOut keys) {
    const auto x = abscissas(hidden);
    for (size_t i = 0; i < x.size(); ++i)
      Form::write_compressed(keys, i, {x[i], is_odd(read(half(hidden, 1), i))}, Mask<L>::none());
  }

  static void decode_x(ColumnIn hidden, ColumnOut out) {
    const auto x = abscissas(hidden);
    for (size_t i = 0; i < x.size(); ++i) Form::write_element(out, i, x[i]);
  }

  static void inspect(ColumnIn hidden, ColumnOut keys, ColumnOut columns) {
    const TraitColumns traits{columns};
    decode(hidden, keys);
    for (size_t k = 0; k < 2; ++k) copy_records(half(hidden, k), traits.halves(k));
    for (size_t i = 0; i < group_count<L>(hidden.count); ++i) {
      const F x = read(keys.field(1, 32), i);
      const F u = read(hidden, i);
      traits.set(Trait::few_preimages, i, is_full(x, u, Mask<L>::none()) ^ is_full(x, u, Mask<L>::all()));
      traits.set(Trait::odd_second, i, is_odd(read(half(hidden, 1), i)));
    }
  }

 private:
  static F read(const ColumnIn& column, size_t group) {
    return F::from_words(load<L, std::endian::big>(column, group));
  }

  static Batch<F, L> abscissas(const ColumnIn& hidden) {
    return Map::abscissas(
        group_count<L>(hidden.count), [&](size_t i) { return read(hidden, i); },
        [&](size_t i) { return read(half(hidden, 1), i); });
  }

  static Mask<L> is_full(const F& x, const F& u, Mask<L> second_family) {
    const auto [first, second] = Map::conditions(x, u, second_family);
    return is_square(first) & is_square(second);
  }

  static void refuse_keys(PointsIn keys, ColumnOut statuses) {
    Codec::refuse_zeros(keys, statuses);
    for (size_t i = 0; i < group_count<L>(statuses.count); ++i) {
      refuse(statuses, i, ~is_square(right_side<C>(Form::read_compressed(keys, i, statuses).x)), Status::not_on_curve);
    }
  }

  // Draws u and one of the two families of cases (see Swift::conditions), and succeeds if that family is full. Every
  // successful pair must be equally likely.
  //
  // The second family can be full only if x − u is a square, so for it u is computed as x − w² from a random w, which
  // saves a quarter of the attempts. Two values of w give each such u. To compensate, that family is drawn half as
  // often as the first: for 85 values of a random byte against 170. The value 255 fails the attempt.
  static void attempt(Context& context, ColumnIn xs, ColumnOut results, ColumnOut verdicts) {
    context.random({results.data, results.count * results.size});
    const ColumnOut families = results.field(32, 1);
    for (size_t i = 0; i < group_count<L>(xs.count); ++i) {
      const F x = read(xs, i);
      const F w = read(results, i);
      const auto draw = load_byte<L>(families, i);
      const auto second_family = Mask<L>::from_top_bit(draw - 85);
      const F u = select(second_family, F(x - square(w)), w);
      const auto is_void = Mask<L>::is_zero(draw ^ 255) | is_zero(u) | is_zero(w);
      refuse(verdicts, i, is_void | ~is_full(x, u, second_family), Status::no_bare_encoding);
      Form::write_element(results, i, u);
      store_byte<L>(families, i, second_family.bit());
    }
  }

  // Computes t, and writes it over the byte in which `attempt` left the family. Bits 0 and 2 of a random byte choose
  // the case within the family. Bit 1 gives an x-only key a random sign, since a fixed one would show in the sign of t.
  static void solve(Context& context, PointsIn keys, ColumnOut hidden, ColumnOut statuses) {
    const size_t size = group_count<L>(statuses.count);
    const Draws<1, C::batch> draws(context, statuses.count);
    const auto points = tabulate<L>(size, [&](size_t i) { return Form::read_compressed(keys, i, statuses); });
    const auto t = Map::preimages(
        size, [&](size_t i) { return points[i].x; }, [&](size_t i) { return read(hidden, i); },
        [&](size_t i) { return (load_byte<L>(draws, i) & 5) | load_byte<L>(half(hidden, 1), i) << 1; });
    for (size_t i = 0; i < size; ++i) {
      const auto drawn = Mask<L>::from_low_bit(load_byte<L>(draws, i) >> 1);
      const auto odd = keys.encoding == Encoding::x_only ? drawn : points[i].odd_y;
      Form::write_element(half(hidden, 1), i, with_sign(t[i].value, odd));
    }
  }
};

}  // namespace ellig
