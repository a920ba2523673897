// What a curve's folder must supply. Unless it says otherwise, each function here takes one batch of at most C::batch
// records, changes a record's status only if that is still `ok`, and runs in constant time.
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

// y² = x³ + ax + b, of odd order. Some members are optional:
//   - with a cofactor: in_subgroup(point), and project(points), which maps onto the subgroup of order ℓ;
//   - with an endomorphism: the `beta` and `lattice` of group/endomorphism.hpp;
//   - with a = 0, for the formulas in four lanes: b as the integer `small_b`.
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

// Codecs read and write points as bytes, in each Encoding that the suite has.

template <class Codec>
concept PointCodec = CurveGroup<typename Codec::C> &&
    requires(PointsIn in, PointsOut out, ColumnIn strings, ColumnOut statuses,
             const PointBatch<typename Codec::C>& points) {
  // Accepts any point of the curve. For a refused record it returns an arbitrary value that is safe to compute with.
  { Codec::read(in, statuses) } -> std::same_as<PointBatch<typename Codec::C>>;

  // Accepts only the points of order ℓ.
  { Codec::read_keys(in, statuses) } -> std::same_as<PointBatch<typename Codec::C>>;

  Codec::write(out, points);                // writes the canonical encoding
  Codec::check_plain(strings, statuses);    // for the audit: refuses the parts that could not be plain keys
  Codec::refuse_points(strings, statuses);  // refuses plain points that were passed as hidden keys
};

// Maps from the field to the curve. Their input is a function that returns the elements of group i, so that a caller
// need not store a batch of them first.

template <class T>
using ForEachGroup = T (*)(size_t);

// Any map to the curve. This is enough for hash-to-curve.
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
  { Map::is_textbook_root(t) } -> std::same_as<Mask<LanesOf<C>>>;  // whether the usual root formula gives t, not −t
};

// A map for Elligator Squared. The ways to invert it are numbered, and called slots. For a given point, each slot holds
// one preimage or is empty, and each preimage is in exactly one slot. Choosing a slot at random therefore finds every
// preimage with the same probability.
template <class Map, class C>
concept SlottedMap = requires(size_t groups, ForEachGroup<typename C::F> t,
                              ForEachGroup<typename LanesOf<C>::Word> slot) {
  requires std::has_single_bit(Map::slots);                // a slot is read modulo their number
  Map::images(groups, t)[0].y;                             // affine, and defined for every t
  Map::preimages(Map::images(groups, t), slot)[0].exists;  // whether the slot is full; then `value` is its t
  Map::discriminant(t(0), slot(0));                        // of a point's x; unless it is a square, the slot is empty
};

// How a curve's keys are hidden. If the suite exposes the bare map, the class also has encode_bare and decode_bare, as
// in Operations::BareMap. If a new key can be hidden as a single 32-byte representative, it also has
// attempt_representative(context, points, hidden, verdicts), and write_targets(context, points, targets).
template <class Hiding>
concept KeyHiding = PointCodec<typename Hiding::Codec> &&
    requires(Context& context, PointsIn keys, ColumnIn hidden, ColumnOut out, ColumnOut statuses) {
  // Takes any number of records. Each string is uniform among all that decode to its key.
  Hiding::encode(context, keys, out, statuses);

  Hiding::decode(hidden, out);        // takes every string, and gives keys in the standard encoding
  Hiding::inspect(hidden, out, out);  // gives those keys too, and the Traits that the suite's AuditPlan tests
};

}  // namespace ellig
