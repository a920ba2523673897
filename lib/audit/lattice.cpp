#include "audit/lattice.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ellig::audit {
namespace {

constexpr unsigned degree = 256;
constexpr std::array ciphertext_widths{10U, 11U};  // the du of each parameter set

// Compress and Decompress of FIPS 203, section 4.2.1.
constexpr unsigned compress(unsigned x, unsigned d) { return ((x << d) + q / 2) / q % (1U << d); }
constexpr unsigned decompress(unsigned y, unsigned d) { return (y * q + (1U << (d - 1))) >> d; }

// Most compressed values have ⌊q / 2^d⌋ preimages. The remaining q mod 2^d values are likelier: they have one more.
constexpr unsigned likelier_values(unsigned d) { return q % (1U << d); }

bool is_likelier(unsigned y, unsigned d) {
  const auto least_preimage = [&](unsigned value) { return ((2 * value - 1) * q + (2U << d) - 1) >> (d + 1); };
  const unsigned positive = y == 0 ? 1U << d : y;
  return least_preimage(positive + 1) - least_preimage(positive) > q >> d;
}

// Numbers of `width` bits, packed as by FIPS 203's ByteEncode.
struct Packed {
  ByteView bytes;
  unsigned width;

  [[nodiscard]] size_t size() const { return 8 * bytes.size() / width; }
  unsigned operator[](size_t i) const {
    const size_t first = i * width / 8;
    unsigned word = 0;
    for (size_t k = 0; k < 3 && first + k < bytes.size(); ++k) word |= unsigned{bytes[first + k]} << 8 * k;
    return word >> i * width % 8 & ((1U << width) - 1);
  }
};

// Packed numbers line up with bytes again after this many bytes. They may begin at any of them.
unsigned phases(unsigned width) { return std::lcm(width, 8U) / 8; }

bool has_plain_polynomial(ByteView string) {
  for (size_t phase = 0; phase < phases(12); ++phase) {
    const Packed numbers{string.subspan(phase), 12};
    for (size_t i = 0, run = 0; i < numbers.size(); ++i) {
      run = numbers[i] < q ? run + 1 : 0;
      if (run == degree) return true;
    }
  }
  return false;
}

// q²⁵⁶ is below 2²⁹⁹⁶, so with no multiple added the top 9 bytes of each polynomial are zeros.
bool has_empty_tops(ByteView string) {
  for (size_t i = polynomial_bytes, run = 0; i < string.size(); ++i) {
    run = (string[i] | string[i - polynomial_bytes]) == 0 ? run + 1 : 0;
    if (run == 9) return true;
  }
  return false;
}

// The engine has no call that gives a number's digits in base q, but decoding it as a hidden key's first polynomial
// does.
Keys digits_in_each_order(ByteView number, Engine& engine) {
  HiddenKeys keys(engine.suite().hidden.encoded, 2);
  std::ranges::copy(number, keys[0].begin());
  std::ranges::reverse_copy(number, keys[1].begin());
  return engine.decode(keys);
}

}  // namespace

std::vector<LatticeCount> lattice_counts(size_t size) {
  const auto places = static_cast<double>(size);
  // (q / 2¹²)²⁵⁶ is below 10⁻²³.
  std::vector<LatticeCount> counts{{"plain-keys", "ML-KEM keys as they stand", 1, places * 1e-23, 1},
                                   {"no-multiple", "strings with empty tops", 1, places * 0x1p-144, 1}};
  for (const unsigned d : ciphertext_widths) {
    const double chance = likelier_values(d) / static_cast<double>(1U << d);
    const double in_ciphertext = likelier_values(d) * ((q >> d) + 1.0) / q;
    const double share = std::min(1.0, 640 / places);  // of the string, that the shortest ciphertext's u would fill
    for (unsigned phase = 0; phase < phases(d); ++phase) {
      counts.push_back(
          {"plain-ciphertexts", "likelier " + std::to_string(d) + "-bit values from byte " + std::to_string(phase),
           static_cast<unsigned>(8 * (size - phase) / d), chance, std::lerp(chance, in_ciphertext, share)});
    }
  }
  return counts;
}

std::vector<unsigned> count_in_bytes(ByteView string) {
  std::vector<unsigned> counts{has_plain_polynomial(string), has_empty_tops(string)};
  for (const unsigned d : ciphertext_widths) {
    for (size_t phase = 0; phase < phases(d); ++phase) {
      const Packed numbers{string.subspan(phase), d};
      unsigned& likelier = counts.emplace_back();
      for (size_t i = 0; i < numbers.size(); ++i) likelier += is_likelier(numbers[i], d) ? 1U : 0U;
    }
  }
  return counts;
}

void count_digits(ByteView string, const Kem& kem, Engine& engine, std::vector<uint64_t>& digits) {
  digits.resize(4 * size_t{q});
  for (size_t polynomial = 0; polynomial <= kem.k; ++polynomial) {
    const Keys decoded = digits_in_each_order(string.subspan(polynomial * polynomial_bytes, polynomial_bytes), engine);
    for (size_t order = 0; order < 2; ++order) {
      const size_t histogram = (polynomial < kem.k ? 0 : 2) + order;
      for (size_t i = 0; i < degree; ++i) ++digits.at(histogram * q + Packed{decoded[order], 12}[i]);
    }
  }
}

std::vector<Histogram> histograms_of(std::span<const uint64_t> digits, const Kem& kem) {
  const auto in_u = static_cast<unsigned>(kem.k * degree);
  const auto part = [&](size_t histogram) { return digits.subspan(histogram * q, q); };
  return {{"u, little-endian", kem.du, in_u, part(0)},
          {"u, big-endian", kem.du, in_u, part(1)},
          {"v, little-endian", kem.dv, degree, part(2)},
          {"v, big-endian", kem.dv, degree, part(3)}};
}

bool is_decompressed(unsigned x, unsigned d) { return x == decompress(compress(x, d), d); }

bool is_first_of_likelier(unsigned x, unsigned d) {
  return is_likelier(compress(x, d), d) && compress((x + q - 1) % q, d) != compress(x, d);
}

bool is_last_of_likelier(unsigned x, unsigned d) {
  return is_likelier(compress(x, d), d) && compress((x + 1) % q, d) != compress(x, d);
}

std::array<ByteView, 2> possible_seeds(ByteView string) {
  constexpr size_t seed_size = 32;
  const size_t rest = string.size() % polynomial_bytes;
  return {string.last(seed_size), string.subspan(rest > seed_size ? string.size() - rest : 0, seed_size)};
}

}  // namespace ellig::audit
