// How the traits of each way of hiding fall, for random strings and with each fault.
//
// Where one string gives several trials, they ask whether Q + R is encodable for different fixed points R. Each answer
// is the quadratic character of a function of Q, and no product of those functions is a square, so by Weil's bound the
// answers are independent of each other, and of Q being encodable, to within about 2⁻¹¹⁰. Every count is thus binomial.
#pragma once

#include "ellig/traits.hpp"

namespace ellig {

constexpr Bytes32 last_byte(uint8_t bits) {
  Bytes32 mask{};
  mask.back() = bits;
  return mask;
}

namespace trait_tests {

// A fair coin for random strings, which the fault fixes one way or the other.
constexpr TraitTest coin(std::string_view fault, TraitTest::Count count, size_t string_size = 0) {
  return {.fault = fault, .counts = {count}, .string_size = string_size};
}

inline constexpr TraitTest root_as_computed = coin("root-as-computed", {Trait::root_as_computed, "t as computed"});

// With the fault, a key with few encodable shifts is kept as readily as one with many, so each of the 2ʰ − 1 patterns
// that have any is equally likely; they have h·2ʰ⁻¹ in all, of which one in each pattern is Q itself.
constexpr TraitTest retried_low_order_point(unsigned h) {
  const double mean_encodable = h * (1U << (h - 1)) / static_cast<double>((1U << h) - 1);
  return {"retried-low-order-point",
          {{{Trait::encodable_shifts, "encodable Q + T"}}},
          32,
          h - 1,
          0.5,
          (mean_encodable - 1) / (h - 1),
          Side::too_few};
}

// With the fault, half of all Q were reached from a point that has no encoding, and that point is one of the trials.
// If the generator then negates Q at random, Q − D + T finds it half as often, and takes four times the strings.
constexpr TraitTest stepping(std::string_view fault, TraitTest::Count near, TraitTest::Count far, unsigned trials) {
  return {fault, {near, far}, 32, trials, 0.5, 0.5 - 0.25 / trials, Side::too_few};
}

inline constexpr TraitTest stepped_secret =
    stepping("stepped-secret", {Trait::encodable_neighbours, "encodable Q +- D, D = G"},
             {Trait::encodable_far_neighbours, "encodable Q +- D, D = hG"}, 2);

constexpr TraitTest stepped_secret_redrawn(unsigned h) {
  return stepping("stepped-secret-redrawn", {Trait::encodable_behind, "encodable Q - D + T, D = G"},
                  {Trait::encodable_far_behind, "encodable Q - D + T, D = hG"}, h);
}

// A key that was made for one representative has one encodable P + T for certain, and h − 1 by chance.
constexpr TraitTest favoured_keys(unsigned h) {
  return {"favoured-keys", {{{Trait::encodable_coset, "encodable Q + T, all T"}}}, 64, h, 0.5, 0.5 + 0.5 / h,
          Side::too_many};
}

// A random string meets a point in proportion to its preimages. An encoder that takes the first or any preimage meets
// all that have one equally, and so more of those that have few.
constexpr TraitTest any_preimage(std::string_view what, size_t string_size, double chance, double faulty_chance) {
  return {"any-preimage", {{{Trait::few_preimages, what}}}, string_size, 1, chance, faulty_chance, Side::too_many};
}

inline constexpr TraitTest fixed_parity{
    .fault = "fixed-parity",
    .counts = {{{Trait::odd_second, "odd t2"}, {Trait::odd_first, "odd t1"}, {Trait::odd_key, "keys with odd y"}}}};

}  // namespace trait_tests
}  // namespace ellig
