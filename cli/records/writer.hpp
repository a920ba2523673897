// Spells results and writes them out.
#pragma once

#include <span>
#include <string_view>

#include "records/results.hpp"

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

// Appends one public value, without a line's end. For Format::xy it is a Coordinates.
void spell(Format format, Curve curve, ByteView value, TextBuffer& out);

// The format of --to.
Format output_format(const Session& session, Kind kind);

// Follows -o, -H and --keep-going.
class Writer {
 public:
  Writer(const Session& session, Format format, Access access = Access::ordinary);

  [[nodiscard]] Format format() const { return format_; }

  // For a worker's compute step. `source` is where the records came from.
  void prepare(const Results& results, Curve curve, std::string_view source, TextBuffer& text) const;

  // For its write step. Reports the faults, and unless told to keep going, stops the run at the first.
  void write(const Results& results, const TextBuffer& text);

  // Commits the output, and gives the worst that has happened.
  Exit finish();

 private:
  Format format_;
  bool with_filename_;
  bool keep_going_;
  bool silent_;
  Output output_;
  Exit worst_ = Exit::ok;
};

}  // namespace ellig::cli
