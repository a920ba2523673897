// The bytes that seal and open take in, which may not be their input's as they stand.
#pragma once

#include <algorithm>

#include "at_most.hpp"
#include "io/input.hpp"

namespace ellig::cli {

class Stream {
 public:
  explicit Stream(Input& input) : input_(input) {}
  virtual ~Stream() = default;

  [[nodiscard]] const Input& input() const { return input_; }

  // Gives 0 only at the end. `out` is never empty.
  virtual size_t read_some(std::span<uint8_t> out) { return input_.read_some(out); }

  // Adds to `bytes` until they number `size` or the stream ends. They grow only as needed, since most files are small.
  // Once there are more than `enough`, it stops rather than wait. Gives false at the end.
  bool fill(SecretBytes& bytes, size_t& filled, size_t size, size_t enough) {
    constexpr size_t slack = 256;
    while (filled < size && (filled <= enough || input_.ready())) {
      const uint64_t forecast = input_.remaining().value_or(0) + slack;
      if (filled == bytes.size()) bytes.resize(at_most(2 * filled + std::max<uint64_t>(forecast, 4096), size));
      const size_t count = read_some(std::span(bytes).subspan(filled));
      if (count == 0) return false;
      filled += count;
    }
    return true;
  }

 private:
  Input& input_;
};

// Moves as many bytes as fit off the front of `from`.
inline size_t hand_over(ByteView& from, std::span<uint8_t> out) {
  const size_t count = std::min(from.size(), out.size());
  std::copy_n(from.begin(), count, out.begin());
  from = from.subspan(count);
  return count;
}

}  // namespace ellig::cli
