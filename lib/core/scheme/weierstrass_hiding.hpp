// Elligator Squared on a Weierstrass curve. The string is one integer, whose digits in base p are the coefficients of
// t₂ and then of t₁, lowest first.
#pragma once

#include "core/group/weierstrass_codec.hpp"
#include "core/integer/digits.hpp"
#include "core/scheme/squared.hpp"

namespace ellig {

// Adapts a SlottedMap, whose images are affine, to the PointMap that hash-to-curve needs.
template <class C, class Map>
struct ToProjective {
  template <class Function>
  static auto map(size_t size, const Function& t) {
    const auto images = Map::images(size, t);
    return tabulate<typename C::F::L>(size, [&](size_t i) { return C::Point::from_affine(images[i]); });
  }
};

// If a PayloadRadix is given, the string has one more digit, the payload, below those of the elements, and is 32 bytes
// longer. ECDSA keeps its s there.
template <class ItsCodec, class Map, Uint256... PayloadRadix>
class WeierstrassHiding {
 public:
  using Codec = ItsCodec;

 private:
  using C = typename Codec::C;
  using F = typename C::F;
  using L = typename F::L;
  using Point = typename C::Point;
  static_assert(SlottedMap<Map, C>);

  static constexpr Uint256 p = BaseOf<F>::P::modulus;
  static constexpr bool has_cofactor = requires(Point point) { C::in_subgroup(point); };

  static constexpr size_t element_size = 32 * degree<F>;
  static constexpr size_t payload_size = 32 * sizeof...(PayloadRadix);
  static constexpr size_t size = 2 * element_size + payload_size;
  using Layout = std::conditional_t<degree<F> == 1, Digits<size, PayloadRadix..., p, p>,
                                    Digits<size, PayloadRadix..., p, p, p, p>>;

 public:
  // A batch of strings, split into their digits.
  class Parts : public Scratch<Layout::parts_size, C::batch> {
   public:
    explicit Parts(const ColumnIn& strings) : Scratch<Layout::parts_size, C::batch>(strings.count) {
      for (size_t i = 0; i < strings.count; ++i) Layout::split(strings[i].data(), (*this)[i].data());
    }

    [[nodiscard]] ColumnOut payloads() const { return this->field(0, payload_size); }
    [[nodiscard]] ColumnOut seconds() const { return this->field(payload_size, element_size); }
    [[nodiscard]] ColumnOut firsts() const { return this->field(payload_size + element_size, element_size); }
  };

  // A target is the point that f(t₁) + f(t₂) must equal, as x and y, followed by the payload.
  static void write_targets(const Batch<Point, L>& points, const ColumnOut& targets) {
    const auto affine = to_affine(points);
    for (size_t i = 0; i < affine.size(); ++i) write(targets, i, affine[i]);
  }

  // On a curve with a cofactor, adds to each key a uniform point of the cofactor subgroup, R − project(R) for a uniform
  // R. Otherwise every decoded point would have prime order, which an observer could test.
  static void choose_targets(Context& context, PointsIn keys, ColumnOut targets, ColumnOut statuses) {
    auto points = Codec::read_keys(keys, statuses);
    if constexpr (has_cofactor) {
      const auto uniform = bare_points(Parts(Draws<size, C::batch>(context, statuses.count)));
      const auto projected = C::project(uniform);
      for (size_t i = 0; i < points.size(); ++i) points[i] += uniform[i] - projected[i];
    }
    write_targets(points, targets);
  }

  // Draws a whole random string, keeps its t₁ and the quotient above the digits, and replaces its t₂ and its payload.
  // The attempt fails if the slot holds no t₂, or if the new integer is too large for the string.
  static void attempt(Context& context, ColumnIn targets, ColumnOut hidden, ColumnOut verdicts) {
    const Draws<size + 1, C::batch> draws(context, verdicts.count);
    const Parts parts(draws);
    const Queries queries(verdicts.count);
    copy_records(draws.field(size, 1), queries.slots());
    write_queries(targets, parts.firsts(), queries, verdicts);
    write_preimages(queries, parts.seconds(), verdicts);
    copy_records(targets.field(2 * element_size, payload_size), parts.payloads());
    ct::unpoison(verdicts.data, verdicts.count);  // as in write_preimages
    for (size_t i = 0; i < verdicts.count; ++i) {
      if (is_ok(verdicts, i))
        refuse(verdicts, i, ~Layout::join(parts[i].data(), hidden[i].data()), Status::no_bare_encoding);
    }
  }

  static void encode(Context& context, PointsIn keys, ColumnOut hidden, ColumnOut statuses) {
    encode_squared<WeierstrassHiding, size>(context, keys, hidden, statuses);
  }

  // f(t₁) + f(t₂)
  static Batch<Point, L> bare_points(const Parts& parts) {
    const auto firsts = images(parts.firsts());
    const auto seconds = images(parts.seconds());
    return tabulate<L>(firsts.size(), [&](size_t i) { return Point::from_affine(firsts[i]) + seconds[i]; });
  }

  static void decode(ColumnIn hidden, ColumnOut keys) { Codec::write(keys, projections(bare_points(Parts(hidden)))); }

