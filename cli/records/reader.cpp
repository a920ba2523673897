#include "records/reader.hpp"

#include "diagnostics.hpp"

namespace ellig::cli {

std::string RecordBatch::locate(size_t index, std::string_view cause) const {
  const uint64_t line = records.at(index).line;
  return concat({source, line == 0 ? "" : ":" + std::to_string(line), ": ", cause});
}

RecordReader::RecordReader(InputSequence inputs, Framing framing, size_t batch_size)
    : inputs_(std::move(inputs)), framing_(std::move(framing)), batch_size_(batch_size) {}

std::span<const Record> RecordReader::peek() {
  while (records_.empty() && (window_ || open_next())) gather();
  return records_;
}

bool RecordReader::open_next() {
  std::optional<Input> input = inputs_();
  if (!input) return false;
  source_ = input->name();
  ++inputs_opened_;
  const bool is_text = framing_.style == Framing::Style::text || framing_.style == Framing::Style::pem;
  window_.emplace(std::move(*input), is_text ? Window::Encoding::text : Window::Encoding::exact);
  cursor_ = {.style = framing_.style, .skip = framing_.raw.offset};
  record_size_ = usual_record_size;
  return true;
}

// Finds some records, reads more, or closes the input.
void RecordReader::gather() {
  window_->top_up(goal());
  const Cursor start = cursor_;
  frame_records(framing_, window_->data(), window_->ended(), batch_size_, cursor_, records_);
  if (pem_may_follow()) {
    records_.clear();
    cursor_ = start;
    return;
  }
  if (!records_.empty()) {
    record_size_ = std::min(cursor_.position / records_.size() + 1, largest_record_size);
    return;
  }
  window_->drop(std::exchange(cursor_.position, 0));
  if (window_->data().size() > longest_line + (window_->ended() ? 0 : 1)) refuse_long_record();  // 1 for a CR
  if (window_->ended() || cursor_.finished) {
    window_.reset();
  } else {
    window_->extend();
  }
}

// A pipe may bring the prose before a PEM block ahead of the block. So a pause after a line that is no key is waited
// out, but only briefly and only once in vain, since a coprocess expects its answer.
bool RecordReader::pem_may_follow() {
  constexpr std::chrono::seconds patience{1};
  if (!patient_ || !framing_.is_key || cursor_.style != Framing::Style::text || records_.empty()) return false;
  if (window_->ended() || window_->data().size() >= goal() || framing_.is_key(records_.back().text)) return false;
  patient_ = window_->input().ready(patience);
  return patient_;
}

void RecordReader::refuse_long_record() const {
  const std::string_view start = window_->data().substr(0, 64);
  std::string_view cause = "a line may have at most 1 MiB";
  if (cursor_.style == Framing::Style::der) {
    cause = "a key may have at most 1 MiB";
  } else if (cursor_.style != Framing::Style::lines) {
    if (looks_binary(start)) cause = "a line may have at most 1 MiB; binary data needs --from raw";
    if (text::starts_with(text::trim(start), "-----BEGIN ")) cause = "a PEM block may have at most 1 MiB";
  }
  throw InputError(concat({source_, ":", std::to_string(cursor_.line), ": ", cause}));
}

Intake RecordReader::take(size_t count, RecordBatch& batch) {
  if (count == 0) return Intake::end;
  constexpr size_t worth_a_thread = 256;
  const bool more_is_likely = count < records_.size() || !sees_end() || inputs_opened_ > 1;
  if (count < records_.size()) {
    const Record& next = records_[count];
    cursor_ = {cursor_.style, static_cast<size_t>(next.text.data() - window_->data().data()), next.line};
    records_.resize(count);
  }
  batch.source = source_;
  batch.records.swap(records_);
  records_.clear();
  window_->hand_over(std::exchange(cursor_.position, 0), batch.storage);
  return count >= worth_a_thread && more_is_likely ? Intake::large : Intake::small;
}

}  // namespace ellig::cli
