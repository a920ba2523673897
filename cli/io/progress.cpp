#include "io/progress.hpp"

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <mutex>
#include <string>

#include "diagnostics.hpp"
#include "io/descriptor.hpp"

namespace ellig::cli::progress {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

struct State {
  std::mutex lock;
  bool enabled = true;
  bool visible = false;
  std::optional<uint64_t> total = 0;
  uint64_t done = 0;
  Clock::time_point start;
  Clock::time_point next_drawing = Clock::time_point::max();
};
constinit State state;

constexpr size_t width = 30;
constexpr std::string_view erase_line = "\r\033[K";

// Nothing can be done about a failure to write to standard error.
void emit(std::string_view text) { write_all(STDERR_FILENO, text); }

std::string bar(size_t offset, size_t filled) {
  return concat(
      {"[", std::string(offset, ' '), std::string(filled, '#'), std::string(width - offset - filled, ' '), "] "});
}

std::string percentage(double part) {
  return concat({bar(0, static_cast<size_t>(part * width)), std::to_string(static_cast<int>(100 * part)), "%"});
}

// Whether it is time to draw the bar again.
bool is_due() {
  const Clock::time_point now = Clock::now();
  if (!state.enabled || now < state.next_drawing) return false;
  state.next_drawing = now + 100ms;
  return state.enabled = state.visible = isatty(STDERR_FILENO) != 0;
}

std::string picture() {
  const double seconds = std::chrono::duration<double>(Clock::now() - state.start).count();
  if (state.total.value_or(0) == 0) {
    constexpr size_t slider = 3;
    const size_t offset = static_cast<size_t>(10 * seconds) % (width - slider + 1);
    return concat({bar(offset, slider), std::to_string(state.done >> 20U), " MiB"});
  }
  const double part = std::clamp(static_cast<double>(state.done) / static_cast<double>(*state.total), 1e-12, 1.0);
  return concat(
      {percentage(part), ", ", std::to_string(static_cast<uint64_t>(seconds / part - seconds) + 1), " s left"});
}

}  // namespace

void expect(std::optional<uint64_t> amount) {
  const std::scoped_lock lock(state.lock);
  state.total = amount && state.total ? std::optional(*state.total + *amount) : std::nullopt;
  state.start = Clock::now();
  state.next_drawing = state.start + 1s;
}

void advance(uint64_t amount) {
  const std::scoped_lock lock(state.lock);
  state.done += amount;
  if (is_due()) emit(concat({erase_line, picture()}));
}

void show(double part, std::string_view of_what) {
  const std::scoped_lock lock(state.lock);
  if (is_due()) emit(concat({erase_line, percentage(part), " ", of_what}));
}

void print_above(std::string_view text) {
  const std::scoped_lock lock(state.lock);
  if (std::exchange(state.visible, false)) emit(erase_line);
  emit(text);
}

void clear() { print_above(""); }

void disable() {
  const std::scoped_lock lock(state.lock);
  state.enabled = false;
}

}  // namespace ellig::cli::progress