  static void inspect(ColumnIn hidden, ColumnOut decoded, ColumnOut columns) {
    const TraitColumns traits{columns};
    const Parts parts(hidden);
    copy_records(parts.firsts(), traits.halves(0));
    copy_records(parts.seconds(), traits.halves(1));
    const auto points = bare_points(parts);
    const auto keys = to_affine(projections(points));
    Codec::write(decoded, keys);
    for (size_t i = 0; i < keys.size(); ++i) {
      traits.set(Trait::odd_key, i, is_odd(keys[i].y));
      traits.set(Trait::odd_first, i, is_odd(read(parts.firsts(), i)));
      traits.set(Trait::odd_second, i, is_odd(read(parts.seconds(), i)));
      traits.set<L>(Trait::low_residues, i, low_residues(hidden, i));
      if constexpr (has_cofactor) traits.set(Trait::in_subgroup, i, C::in_subgroup(points[i]));
    }
    count_preimages(images(parts.seconds()), traits);
  }

 private:
  // A point, and the slot in which to look for its preimage.
  struct Queries : Scratch<2 * element_size + 1, C::batch> {
    using Scratch<2 * element_size + 1, C::batch>::Scratch;

    [[nodiscard]] ColumnOut slots() const { return this->field(2 * element_size, 1); }
  };

  // Computes target − f(t₁), the point that t₂ must map to. A Legendre symbol then rejects half of the attempts, far
  // more cheaply than the square roots of write_preimages would.
  [[gnu::noinline]] static void write_queries(const ColumnIn& targets, const ColumnIn& t, const Queries& queries,
                                              const ColumnOut& verdicts) {
    const auto firsts = images(t);
    const auto rests =
        tabulate<L>(firsts.size(), [&](size_t i) { return -Point::from_affine(firsts[i]) + read_point(targets, i); });
    const auto points = to_affine(rests);
    for (size_t i = 0; i < points.size(); ++i) {
      write(queries, i, points[i]);
      const auto may_be_full = is_square(Map::discriminant(points[i].x, load_byte<L>(queries.slots(), i)));
      refuse(verdicts, i, ~may_be_full | is_identity(rests[i]), Status::no_bare_encoding);
    }
  }

  // Finds t₂ for the attempts that have not failed yet. Those are moved to the front first, so that the lanes stay
  // full.
  [[gnu::noinline]] static void write_preimages(const Queries& queries, const ColumnOut& t, const ColumnOut& verdicts) {
    // As in `sample`, failed attempts say nothing about the result that is kept.
    ct::unpoison(verdicts.data, verdicts.count);
    std::array<size_t, C::batch> records;
    size_t count = 0;
    for (size_t i = 0; i < verdicts.count; ++i) {
      records[count] = i;
      std::memmove(queries[count].data(), queries[i].data(), queries.size);
      count += is_ok(verdicts, i) ? 1 : 0;
    }
    if (count == 0) return;

    const ColumnOut left = queries.rows(0, count);
    const ColumnOut slots = queries.slots().rows(0, count);
    const auto points = tabulate<L>(group_count<L>(count), [&](size_t i) { return read_point(left, i); });
    const auto found = Map::preimages(points, [&](size_t i) { return load_byte<L>(slots, i); });
    const Verdicts<C::batch> theirs(count);
    for (size_t i = 0; i < found.size(); ++i) {
      write(left, i, found[i].value);
      refuse(theirs, i, ~found[i].exists, Status::no_bare_encoding);
    }
    for (size_t i = 0; i < count; ++i) {
      std::memcpy(t[records[i]].data(), left[i].data(), element_size);
      verdicts[records[i]][0] = theirs[i][0];
    }
  }

  static Affine<F> read_point(const ColumnIn& column, size_t group) {
    return {read(column, group), read(column.field(element_size, element_size), group)};
  }

  static void write(const ColumnOut& column, size_t group, const Affine<F>& point) {
    write(column, group, point.x);
    write(column.field(element_size, element_size), group, point.y);
  }

  static F read(const ColumnIn& column, size_t group) {
    return from_coefficients<F>(
        [&](size_t k) { return BaseOf<F>::from_words(load<L>(column.field(32 * k, 32), group)); });
  }

  static void write(const ColumnOut& column, size_t group, const F& element) {
    for (size_t k = 0; k < degree<F>; ++k)
      store<L>(column.field(32 * k, 32), group, to_words(coefficients(element)[k]));
  }

  [[gnu::noinline]] static Batch<Affine<F>, L> images(const ColumnIn& elements) {
    return Map::images(group_count<L>(elements.count), [&](size_t i) { return read(elements, i); });
  }

  static decltype(auto) projections(const Batch<Point, L>& points) {
    if constexpr (has_cofactor) {
      return C::project(points);
    } else {
      return (points);
    }
  }

  static typename L::Word low_residues(const ColumnIn& hidden, size_t group) {
    constexpr Uint256 excess = divide_shifted_vartime({1}, 256, p).remainder;
    typename L::Word count{};
    for (size_t at = 0; at < size; at += 32) {
      const auto residue = BaseOf<F>::from_words(load<L, std::endian::big>(hidden.field(at, 32), group));
      count += is_below<L>(to_words(residue), excess).bit();
    }
    return count;
  }

  static void count_preimages(const Batch<Affine<F>, L>& points, const TraitColumns& traits) {
    auto counts = tabulate<L>(points.size(), [](size_t) { return typename L::Word{}; });
    for (uint64_t slot = 0; slot < Map::slots; ++slot) {
      const auto found = Map::preimages(points, [&](size_t) { return broadcast<L>(slot); });
      for (size_t i = 0; i < points.size(); ++i) counts[i] += found[i].exists.bit();
    }
    for (size_t i = 0; i < points.size(); ++i)
      traits.set(Trait::few_preimages, i, Mask<L>::from_top_bit(counts[i] - (Map::slots / 2 + 1)));
  }
};

}  // namespace ellig
