// Each signed digit stands for its window and the carry into it, less the carry out. So the digits sum to the scalar.
#include "core/group/windows.hpp"
#include "report.hpp"

namespace ellig {
namespace {

void set_bits(Uint256& scalar, size_t start, size_t count, uint64_t value) {
  for (size_t i = 0; i < count && start + i < 256; ++i) {
    const uint64_t bit = uint64_t{1} << (start + i) % 64;
    scalar[(start + i) / 64] = (scalar[(start + i) / 64] & ~bit) | (value >> i & 1) * bit;
  }
}

template <size_t Window>
std::array<Digit<ScalarLanes>, 2> digit_and_previous(const Uint256& scalar, size_t index) {
  SignedDigits<ScalarLanes, Window> reader(scalar);
  std::array<Digit<ScalarLanes>, 2> digits{};
  for (size_t i = 0; i <= index; ++i) digits = {reader.next(), digits[0]};
  return digits;
}

// A digit is negative just if it carries. One that does so from a top window would lose the carry.
template <size_t Window>
bool is_right(size_t index, int64_t value, uint64_t carry, uint64_t other_bits) {
  constexpr int64_t radix = 1 << Window;
  Uint256 scalar{other_bits, other_bits, other_bits, other_bits};
  set_bits(scalar, index * Window, Window, static_cast<uint64_t>(value));
  if (index > 0) set_bits(scalar, (index - 1) * Window, Window, 0 - carry);

  const auto [digit, previous] = digit_and_previous<Window>(scalar, index);
  const bool carries = digit.negative.bit() == 1;
  const auto magnitude = static_cast<int64_t>(digit.magnitude);
  return previous.negative.bit() == carry && digit.magnitude <= radix / 2 && (!carries || value >= radix / 2) &&
         (carries ? radix - magnitude : magnitude) == value + static_cast<int64_t>(carry);
}

template <size_t Window>
bool are_all_right() {
  bool right = true;
  for (size_t index = 0; index < window_count(256, Window); ++index) {
    const size_t bits = std::min(Window, 256 - index * Window);
    for (int64_t value = 0; value < 1 << bits; ++value) {
      for (uint64_t carry = 0; carry <= (index > 0 ? 1 : 0); ++carry) {
        right = right && is_right<Window>(index, value, carry, 0) && is_right<Window>(index, value, carry, UINT64_MAX);
      }
    }
  }
  // The top window of a scalar of any length has its top bit clear.
  for (size_t bits = 1; bits <= 256; ++bits) right = right && window_count(bits, Window) * Window > bits;
  return right;
}

template <size_t... Window>
void report_windows() {
  (report("window/" + std::to_string(Window), are_all_right<Window>()), ...);
}

}  // namespace
}  // namespace ellig

int main() { ellig::report_windows<2, 3, 4, 5, 6, 7, 8>(); }
