// Where results go: standard output, a device or a pipe as they come, or a file that appears whole or not at all.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "diagnostics.hpp"
#include "io/descriptor.hpp"
#include "io/draft.hpp"

namespace ellig::cli {

// Nothing is buffered, so write in large pieces. Failures are thrown, with the output's name.
class Output {
 public:
  // "-" is standard output.
  explicit Output(const std::string& path = "-", Access access = Access::ordinary);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] bool is_terminal() const { return is_terminal_; }

  // The file that `commit` would replace, if there is one.
  [[nodiscard]] FileStatus replaced() const;

  // Whether there is such a file, or this is a descriptor that stands before the end of one.
  [[nodiscard]] bool overwrites() const;

  // Throws if this is a terminal, which binary data would upset.
  void refuse_terminal() const;

  void write(std::string_view text);
  void write(ByteView bytes);

  // Call last, on success. A file whose Output is destroyed without this never appears.
  void commit();

 private:
  [[nodiscard]] int descriptor() const { return draft_ ? draft_->descriptor() : stream_.number(); }

  std::string name_;
  Descriptor stream_;
  std::unique_ptr<Draft> draft_;
  bool is_terminal_ = false;
};

// For a command whose whole result is one text.
Exit print(std::string_view text);

}  // namespace ellig::cli
