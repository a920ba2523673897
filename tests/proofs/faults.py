"""Faults that the proofs must reject: in the library's source, and in a trace."""

import random
import re
from collections.abc import Callable
from dataclasses import dataclass

from integers import ONES, Integer, Words
from programs import Edit
from traces import Traces, demand


@dataclass(frozen=True)
class Fault:
    name: str
    part: str
    claim: str  # which must then fail
    edit: Edit | None = None  # to the source
    forgery: tuple[str, str] | None = None  # a pattern in the claim's own trace, and what to put in its place
    also: Callable[[str], None] | None = None  # must hold of the faulty program's output

    def forge(self, output: str) -> str:
        if not self.forgery:
            return output
        before, trace, after = re.split(rf"(begin {self.claim}\s(?:.*\n)*?end.*\n)", output)
        forged = re.sub(*self.forgery, trace, count=1)
        if forged == trace:
            raise ValueError(f"{self.name} changes nothing")
        return before + forged + after


def passes_random_tests(output: str) -> None:
    """The product of four words modulo 2^255 − 19 is right for many random factors."""
    trace, source = Traces.read(output)["curve25519::Prime/product"], random.Random(1)
    for _ in range(1000):
        a, b = source.getrandbits(256), source.getrandbits(256)
        words = trace.run(Words(), [Integer.of(x >> 64 * i & ONES) for x in (a, b) for i in range(4)], 4)
        found = sum((word.number() & ONES) << 64 * i for i, word in enumerate(words))
        demand((found - a * b) % (2**255 - 19) == 0, "random tests find this fault")


MERSENNE, MONTGOMERY, BINARY = "core/field/pseudo_mersenne", "core/field/montgomery", "core/field/binary"
DIVSTEPS = "core/field/divsteps.hpp"
ENDOMORPHISM, COSET, RADIX = "core/group/endomorphism.hpp", "core/curves/curve25519/coset.hpp", "core/mlkem/radix.hpp"
PRODUCT = "curve25519::Prime/product/1"

