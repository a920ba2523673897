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

  static void encode(Context& context, PointsIn keys, ColumnOut hidden, ColumnOut statuses) {
    in_batches<C::batch>(encode_batch, context, keys, hidden, statuses);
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

  static void inspect(ColumnIn hidden, ColumnOut columns) {
    const TraitColumns traits{columns};
    decode(hidden, traits.keys(33));
    for (size_t k = 0; k < 2; ++k) copy_records(half(hidden, k), traits.halves(k));
    for (size_t i = 0; i < group_count<L>(hidden.count); ++i) {
      const F x = read(traits.keys(33).field(1, 32), i);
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

  // An attempt draws u and a case, and needs only Legendre symbols. Roots are taken for the successes alone.
  static void encode_batch(Context& context, PointsIn keys, ColumnOut hidden, ColumnOut statuses) {
    const size_t size = group_count<L>(statuses.count);
    const Draws<1, C::batch> signs(context, statuses.count);
    Codec::refuse_zeros(keys, statuses);
    const Scratch<32, C::batch> targets(statuses.count);
    const auto points = tabulate<L>(size, [&](size_t i) {
      auto key = Form::read_compressed(keys, i, statuses);
      refuse(statuses, i, ~is_square(right_side<C>(key.x)), Status::not_on_curve);
      if (keys.encoding == Encoding::x_only)
        key.odd_y = Mask<L>::from_low_bit(load_byte<L>(signs, i));  // or it would show in t
      store<L>(targets, i, key.x.stored());
      return key;
    });

    const auto attempt = [&](ColumnIn xs, ColumnOut draws, ColumnOut verdicts) {
      context.random({draws.data, draws.count * draws.size});
      for (size_t i = 0; i < group_count<L>(xs.count); ++i) {
        const F u = read(draws, i);
        const auto family = Mask<L>::from_low_bit(load_byte<L>(draws.field(32, 1), i) >> 1);
        refuse(verdicts, i, ~is_full(F::from_stored(load<L>(xs, i)), u, family) | is_zero(u), Status::no_bare_encoding);
      }
    };
    sample<L, C::batch, 32, 33>(targets, statuses, attempt, [&](size_t record, const uint8_t* draw) {
      std::memcpy(hidden[record].data(), draw, 33);
    });

    const auto t = Map::preimages(
        size, [&](size_t i) { return points[i].x; }, [&](size_t i) { return read(hidden, i); },
        [&](size_t i) { return load_byte<L>(half(hidden, 1), i); });
    for (size_t i = 0; i < size; ++i) Form::write_element(half(hidden, 1), i, with_sign(t[i].value, points[i].odd_y));
  }
};

}  // namespace ellig
