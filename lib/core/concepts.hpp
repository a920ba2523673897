// What a curve's folder must supply. Functions work on one batch, of at most C::batch records, unless they say
// otherwise; they give a record a fault only if it has none yet; and nothing secret steers them.
#pragma once

#include "core/context.hpp"
#include "core/lanes/batch.hpp"
#include "core/lanes/records.hpp"

namespace ellig {

struct BaseCombs;

template <class C>
using LanesOf = typename C::F::L;

template <class C>
using PointBatch = Batch<typename C::Point, LanesOf<C>>;

// Curves

template <class C>
concept CurveGroup = requires {
  requires Lanes<typename C::F::L>;                         // F is the field of the coordinates, in the lanes L
  { C::Point::base() } -> std::same_as<typename C::Point>;  // generates the group of public keys
  { C::Order::modulus } -> std::convertible_to<Uint256>;    // that group's order ℓ, a prime
  { C::scalar_bits } -> std::convertible_to<size_t>;        // every secret scalar is below 2 to this power
  { C::batch } -> std::convertible_to<size_t>;              // the records in a batch: at most L::batch groups of lanes
  { C::combs } -> std::convertible_to<const BaseCombs&>;    // multiples of the base point, from the folder's tables.cpp
};

// y² = x³ + ax + b, of odd order. One with a cofactor adds in_subgroup(point), and project(points) onto that subgroup.
// One with an endomorphism adds the `beta` and `lattice` of group/endomorphism.hpp. To work in four lanes, one with
// a = 0 adds its b as the integer `small_b`.
template <class C>
concept WeierstrassCurve = CurveGroup<C> && requires(typename C::F f, typename C::Point point) {
  requires C::a == 0 || C::a == -3;
  { C::b } -> std::convertible_to<typename C::F>;
  C::times_3b(f);                                // 3b·f, as cheaply as b allows
  C::base;                                       // the affine coordinates of the base point
  { C::window } -> std::convertible_to<size_t>;  // the bits of a scalar that one addition takes
  C::clear_cofactor(point);                      // as in RFC 9380
};

// ax² + y² = 1 + dx²y², with a square and d not. T generates the points of low order.
template <class C>
concept EdwardsCurve = CurveGroup<C> && requires(typename C::Point point, const PointBatch<C>& points) {
  requires C::a == 1 || C::a == -1;
  { C::d } -> std::convertible_to<typename C::F>;
  C::base;                                         // x and y of the base point, as integers
  { C::cofactor } -> std::convertible_to<size_t>;  // the order of T, a power of 2
  C::low_order_x[0];                               // the x of 0, T, 2T, …
  C::low_order_y[0];                               // and their y
  C::cosets(points);                               // for each P + kT, with P of order ℓ, the number k
  C::clear_cofactor(point);                        // as in RFC 9380
};

// Codecs: points from bytes and to bytes, in each Encoding that the suite has.

template <class Codec>
concept PointCodec = CurveGroup<typename Codec::C> &&
    requires(PointsIn in, PointsOut out, ColumnIn strings, ColumnOut statuses,
             const PointBatch<typename Codec::C>& points) {
  // Takes any point of the curve. A record that is refused gives some harmless value.
  { Codec::read(in, statuses) } -> std::same_as<PointBatch<typename Codec::C>>;

  // Takes only the points of order ℓ.
  { Codec::read_keys(in, statuses) } -> std::same_as<PointBatch<typename Codec::C>>;

  Codec::write(out, points);                // canonically
  Codec::check_plain(strings, statuses);    // refuses each part of a string that would not pass for a plain key
  Codec::refuse_points(strings, statuses);  // refuses the supposed hidden keys that are points as they stand
};

// Maps from the field to the curve. They take their inputs as a function, which gives those of group i.

template <class T>
using ForEachGroup = T (*)(size_t);

// All that hashing to a curve needs.
template <class Map, class C>
concept PointMap = requires(size_t groups, ForEachGroup<typename C::F> t) {
  { Map::map(groups, t) } -> std::same_as<PointBatch<C>>;  // defined for every t
};

// An Elligator map: t and −t have one image, and no other element has it.
template <class Map, class C>
concept ElligatorMap = PointMap<Map, C> &&
    requires(typename C::F t, typename C::Point point, const PointBatch<C>& points) {
  Map::unmap(points)[0].exists;  // for about half of all points; then `value` is the t in [0, (p − 1)/2]
  { Map::has_preimage(point) } -> std::same_as<Mask<LanesOf<C>>>;  // the same, without a square root, for the audit
  { Map::is_textbook_root(t) } -> std::same_as<Mask<LanesOf<C>>>;  // whether a careless inverse would give t, or −t
};

// A map for Elligator Squared. Each preimage of a point is in exactly one slot, so a uniform slot favours none.
template <class Map, class C>
concept SlottedMap = requires(size_t groups, ForEachGroup<typename C::F> t,
                              ForEachGroup<typename LanesOf<C>::Word> slot) {
  requires std::has_single_bit(Map::slots);                // a slot is read modulo their number
  Map::images(groups, t)[0].y;                             // affine, and defined for every t
  Map::preimages(Map::images(groups, t), slot)[0].exists;  // whether the slot is full; then `value` is its t
  Map::discriminant(t(0), slot(0));                        // of a point's x; unless it is a square, the slot is empty
};

// Hiding. One that exposes its map adds encode_bare and decode_bare, as in Operations::BareMap. One that can hide a new
// key as one representative adds attempt_representative(context, points, hidden, verdicts).
template <class Hiding>
concept KeyHiding = PointCodec<typename Hiding::Codec> &&
    requires(Context& context, PointsIn keys, ColumnIn hidden, ColumnOut out, ColumnOut statuses) {
  // Takes any number of records. Each string is uniform among all that decode to its key.
  Hiding::encode(context, keys, out, statuses);

  Hiding::decode(hidden, out);        // takes every string, and gives keys in the standard encoding
  Hiding::inspect(hidden, out, out);  // gives those keys too, and the Traits that the suite's AuditPlan tests
};

}  // namespace ellig
