// How long a sealed file is.
#include <algorithm>
#include <bit>

#include "ellig/seal.hpp"

namespace ellig {
namespace {

// Short messages all get this length, since Padmé alone would hardly hide theirs.
constexpr uint64_t smallest_padded_file = 256;

uint64_t divide_up(uint64_t n, uint64_t divisor) { return (n + divisor - 1) / divisor; }

// Rounds up to a length whose mantissa has no more bits than its exponent, and so leaks O(log log size) bits.
// Nikitin et al., "Reducing Metadata Leakage from Encrypted Files and Communication with PURBs".
uint64_t padme(uint64_t size) {
  const auto exponent = static_cast<uint64_t>(std::bit_width(size)) - 1;
  const uint64_t step = uint64_t{1} << (exponent - static_cast<uint64_t>(std::bit_width(exponent)));
  return divide_up(size, step) * step;
}

bool last_chunk_fits(uint64_t body_size) {
  const uint64_t rest = body_size % sealed_chunk_size;
  return rest == 0 || rest >= chunk_overhead;
}

}  // namespace

uint64_t sealed_body_size(size_t header_size, uint64_t stream_size, Padding padding) {
  const uint64_t chunks = std::max<uint64_t>(1, divide_up(stream_size, chunk_capacity));
  const uint64_t unpadded = stream_size + chunks * chunk_overhead;
  if (padding == Padding::none) return unpadded;

  uint64_t file = padme(std::max(header_size + unpadded, smallest_padded_file));
  while (!last_chunk_fits(file - header_size)) file = padme(file + 1);
  return file - header_size;
}

}  // namespace ellig
