// Every input: a file, standard input or an argument, and the part of it that has been read and not yet used.
#pragma once

#include "diagnostics.hpp"
#include "io/buffer.hpp"
#include "io/descriptor.hpp"

namespace ellig::cli {

inline constexpr std::string_view standard_input_name = "standard input";

class Source {
 public:
  // Appends the decoding of the next piece of an input. An empty piece marks the end.
  using Decoder = std::function<void(std::string_view piece, Buffer& out)>;

  // "-" is standard input, which a run may open only once.
  static Source open(const std::string& path);
  static Source of_argument(std::string_view text);
  static Source at(off_t start, const std::string& name, int descriptor);  // which it does not take over
  Source(std::string name, Descriptor file);

  // Passes over the first `count` bytes, or all of a shorter input. Call it before reading.
  void skip(uint64_t count);

  // The same regular file, from where this began. The two share a file position, so this one may be read further only
  // if the other was used inside `keeping_place`.
  [[nodiscard]] Source again() const { return at(start_, name_, descriptor_.number()); }
  void keeping_place(const std::function<void()>& use_again) const;

  [[nodiscard]] const std::string& name() const { return name_; }  // in messages
  [[nodiscard]] std::string_view data() const { return buffer_.view(); }
  [[nodiscard]] size_t capacity() const { return buffer_.capacity(); }
  [[nodiscard]] bool ended() const { return ended_; }
  [[nodiscard]] bool is_file() const { return file_size_.has_value(); }
  [[nodiscard]] uint64_t forecast() const { return forecast_; }
  [[nodiscard]] bool is_decoded() const { return decoder_ != nullptr; }

  // Why no more will come although the input has not ended. What came before it stays in `data`.
  [[nodiscard]] const std::optional<Fault>& fault() const { return fault_; }

  // Reads until `data` has about `goal` bytes, or nothing has come for `patience` milliseconds.
  void top_up(size_t goal, int patience = 0);

  // Waits for more, for the end, or for a fault.
  void extend() { read(buffer_.size() + 65536); }

  // These wait until `data` has that many bytes, or all. A fault is thrown, and so is `excess` beyond the limit.
  void await(size_t size);
  void await_all(size_t limit, std::string_view excess);

  void drop(size_t count) { buffer_.drop(count); }

  // The same, but what is dropped stays where it is, as the contents of `keeper`, whose old memory is reused.
  void hand_over(size_t count, Buffer& keeper);

  // Passes `data`, and all that is to come, through the decoder.
  void decode(Decoder decoder);

  // Makes it UTF-8 without a byte-order mark. Nothing outside this file knows about encodings.
  void decode_text();

 private:
  void read(size_t most);
  void read_into(Buffer& buffer, size_t most);

  std::string name_;
  Descriptor descriptor_;
  std::optional<off_t> file_size_;  // of a regular file, when it was opened
  off_t start_ = 0;
  uint64_t forecast_ = 0;  // of the bytes that a regular file has yet to give
  Buffer buffer_;
  Decoder decoder_;
  Buffer undecoded_;
  bool ended_ = false;
  std::optional<Fault> fault_;
};

// The mark of UTF-8 or UTF-16 with which the text begins, if any.
std::string_view byte_order_mark(std::string_view text);

// How many of an input's first bytes `decode_text` would not turn into printable text.
size_t count_non_text(std::string_view start);

// The next Source that this thread opens at `path` is this file, whatever the path then leads to.
void hold_open(const std::string& path, Descriptor file);
bool is_held_open(const std::string& path);

// Holds the path open if it is a named pipe, without waiting. A writer may open all its pipes before it writes to one.
void open_pipe_ahead(const std::string& path);

// Tells the progress bar how much these paths hold. Call it before reading them.
void expect_to_read(std::span<const std::string> paths);

// Between these two calls, every read that waits for input fails, so that a pipeline that has failed can end.
void abandon_input();
void resume_input();

}  // namespace ellig::cli