FAULTS = [
    Fault(
        "a dropped carry that random tests miss",
        "prime/mulx",
        "curve25519::Prime/product",
        Edit(f"{MERSENNE}/saturated.hpp", "result[0] += again * fold;", ""),
        also=passes_random_tests,
    ),
    Fault(
        "a carry chain that stops a limb short",
        "prime/avx2",
        "curve25519::Prime/product/2/halved",
        Edit(f"{MERSENNE}/karatsuba.hpp", "carry_limb<R>(result, 2 * first + 1);", ""),
    ),
    Fault(
        "a difference that may be negative",
        "prime/portable",
        "curve25519::Prime/difference/any",
        Edit(f"{MERSENNE}/radix.hpp", "weight + 1 + (weight >> 6)", "weight + 1"),
    ),
    Fault(
        "a final reduction that leaves p",
        "prime/avx512",
        "curve1174::Prime/to_words",
        Edit(
            f"{MERSENNE}/element.hpp", "auto overflow = broadcast<L>(P::c);", "auto overflow = broadcast<L>(P::c - 1);"
        ),
    ),
    Fault(
        "a quotient that may be too large",
        "prime/avx512",
        "secp256k1::Prime/reduction/any",
        Edit(f"{MONTGOMERY}/element.hpp", "M::limb(top) - weight - 2", "M::limb(top) + weight + 2"),
    ),
    Fault(
        "a bound narrowed in a type",
        "prime/avx512",
        "curve25519::Prime/lazy_product",
        Edit(f"{MERSENNE}/ifma.hpp", "16 * (Radix::fold + 1)", "4 * (Radix::fold + 1)"),
    ),
    Fault("a bound narrowed in a trace", "prime/avx2", PRODUCT, forgery=(" 32 1 1\n", " 31 1 1\n")),
    Fault("a cut trace", "prime/avx512", PRODUCT, forgery=(r"(?s)\n100 .*", "\n")),
    Fault("a step cut from a trace", "prime/avx512", PRODUCT, forgery=(r"\n100 .*", "")),
    Fault("a result cut from a trace", "prime/avx512", PRODUCT, forgery=(r" \d+\n\Z", "\n")),
    Fault("an input cut from a trace", "prime/avx512", PRODUCT, forgery=("\n10 input", "\n10 add 9 0x0")),
    Fault("a missing trace", "prime/avx512", PRODUCT, forgery=(r"(?s).+", "")),
    Fault("an operation with no rule", "prime/avx512", PRODUCT, forgery=("shift_right", "rotate_right")),
    Fault(
        "a bit dropped from a reduction",
        "binary/portable_binary",
        "gf127/product",
        Edit(f"{BINARY}/gf127.hpp", " ^ top ^ (top >> 63)}", " ^ top}"),
    ),
    Fault(
        "a product reduced as if it were a square",
        "binary/avx2_vpclmul_one_record",
        "held/product",
        Edit(f"{BINARY}/gf127_packed.hpp", "IsSquare = false", "IsSquare = true"),
    ),
    Fault(
        "a wrong coefficient in a tower",
        "formulas/bn254",
        "tower/product/6",
        Edit("core/field/tower/dodecic.hpp", "- p0 - p2 + p1}", "- p0 - p2 - p1}"),
    ),
    Fault(
        "a group law for another curve",
        "formulas/p256",
        "group/sum/P+Q",
        Edit("core/curves/p256/curve.hpp", "27d2604b", "27d2604c"),
    ),
    Fault(
        "an exceptional point that nobody stated",
        "formulas/secp256k1",
        "group/doubling/2P",
        Edit("core/group/weierstrass.hpp", "F jx = x * z;", "F jx = keep(~is_zero(x - z), x * z);"),
    ),
    Fault(
        "a wrong constant in the ladder",
        "formulas/curve25519",
        "ladder_step",
        Edit("core/group/montgomery.hpp", "(C::A - 2) / 4", "(C::A + 2) / 4"),
    ),
    Fault(
        "two lanes mistaken for each other",
        "formulas/secp256k1",
        "four_way/sum/P+Q",
        Edit("core/group/weierstrass_four_way.hpp", "linear<gap, gap, sum>", "linear<gap, sum, gap>"),
    ),
    Fault(
        "a map that is wrong at t = ±1 alone",
        "formulas/curve1174",
        "map_and_inverse",
        Edit("core/map/elligator1.hpp", "select(is_zero(vww),", "select(Mask<L>::none(),"),
    ),
    Fault(
        "two slots with one preimage",
        "formulas/p256",
        "map_inverse",
        Edit("core/map/swu.hpp", "negate_if(Mask<L>::from_low_bit(slot(i)), roots[i].value)", "roots[i].value"),
    ),
    Fault(
        "a preimage of another point",
        "formulas/gls254",
        "map_and_inverse",
        Edit("core/curves/gls254/svdw.hpp", "trace(c3) & ~on_curve(passed, its_partner)", "trace(c3)"),
    ),
    Fault(
        "a chain one squaring short",
        "formulas/gls254",
        "inverse",
        Edit(f"{BINARY}/gf127.hpp", "square(power_of_ones<126>(a))", "power_of_ones<126>(a)"),
    ),
    Fault(
        "a digit beyond the table",
        "scalars",
        "digits/5",
        Edit("core/group/windows.hpp", "(radix / 2 - 1)", "(radix / 2 - 2)"),
    ),
    Fault("too few divsteps", "divsteps", "enough_steps", Edit(DIVSTEPS, "(590 + steps", "(576 + steps")),
    Fault(
        "a top limb dropped too soon",
        "divsteps",
        "walk",
        Edit(DIVSTEPS, "<= top * limb_bits)", "<= top * limb_bits + steps / 2)"),
    ),
    Fault(
        "a δ that loses its sign far from 0",
        "divsteps",
        "run",
        Edit(DIVSTEPS, "from_top_bit(zeta)", "from_top_bit(zeta << 57)"),
    ),
    Fault(
        "a carry of the inverse that may be negative",
        "divsteps",
        "secp256k1::Prime/inverse",
        Edit(DIVSTEPS, "bias = uint64_t{1} << 32", "bias = uint64_t{1} << 29"),
    ),
    Fault(
        "a symbol that takes the stand-in's signs for those of f",
        "divsteps",
        "curve25519::Prime/is_square",
        Edit(DIVSTEPS, "(was ^ is) & (is ^ run.f)", "(was ^ is) & is"),
    ),
    Fault(
        "a half whose negation drops a carry",
        "scalars",
        "signs",
        Edit(ENDOMORPHISM, "carry = carry & Mask<L>::is_zero(word);", "carry = Mask<L>::none();"),
    ),
    Fault(
        "halves that are rounded down",
        "scalars",
        "split/secp256k1",
        Edit(ENDOMORPHISM, "{1}, uint64_t{1} << 31)", "{1}, 0)"),
    ),
    Fault(
        "a ladder that skips the top bit",
        "scalars",
        "ladder",
        Edit("core/group/montgomery.hpp", "t = F::P::bits;", "t = F::P::bits - 1;"),
    ),
    Fault(
        "a comb too short for the largest scalars",
        "multiples",
        "curve25519/comb/rows",
        Edit("core/curves/curve25519/curve.hpp", "scalar_bits = 255;", "scalar_bits = 254;"),
    ),
    Fault(
        "no window for the carry out of the top",
        "multiples",
        "secp256k1/windows",
        Edit("core/group/windows.hpp", "scalar_bits / window + 1", "(scalar_bits + window - 1) / window"),
    ),
    Fault(
        "a square that is zero at two points",
        "coset",
        "coset/5",
        Edit(
            COSET,
            "~is_square((point.z - point.y)",
            "~is_square(square(point.y - scale<3>(point.z)) * (point.z - point.y)",
        ),
    ),
    Fault(
        "a line through the wrong point", "coset", "coset/1", Edit(COSET, "- beta_w - C::beta", "+ beta_w - C::beta")
    ),
    Fault(
        "a reciprocal that fails at multiples of q²",
        "mlkem",
        "wide/split_digits",
        Edit(RADIX, "power_of_two_over<71, q2> + 1", "power_of_two_over<71, q2>"),
    ),
    Fault(
        "a carry without its small part",
        "mlkem",
        "wide/divide",
        Edit(RADIX, " - digit_base + carry.small;", " - digit_base;"),
    ),
    Fault(
        "a quotient that may be two short",
        "mlkem",
        "narrow/divide",
        Edit(RADIX, "(log - 4), reciprocal) >> 4;", "(log + 1), reciprocal) << 1;"),
    ),
    Fault(
        "a product modulo the wrong quadratic",
        "mlkem",
        "dot/3",
        Edit("core/mlkem/polynomial.hpp", "17 * power(zetas[i / 2], 2)", "power(zetas[i / 2], 2)"),
    ),
    Fault(
        "a bucket that is left out of the sums",
        "exhaustive/buckets",
        "bit-sums",
        Edit("core/group/buckets.hpp", "size_t digit = digits - 1;", "size_t digit = digits - 2;"),
    ),
    Fault("g taken for a hex digit", "exhaustive/text", "from_hex", Edit("text/hex.cpp", "'a', 'f')", "'a', 'g')")),
    Fault(
        "an inverse NTT that reduces a layer late",
        "exhaustive/mlkem",
        "sums-never-overflow",
        Edit("core/mlkem/polynomial.hpp", "layer != 4 && layer != 1", "layer != 3 && layer != 0"),
    ),
    Fault(
        "a preimage that is likelier by one draw",
        "exhaustive/mlkem",
        "preimages",
        Edit(
            "core/mlkem/compression.hpp", "common_multiple * common_multiple;", "common_multiple * common_multiple + 1;"
        ),
    ),
]
