// The known ways to make hidden keys wrongly. Each round-trips correctly, so only statistics reveal it.
#pragma once

#include <string_view>

namespace ellig::audit {

struct Fault {
  std::string_view id;
  std::string_view title;
  std::string_view advice;
};

namespace faults {

inline constexpr Fault repeated_key{
    "repeated-key", "a key sent twice",
    "Two strings decode to the same key, which anyone can see however it was encoded; use a fresh key for each."};

inline constexpr Fault repeated_half{
    "repeated-half", "one t1 for a batch",
    "The encoder probably drew the first half once for several keys; draw it anew for every key and every attempt."};

inline constexpr Fault plain_keys{
    "plain-keys", "plain public keys",
    "The strings are probably public keys that were never hidden; send their Elligator encodings instead."};

inline constexpr Fault constant_padding{
    "constant-padding", "constant padding",
    "The encoder probably leaves the unused top bits as they are; fill each with a fresh random bit."};

inline constexpr Fault biased_bits{
    "biased-bits", "biased bits",
    "The strings probably include a fixed field, or come from a poor random source; check where they were cut from "
    "their records, then the generator."};

inline constexpr Fault no_low_order_point{
    "no-low-order-point", "no low-order point",
    "The encoder probably hides ordinary keys, which all lie in the prime-order subgroup; add a uniformly random "
    "low-order point to each key first."};

inline constexpr Fault uneven_low_order_point{
    "uneven-low-order-point", "low-order point not uniform",
    "The encoder probably chooses among only some of the low-order points, or unevenly; choose uniformly among all, "
    "the identity too."};

inline constexpr Fault shared_low_order_point{
    "shared-low-order-point", "one low-order point for a batch",
    "The encoder probably keeps its low-order point, or counts it up, from one key to the next; draw it anew for "
    "each key."};

inline constexpr Fault retried_low_order_point{
    "retried-low-order-point", "retrying the low-order point",
    "When a key has no encoding, the generator probably keeps it and tries another low-order point; draw a fresh "
    "secret instead, or use the 64-byte form."};

inline constexpr Fault stepped_secret{
    "stepped-secret", "stepping the secret",
    "When a key has no encoding, the generator probably adds a constant to its secret; draw a fresh secret instead."};

inline constexpr Fault stepped_secret_redrawn{
    "stepped-secret-redrawn", "stepping, low-order point redrawn",
    "When a key has no encoding, the generator probably adds a constant to its secret and draws another low-order "
    "point; draw a fresh secret too."};

inline constexpr Fault root_as_computed{
    "root-as-computed", "root left as computed",
    "The encoder probably writes whichever of t and -t its formula gives; write the smaller of the two, and fill the "
    "bit that this frees at random."};

inline constexpr Fault fixed_sign_after{
    "fixed-sign-after", "sign fixed after adding T",
    "The encoder probably always gives v the same sign, and so takes one branch of the map; draw the sign at random "
    "for each key."};

inline constexpr Fault fixed_sign_before{
    "fixed-sign-before", "sign fixed before adding T",
    "The encoder probably recovers the key's v with one sign before it adds the low-order point; draw the sign at "
    "random for each key."};

inline constexpr Fault any_preimage{
    "any-preimage", "any preimage accepted",
    "The encoder probably stops whenever the second point has a preimage; choose one of two slots at random, and "
    "start again if that slot is empty."};

}  // namespace faults
}  // namespace ellig::audit
