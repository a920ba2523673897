// The part of an input that has been read and not yet used.
#pragma once

#include <iconv.h>

#include <memory>
#include <optional>
#include <string_view>

#include "diagnostics.hpp"
#include "ellig/text.hpp"
#include "io/input.hpp"

namespace ellig::cli {

bool has_utf16_mark(std::string_view start);

class Window {
 public:
  explicit Window(Input input) : input_(std::move(input)) {}

  [[nodiscard]] std::string_view data() const { return {buffer_.data(), used_}; }
  [[nodiscard]] bool ended() const { return ended_; }

  // Why no more will come although the input has not ended. What came before it stays in the window.
  [[nodiscard]] const std::optional<Fault>& fault() const { return fault_; }

  // Reads what is ready, until the window holds about `goal` bytes.
  void top_up(size_t goal);

  // Waits for more, or for the end.
  void extend() { read(used_ + 65536); }

  void drop(size_t count);

  // The same, but what is dropped stays where it is, and `keeper` owns it. The window takes the keeper's old memory.
  void hand_over(size_t count, SecretText& keeper);
  [[nodiscard]] size_t capacity() const { return buffer_.size(); }

  // If the window begins with a UTF-16 mark, turns it and all that is to come into UTF-8.
  void decode_text();

 private:
  struct CloseConverter {
    void operator()(iconv_t converter) const { iconv_close(converter); }
  };

  void read(size_t most);
  void convert(size_t from);
  void make_room(size_t size);

  Input input_;
  SecretText buffer_;
  size_t used_ = 0;
  bool ended_ = false;
  std::optional<Fault> fault_;
  std::unique_ptr<void, CloseConverter> converter_;
  SecretText unconverted_;
};

}  // namespace ellig::cli
