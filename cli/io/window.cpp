#include "io/window.hpp"

#include <algorithm>
#include <cstring>

namespace ellig::cli {

bool has_utf16_mark(std::string_view start) {
  return text::starts_with_ignoring_case(start, "\xff\xfe") || text::starts_with_ignoring_case(start, "\xfe\xff");
}

void Window::top_up(size_t goal) {
  while (!ended_ && !fault_ && used_ < goal && input_.ready()) read(goal);
}

// The buffer grows only as input comes, so that a small run touches little memory.
void Window::read(size_t most) {
  constexpr size_t least = 4096;
  make_room(std::min(most, std::max(4 * used_, least)));
  try {
    const size_t room = std::min(most, buffer_.size()) - used_;
    const size_t count = input_.read_some({reinterpret_cast<uint8_t*>(buffer_.data()) + used_, room});
    if (count == 0 && !unconverted_.empty()) {
      throw InputError(input_.name() + ": the UTF-16 text ends in the middle of a character");
    }
    ended_ = count == 0;
    used_ += count;
    if (converter_) convert(used_ - count);
  } catch (const std::runtime_error&) {
    fault_ = current_fault();
  }
}

void Window::decode_text() {
  if (!has_utf16_mark(data())) return;
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  if (converter == reinterpret_cast<iconv_t>(-1)) throw SystemError(input_.name() + ": iconv cannot read UTF-16 here");
  converter_.reset(converter);
  convert(0);
  if (std::exchange(ended_, false)) extend();  // to see whether the last character is whole
}

void Window::convert(size_t from) {
  append(unconverted_, data().substr(from));
  make_room(from + 2 * unconverted_.size());
  char* in = unconverted_.data();
  char* out = buffer_.data() + from;
  size_t left = unconverted_.size();
  size_t room = buffer_.size() - from;
  while (iconv(converter_.get(), &in, &left, &out, &room) == SIZE_MAX && errno == EILSEQ) {
    *out++ = '?';  // for half a surrogate pair, which a comment may hold
    --room;
    in += 2;
    left -= 2;
  }
  used_ = buffer_.size() - room;
  unconverted_.erase(unconverted_.begin(), unconverted_.end() - static_cast<ptrdiff_t>(left));
}

void Window::make_room(size_t size) {
  if (buffer_.size() >= size) return;
  buffer_.reserve(size);  // exactly
  buffer_.resize(size);
}

void Window::drop(size_t count) {
  used_ -= count;
  if (count != 0) std::memmove(buffer_.data(), buffer_.data() + count, used_);
}

void Window::hand_over(size_t count, SecretText& keeper) {
  const std::string_view rest = data().substr(count);
  buffer_.swap(keeper);
  make_room(rest.size());
  used_ = rest.copy(buffer_.data(), rest.size());
}

}  // namespace ellig::cli
