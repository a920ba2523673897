#include "records/window.hpp"

#include <algorithm>
#include <cstring>

#include "diagnostics.hpp"

namespace ellig::cli {

void Window::top_up(size_t goal) {
  while (!ended_ && used_ < goal && input_.ready()) read(goal);
}

void Window::extend() {
  constexpr size_t step = 65536;
  read(used_ + step);
}

// The buffer grows only as input comes, so that a small run touches little memory.
void Window::read(size_t most) {
  constexpr size_t least = 4096;
  const size_t room = std::min(most, std::max(4 * used_, least));
  if (buffer_.size() < room) resize(room);
  const size_t before = used_;
  used_ += input_.read_some(flatten_writable(buffer_).first(std::min(most, buffer_.size())).subspan(used_));
  ended_ = used_ == before;

  if (utf16_) {
    transcode(before);
  } else if (may_be_utf16_ && used_ >= 2) {
    may_be_utf16_ = false;
    utf16_ = Utf16Decoder::for_text(data());
    if (utf16_) transcode(0);
  }
}

void Window::transcode(size_t from) {
  if (ended_ && !utf16_->is_between_characters()) {
    throw InputError(concat({input_.name(), ": the UTF-16 text ends in the middle of a character"}));
  }
  const SecretText text = utf16_->decode(data().substr(from));
  used_ = from + text.size();
  if (buffer_.size() < used_) resize(used_);
  std::ranges::copy(text, buffer_.data() + from);
}

void Window::resize(size_t size) {
  buffer_.reserve(size);  // exactly
  buffer_.resize(size);
}

void Window::drop(size_t count) {
  if (count == 0) return;
  may_be_utf16_ = false;
  used_ -= count;
  std::memmove(buffer_.data(), buffer_.data() + count, used_);
}

void Window::hand_over(size_t count, SecretText& keeper) {
  const std::string_view rest = data().substr(count);
  buffer_.swap(keeper);
  if (buffer_.size() < rest.size()) resize(rest.size());
  std::ranges::copy(rest, buffer_.begin());
  used_ = rest.size();
  may_be_utf16_ = false;
}

}  // namespace ellig::cli
