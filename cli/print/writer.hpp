// Writes results out, one to a line.
#pragma once

#include <span>
#include <string_view>

#include "io/destination.hpp"
#include "run/compute.hpp"

namespace ellig::cli {

// Text that grows at its end, and is reused without being cleared or allocated again.
class TextBuffer {
 public:
  [[nodiscard]] std::string_view view() const { return {storage_.data(), used_}; }
  void clear() { used_ = 0; }

  std::span<char> extend(size_t size) {
    if (storage_.size() < used_ + size) storage_.resize(2 * used_ + size);
    used_ += size;
    return {storage_.data() + used_ - size, size};
  }
  void append(std::string_view text) { text.copy(extend(text.size()).data(), text.size()); }
  void append(char character) { extend(1)[0] = character; }

 private:
  SecretText storage_;
  size_t used_ = 0;
};

// How results are written. Points must be in the encoding that the format holds.
struct Notation {
  Format format;
  Kind kind;
  const Suite* suite = nullptr;

  // Appends one value, without a line's end. It must not be a secret key.
  void print(const RecordList& values, size_t index, TextBuffer& out) const;
};

class Writer {
 public:
  // What -H and --keep-going say.
  Writer(Destination& output, bool with_filename, bool keep_going)
      : output_(output), with_filename_(with_filename), keep_going_(keep_going) {}

  // For the compute step. `source` is where the records came from.
  void prepare(const Results& results, const Notation& notation, std::string_view source, TextBuffer& text) const;
  void prepare(size_t count, const Faults& faults, const std::function<void(size_t index)>& print_line,
               std::string_view source, TextBuffer& text) const;

  // For the write step. Reports the faults, and unless told to keep going, stops the run at the first.
  void write(const TextBuffer& text, const Faults& faults);

  [[nodiscard]] Exit worst() const { return worst_; }

 private:
  Destination& output_;
  bool with_filename_;
  bool keep_going_;
  Exit worst_ = Exit::ok;
};

}  // namespace ellig::cli
