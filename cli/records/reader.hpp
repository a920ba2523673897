// Cuts inputs into records, without looking at what they mean.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ellig/text.hpp"
#include "io/input.hpp"
#include "pipeline.hpp"
#include "records/framing.hpp"
#include "records/window.hpp"

namespace ellig::cli {

// Consecutive records of one input.
struct RecordBatch {
  std::string source;
  std::vector<Record> records;
  SecretText storage;  // that the records point into

  // "FILE:LINE: cause".
  [[nodiscard]] std::string locate(size_t index, std::string_view cause) const;
};

// Opens each input in turn, and gives nothing after the last.
using InputSequence = std::function<std::optional<Input>()>;

class RecordReader {
 public:
  RecordReader(InputSequence inputs, Framing framing, size_t batch_size);

  // The next records, which stay in place until they are taken: up to a batch, all from one input, and none only at
  // the end. It waits for input only while it has none.
  std::span<const Record> peek();

  // Whether the records just seen are the last of their input.
  [[nodiscard]] bool sees_end() const {
    return !window_ || (window_->ended() && cursor_.position == window_->data().size());
  }

  // Hands over the first `count` of the records just seen.
  Intake take(size_t count, RecordBatch& batch);

  // The name of the input that was opened last.
  [[nodiscard]] const std::string& source() const { return source_; }

 private:
  bool open_next();
  void gather();
  bool pem_may_follow();
  [[nodiscard]] size_t goal() const { return batch_size_ * record_size_; }
  [[noreturn]] void refuse_long_record() const;

  InputSequence inputs_;
  Framing framing_;
  size_t batch_size_;
  std::string source_;
  size_t inputs_opened_ = 0;
  std::optional<Window> window_;
  std::vector<Record> records_;
  Cursor cursor_;  // after `records_`
  bool patient_ = true;

  // An estimate, so that a read brings about one batch.
  static constexpr size_t usual_record_size = 128;
  static constexpr size_t largest_record_size = 256;
  size_t record_size_ = usual_record_size;
};

}  // namespace ellig::cli
