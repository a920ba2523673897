// How long a sealed file is.
#include <algorithm>
#include <bit>

#include "ellig/seal.hpp"

namespace ellig {
namespace {

// Padmé alone would hardly hide the length of a short message, because its steps are small there.
constexpr uint64_t smallest_padded_file = 256;
constexpr uint64_t fewest_padded_sizes = 256;

uint64_t divide_up(uint64_t n, uint64_t divisor) { return n / divisor + (n % divisor != 0 ? 1 : 0); }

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

uint64_t least_body_size(uint64_t stream_size) {
  return stream_size + std::max<uint64_t>(1, divide_up(stream_size, chunk_capacity)) * chunk_overhead;
}

// A uniform number below `power_of_two`.
uint64_t draw_below(uint64_t power_of_two, Random& random) {
  std::array<uint8_t, sizeof(uint64_t)> bytes;
  random.fill(bytes);
  return declassify(std::bit_cast<uint64_t>(bytes) & (power_of_two - 1));  // the file's length shows it
}

}  // namespace

// Few ordinary files have a Padmé length, so that length would mark a file as sealed. Instead it is drawn from the
// whole step up to the next Padmé length. That depends on the data only through the step, so it reveals no more.
uint64_t sealed_body_size(size_t header_size, uint64_t stream_size, Padding padding, Random& random) {
  const uint64_t unpadded = least_body_size(stream_size);
  if (padding == Padding::none) return unpadded;

  const uint64_t least = padme(std::max(header_size + unpadded, smallest_padded_file));
  const uint64_t choices = std::max(fewest_padded_sizes, padme(least + 1) - least);  // every step is a power of two
  while (true) {
    const uint64_t body_size = least + draw_below(choices, random) - header_size;
    if (last_chunk_fits(body_size)) return body_size;
  }
}

std::optional<size_t> sealed_header_size(const Recipients& recipients, uint64_t file_size) {
  size_t size = commitment_size + recipients.stanzas_size();
  // If too few bytes would be left for the last chunk, a longer header takes them up.
  if (file_size > size && !last_chunk_fits(file_size - size)) size += stanza_alignment;
  return size < file_size && size <= largest_header_size ? std::optional(size) : std::nullopt;
}

std::optional<uint64_t> sealed_capacity(const Recipients& recipients, uint64_t file_size) {
  const std::optional<size_t> header_size = sealed_header_size(recipients, file_size);
  if (!header_size) return std::nullopt;
  const uint64_t body_size = file_size - *header_size;
  return body_size - divide_up(body_size, sealed_chunk_size) * chunk_overhead;
}

uint64_t next_sealed_size(const Recipients& recipients, uint64_t stream_size, uint64_t at_least) {
  uint64_t size = std::max(at_least, commitment_size + recipients.stanzas_size() + least_body_size(stream_size));
  while (sealed_capacity(recipients, size) < stream_size) ++size;  // an empty optional compares as less
  return size;
}

}  // namespace ellig
