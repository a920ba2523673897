// Runs each field operation on operands at the ends of their ranges.
#include "lib/field/probe.hpp"

#include ELLIG_BACKEND_HEADER

#include "core/curves/bn254/curve.hpp"
#include "core/curves/curve1174/curve.hpp"
#include "core/curves/curve25519/curve.hpp"
#include "core/curves/p256/curve.hpp"
#include "core/curves/secp256k1/curve.hpp"
#include "core/field/binary/gf254_joined.hpp"
#include "core/field/montgomery/saturated.hpp"

namespace ellig::test {
namespace {

constexpr size_t rounds = 120;

size_t pick(const Judge& judge, size_t count) { return static_cast<size_t>(judge.random() % count); }

// Every limb is 0, its bound, an edge of its width, or random; in some lanes all are at the bound, or spell p.
template <class P, class L, unsigned Weight>
Fp<P, L, Weight> extreme_element(const Judge& judge) {
  using F = Fp<P, L, Weight>;
  std::array<size_t, lane_count<L>> styles{};
  for (size_t& style : styles) style = pick(judge, 8);
  F element{};
  for (size_t i = 0; i < element.limb.size(); ++i) {
    element.limb[i] = from_lanes<typename L::Word>([&](size_t lane) {
      const uint64_t bound = F::R::bound(i, Weight);
      const uint64_t of_p = (uint64_t{1} << F::exact_width(i)) - (i == 0 ? P::c + 1 - judge.random() % 3 : 1);
      const std::array<uint64_t, 6> values{0, bound, of_p, judge.random() % bound, F::R::mask(i), F::R::mask(i) + 1};
      return values[styles[lane] < 4 ? styles[lane] : pick(judge, values.size())];
    });
  }
  return element;
}

template <class F>
auto limbs_of(const F& element, size_t lane) {
  std::array<Limb, F::R::limbs> limbs{};
  for (size_t i = 0; i < limbs.size(); ++i) limbs[i] = {lane_of(element.limb[i], lane), F::R::position(i)};
  return limbs;
}

template <class Word>
Uint256 words_in(const std::array<Word, 4>& words, size_t lane) {
  return {lane_of(words[0], lane), lane_of(words[1], lane), lane_of(words[2], lane), lane_of(words[3], lane)};
}

template <class P, class L, unsigned A, unsigned B>
void probe_weights(const Judge& judge) {
  using F = Fp<P, L>;
  for (size_t round = 0; round < rounds; ++round) {
    const auto a = extreme_element<P, L, A>(judge);
    const auto b = extreme_element<P, L, B>(judge);
    const auto report = [&]<unsigned Weight>(std::string_view operation, const Fp<P, L, Weight>& result) {
      for (size_t lane = 0; lane < lane_count<L>; ++lane) {
        judge.prime(P::modulus, 0, operation, limbs_of(a, lane), limbs_of(b, lane), words_in(to_words(result), lane));
        for (size_t i = 0; i < F::R::limbs; ++i) judge.bound(lane_of(result.limb[i], lane), F::R::bound(i, Weight));
      }
    };
    report("same", a);
    report("add", a + b);
    report("subtract", a - b);
    report("multiply", a * b);
    report("square", square(b));
    report("scale", scale<largest_factor>(a));
    report("is_square", select(is_square(a), F::one(), F{}));
    if constexpr (A == 1) {
      report("invert", invert(a));
      report("multiply", lazy_product(a, F(b)));
      report("square", lazy_square(F(b)));
      report("same", lazy_product(a, F(b)) + a - lazy_product(a, F(b)));
      report("subtract", a - lazy_product(F(b), F::one()));
      report("square", square(Pair<F>{{a, b}}, 1).items[1]);
    }
  }
}

// The heaviest weight that `fits` lets be multiplied by `other`, or by itself if that is 0.
[[maybe_unused]] constexpr unsigned heaviest(bool (*fits)(unsigned, unsigned), unsigned other) {
  unsigned weight = 1;
  while (weight < 24 && fits(weight + 1, other == 0 ? weight + 1 : other)) ++weight;
  return weight;
}

template <class P, class L>
void probe_prime(const Judge& judge) {
  using M = typename Fp<P, L>::Multiplier;
  constexpr unsigned squarable = heaviest(M::fits, 0);
  probe_weights<P, L, 1, 1>(judge);
  probe_weights<P, L, heaviest(M::fits, squarable), squarable>(judge);
  probe_weights<P, L, heaviest(M::fits, 1), heaviest(M::fits, 1)>(judge);
  if constexpr (requires { M::fits_halved(1, 1); }) {
    constexpr unsigned lighter = heaviest(M::fits_halved, 0);
    probe_weights<P, L, heaviest(M::fits_halved, lighter), lighter>(judge);
    probe_weights<P, L, heaviest(M::fits_halved, 1), 1>(judge);
  }
}

// Whole words: 0, 1, about p or 2p, all ones, or random.
template <class P, SaturatedLanes L>
void probe_prime(const Judge& judge) {
  using F = Fp<P, L>;
  const auto extreme = [&] {
    const uint64_t style = judge.random() % 6;
    F element{};
    for (size_t i = 0; i < 4; ++i) {
      const uint64_t near = i == 0 ? judge.random() % 3 - 1 : 0;
      const std::array<uint64_t, 5> values{0, ~uint64_t{0}, P::modulus[i] + near,
                                           add_multiple({}, P::modulus, 2).value[i] + near, judge.random()};
      element.words[i] = values[style < 4 ? style : judge.random() % values.size()];
    }
    return element;
  };
  const auto limbs = [](const F& a) {
    return std::array<Limb, 4>{{{a.words[0], 0}, {a.words[1], 64}, {a.words[2], 128}, {a.words[3], 192}}};
  };
  for (size_t round = 0; round < 16 * rounds; ++round) {
    const F a = extreme();
    const F b = extreme();
    const auto report = [&](std::string_view operation, const F& result) {
      judge.prime(P::modulus, 0, operation, limbs(a), limbs(b), to_words(result));
    };
    report("same", a);
    report("add", a + b);
    report("subtract", a - b);
    report("multiply", a * b);
    report("square", square(b));
    report("scale", scale<largest_factor>(a));
    report("invert", invert(a));
  }
}

// Reduced: 0, about p, just below 2p, or limbs that are empty, full or random.
template <class F>
F extreme_residue(const Judge& judge) {
  using M = typename F::M;
  std::array<size_t, lane_count<typename F::L>> styles{};
  for (size_t& style : styles) style = pick(judge, 8);
  F element{};
  for (size_t i = 0; i < M::limbs; ++i) {
    element.limb[i] = from_lanes<typename F::Word>([&](size_t lane) {
      const uint64_t most = i + 1 < M::limbs ? M::mask : 2 * M::limb(i) - 1;
      const std::array<uint64_t, 4> values{0, most, M::limb(i) - (i == 0 ? judge.random() % 2 : 0),
                                           judge.random() % most};
      return values[styles[lane] < 4 ? styles[lane] : pick(judge, values.size())];
    });
  }
  return element;
}

template <class F>
void report_residues(const F& a, const F& b, size_t round, const auto& report) {
  report("add", a + b);
  report("subtract", a - b);
  report("128a", scale<128>(a));
  report("a − 127b", a - scale<127>(b));
  report("multiply", a * b);
  report("square", square(b));
  report("ab + b²", sum_of_products(a, b, b, b));
  report("same", F::from_stored(a.stored()));
  report("same", F::from_words(to_words(a)));
  report("a + 2^256·b", F::from_words(to_words(a), to_words(b)));
  report("is_zero", select(is_zero(a), F::one(), F{}));
  if (round % 8 != 0) return;
  report("is_square", select(is_square(a), F::one(), F{}));
  report("invert", invert(a));
}

template <class P, class L>
void probe_montgomery(const Judge& judge) {
  using F = Residue<P, L>;
  using M = typename F::M;
  constexpr uint64_t top_of_2p = bit_field(P::modulus, (M::limbs - 1) * M::width - 1, M::width);
  const auto limbs = [](const F& element, size_t lane) {
    std::array<Limb, M::limbs> all{};
    for (size_t i = 0; i < all.size(); ++i) all[i] = {lane_of(element.limb[i], lane), i * M::width};
    return all;
  };
  for (size_t round = 0; round < rounds; ++round) {
    const F a = extreme_residue<F>(judge);
    const F b = extreme_residue<F>(judge);
    const auto report = [&](std::string_view operation, const F& result) __attribute__((noinline)) {
      for (size_t lane = 0; lane < lane_count<L>; ++lane) {
        judge.prime(P::modulus, M::limbs * M::width, operation, limbs(a, lane), limbs(b, lane),
                    words_in(to_words(result), lane));
        for (size_t i = 0; i < M::limbs; ++i)
          judge.bound(lane_of(result.limb[i], lane), i + 1 < M::limbs ? M::mask : top_of_2p);
      }
    };
    report_residues(a, b, round, report);
  }
}

// Whole words that are empty, full, about p's or random, and together below p.
template <class P, SaturatedLanes L>
requires IsJustBelowR<P> || EndsIn96Ones<P>
void probe_montgomery(const Judge& judge) {
  using F = Residue<P, L>;
  const auto extreme = [&] {
    Uint256 words{};
    for (size_t i = 0; i < 4; ++i)
      words[i] =
          std::array{uint64_t{0}, ~uint64_t{0}, P::modulus[i] - judge.random() % 2, judge.random()}[pick(judge, 4)];
    const auto [less_p, is_below] = subtract(words, P::modulus);
    return F{is_below == 1 ? words : less_p};
  };
  const auto limbs = [](const F& a) {
    return std::array<Limb, 4>{{{a.words[0], 0}, {a.words[1], 64}, {a.words[2], 128}, {a.words[3], 192}}};
  };
  for (size_t round = 0; round < 16 * rounds; ++round) {
    const F a = extreme();
    const F b = extreme();
    report_residues(a, b, round, [&](std::string_view operation, const F& result) {
      judge.prime(P::modulus, 256, operation, limbs(a), limbs(b), to_words(result));
      judge.bound(1 - subtract(result.words, P::modulus).overflow, 0);
    });
  }
}

template <class L>
void probe_binary(const Judge& judge) {
  using F = Gf254<L>;
  const auto extreme_words = [&] {
    Words<L> words{};
    for (auto& word : words) {
      std::array<uint64_t, lane_count<L>> values{};
      for (uint64_t& value : values) {
        value = std::array{
            uint64_t{0}, ~uint64_t{0}, uint64_t{1} << 63, uint64_t{1}, judge.random(), judge.random()}[pick(judge, 6)];
      }
      word = from_lanes<typename L::Word>([&](size_t lane) { return values[lane % values.size()]; });
    }
    return words;
  };
  // All 128 bits of each half, as arithmetic may leave them.
  const auto element = [](const Words<L>& w) {
    return F{Gf127<L>::from_words(w[0], w[1]), Gf127<L>::from_words(w[2], w[3])};
  };

  for (size_t round = 0; round < 2 * rounds; ++round) {
    const Words<L> a = extreme_words();
    const Words<L> b = extreme_words();
    const auto report = [&](std::string_view operation, const F& result) {
      for (size_t lane = 0; lane < lane_count<L>; ++lane) {
        judge.binary(operation, words_in(a, lane), words_in(b, lane), words_in(to_words(result), lane));
      }
    };
    const auto only_a = [&](size_t) { return element(a); };
    report("multiply", element(a) * element(b));
    report("square", square(element(a)));
    report("ab + b²", sum_of_products(element(a), element(b), element(b), element(b)));
    report("shift", times_z<54>(element(a)));
    report("sqrt", sqrt(element(a)));
    report("invert", inverses<F>(1, only_a)[0]);
    report("solve", quadratic_roots<L>(1, only_a, [](size_t) { return Mask<L>::all(); })[0]);
  }
}

template <class L>
void probe(const Judge& judge) {
  if constexpr (BinaryLanes<L>) {
    probe_binary<L>(judge);
  } else {
    probe_prime<curve25519::Prime, L>(judge);
    probe_prime<curve1174::Prime, L>(judge);
    probe_montgomery<secp256k1::Prime, L>(judge);
    probe_montgomery<p256::Prime, L>(judge);
    probe_montgomery<bn254::Prime, L>(judge);
    probe_montgomery<p256::Order, L>(judge);
    probe_montgomery<curve1174::Order, L>(judge);
  }
}

}  // namespace
}  // namespace ellig::test

extern "C" constinit const ellig::test::Probe ELLIG_TABLE = ellig::test::probe<ellig::ELLIG_LANES>;
