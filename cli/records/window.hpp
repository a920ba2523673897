// The part of an input that has been read and not yet used.
#pragma once

#include <optional>
#include <string_view>

#include "ellig/text.hpp"
#include "io/input.hpp"
#include "records/utf16.hpp"

namespace ellig::cli {

class Window {
 public:
  enum class Encoding : bool { exact, text };  // text that begins with a UTF-16 mark is turned into UTF-8

  Window(Input input, Encoding encoding) : input_(std::move(input)), may_be_utf16_(encoding == Encoding::text) {}

  [[nodiscard]] std::string_view data() const { return {buffer_.data(), used_}; }
  [[nodiscard]] const Input& input() const { return input_; }
  [[nodiscard]] bool ended() const { return ended_; }

  // Reads what is ready, until the window holds about `goal` bytes.
  void top_up(size_t goal);

  // Waits for more, or for the end.
  void extend();

  void drop(size_t count);

  // Drops `count` bytes by trading buffers with `keeper`, so that views of them stay valid and need no copying.
  void hand_over(size_t count, SecretText& keeper);

 private:
  void read(size_t most);
  void transcode(size_t from);
  void resize(size_t size);

  Input input_;
  SecretText buffer_;
  size_t used_ = 0;
  bool ended_ = false;
  bool may_be_utf16_;
  std::optional<Utf16Decoder> utf16_;
};

}  // namespace ellig::cli
