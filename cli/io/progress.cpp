#include "io/progress.hpp"

#include <chrono>
#include <mutex>

#include "diagnostics.hpp"
#include "io/descriptor.hpp"

namespace ellig::cli::progress {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

std::mutex guard;  // of all these
bool enabled = true;
bool visible = false;
std::optional<uint64_t> total = 0;
uint64_t done = 0;
Clock::time_point start;
Clock::time_point next_drawing = Clock::time_point::max();

constexpr std::string_view erase_line = "\r\033[K";

// Nothing can be done about a failure to write to standard error.
void emit(std::string_view text) { write_all(STDERR_FILENO, text); }

std::string bar(double part) {
  constexpr size_t width = 30;
  const auto filled = static_cast<size_t>(part * width);
  const std::string percent = std::to_string(static_cast<int>(100 * part));
  return concat({"[", std::string(filled, '#'), std::string(width - filled, ' '), "] ", percent, "%"});
}

// Whether it is time to draw the bar again.
bool is_due() {
  const Clock::time_point now = Clock::now();
  if (!enabled || now < next_drawing) return false;
  next_drawing = now + 100ms;
  return enabled = visible = isatty(STDERR_FILENO) != 0;
}

std::string picture() {
  if (total.value_or(0) == 0) return std::to_string(done >> 20U) + " MiB";
  const double seconds = std::chrono::duration<double>(Clock::now() - start).count();
  const double part = std::clamp(static_cast<double>(done) / static_cast<double>(*total), 1e-12, 1.0);
  return concat({bar(part), ", ", std::to_string(static_cast<uint64_t>(seconds / part - seconds) + 1), " s left"});
}

}  // namespace

void expect(std::optional<uint64_t> amount) {
  const std::scoped_lock lock(guard);
  total = amount && total ? std::optional(*total + *amount) : std::nullopt;
  start = Clock::now();
  next_drawing = start + 1s;
}

void advance(uint64_t amount) {
  const std::scoped_lock lock(guard);
  done += amount;
  if (is_due()) emit(concat({erase_line, picture()}));
}

void show(double part, std::string_view of_what) {
  const std::scoped_lock lock(guard);
  if (is_due()) emit(concat({erase_line, bar(part), " ", of_what}));
}

void print_above(std::string_view text) {
  const std::scoped_lock lock(guard);
  if (std::exchange(visible, false)) emit(erase_line);
  emit(text);
}

void disable() {
  const std::scoped_lock lock(guard);
  enabled = false;
}

}  // namespace ellig::cli::progress
