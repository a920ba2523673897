// A stream of bytes from a file, from standard input or from memory.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "ellig/secret.hpp"
#include "ellig/types.hpp"
#include "io/descriptor.hpp"

namespace ellig::cli {

inline constexpr std::string_view standard_input_name = "standard input";
inline constexpr const char* argument_name = "(argument)";

// Failures are thrown, with the input's name.
class Input {
 public:
  // "-" is standard input, which a run may open only once.
  static Input open(const std::string& path);
  static Input from_memory(std::string name, ByteView bytes);

  // What messages call it.
  [[nodiscard]] const std::string& name() const { return name_; }

  // The bytes still to come, if that can be known. A file may change, so this is only a forecast.
  [[nodiscard]] std::optional<uint64_t> remaining() const { return remaining_; }

  // Whether `read_some` would return without waiting.
  [[nodiscard]] bool ready() const;

  // Whether another process writes it, which may have failed.
  [[nodiscard]] bool is_pipe() const;

  // Gives 0 only at the end.
  size_t read_some(std::span<uint8_t> out);

  // Gives less than out.size() only at the end.
  size_t read_fully(std::span<uint8_t> out);

  // More than `limit` bytes is an InputError that says `excess`.
  SecretBytes read_all(size_t limit, std::string_view excess);

 private:
  explicit Input(std::string name) : name_(std::move(name)) {}
  size_t read_descriptor(std::span<uint8_t> out);

  std::string name_;
  Descriptor descriptor_;
  SecretBytes memory_;
  std::optional<uint64_t> remaining_;
  std::optional<off_t> size_;  // of a file, when it was opened
  bool may_block_ = false;
  bool ended_ = false;
};

// Tells the progress bar how much these paths hold. Call it before reading them.
void expect_to_read(std::span<const std::string> paths);

// Makes every read that waits for input, now or later, throw Stop: a run that has failed must not wait for more.
void abandon_input();

}  // namespace ellig::cli
