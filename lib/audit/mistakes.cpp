#include "audit/mistakes.hpp"

#include <stdexcept>
#include <string>

namespace ellig::audit {
namespace {

// A mistake comes before those whose tests it also fails, since a report gives its advice in this order.
constexpr Mistake catalogue[]{
    {"repeated-key", "a key sent twice",
     "Two strings decode to the same key, which anyone can see however it was encoded; use a fresh key for each."},

    {"repeated-half", "one t1 for a batch",
     "The encoder probably drew the first half once for several keys; draw it anew for every key and every attempt."},

    {"repeated-seed", "a rho sent twice",
     "Two strings share the 32 bytes that every encoding of one ML-KEM key has; use a fresh key for each."},

    {"plain-keys", "plain public keys",
     "The strings are probably public keys that were never hidden; send their Elligator encodings instead."},

    {"plain-ciphertexts", "plain ciphertexts",
     "The strings are probably ML-KEM ciphertexts that were never hidden, in which some values are likelier than "
     "others; send their Kemeleon encodings instead."},

    {"no-multiple", "m left at zero",
     "The encoder probably writes a polynomial's number as it is; add m times q^256, with m uniform among all that "
     "fit."},

    {"fixed-top-bits", "fixed top bits",
     "The encoder probably draws m from too short a range, or sets or clears its top bits; draw it uniformly below "
     "2^3072 / q^256."},

    {"constant-padding", "constant padding",
     "The encoder probably leaves the unused top bits as they are; fill each with a fresh random bit."},

    {"biased-bits", "biased bits",
     "The strings probably include a fixed field, or a number that does not fill its bytes, or come from a poor random "
     "source. If the field is meant to be visible, leave it out with --offset and --size."},

    {"no-low-order-point", "no low-order point",
     "The encoder probably hides ordinary keys, which all lie in the prime-order subgroup; first add to each key a "
     "uniformly random point whose order divides the cofactor."},

    {"uneven-low-order-point", "low-order point not uniform",
     "The encoder probably chooses among only some of the low-order points, or unevenly; choose uniformly among all, "
     "the identity too."},

    {"shared-low-order-point", "one low-order point for a batch",
     "The encoder probably keeps its low-order point, or counts it up, from one key to the next; draw it anew for "
     "each key."},

    {"retried-low-order-point", "retrying the low-order point",
     "When a key has no encoding, the generator probably keeps it and tries another low-order point; draw a fresh "
     "secret instead, or use the 64-byte form."},

    {"stepped-secret", "stepping the secret",
     "When a key has no encoding, the generator probably adds a constant to its secret; draw a fresh secret instead."},

    {"stepped-secret-redrawn", "stepping, low-order point redrawn",
     "When a key has no encoding, the generator probably adds a constant to its secret and draws another low-order "
     "point; draw a fresh secret too."},

    {"root-as-computed", "root left as computed",
     "The encoder probably writes whichever of t and -t its formula gives; write the smaller of the two, and fill the "
     "bit that this frees at random."},

    {"fixed-sign-after", "sign fixed after adding T",
     "The encoder probably always gives v the same sign, and so takes one branch of the map; draw the sign at random "
     "for each key."},

    {"fixed-sign-before", "sign fixed before adding T",
     "The encoder probably recovers the key's v with one sign before it adds the low-order point; draw the sign at "
     "random for each key."},

    {"favoured-keys", "keys made for the 32-byte form",
     "The keys were probably kept for having a 32-byte form, and then shown again in 64 bytes; make keys for this form "
     "with keygen --size 64, which draws them uniformly."},

    {"any-preimage", "any preimage accepted",
     "The encoder probably takes the first slot that works, or stops whenever there is any preimage; draw one slot at "
     "random, and start the whole attempt again if that slot is empty."},

    {"fixed-parity", "one parity",
     "The encoder probably gives t, or the key's y, the same parity every time; keep the sign of the preimage, and "
     "draw the sign of a key that has only an x."},

    {"separate-elements", "elements written one by one",
     "The encoder probably writes each field element in 32 bytes of its own, perhaps with a multiple of p added; "
     "write the whole string as one integer, whose digits in base p are the elements."},

    {"decompressed", "coefficients decompressed",
     "The encoder probably hides what Decompress gives, which is one preimage of each value; draw among them all."},

    {"last-preimage", "last preimage never drawn",
     "The encoder probably draws each coefficient from a range that is one short; some values have one preimage more "
     "than others, and each must be as likely."},

    {"first-preimage", "first preimage never drawn",
     "The encoder probably follows an early draft of Kemeleon, which never draws the lowest preimage of some values; "
     "draw uniformly among all the numbers that compress to the value."},

    {"missing-preimage", "some preimage never drawn",
     "One number below q is too seldom a coefficient, so the encoder probably leaves it out of a range; draw uniformly "
     "among all the numbers that compress to the value."},
};

}  // namespace

const Mistake& mistake_named(std::string_view id) {
  for (const Mistake& mistake : catalogue) {
    if (mistake.id == id) return mistake;
  }
  throw std::invalid_argument("the audit knows no mistake named " + std::string(id));
}

}  // namespace ellig::audit
