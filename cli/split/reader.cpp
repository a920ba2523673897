#include "split/reader.hpp"

namespace ellig::cli {
namespace {

constexpr size_t usual_record_size = 130;
constexpr size_t largest_usual_record_size = 260;

}  // namespace

std::string locate(std::string_view source, uint64_t line, std::string_view cause) {
  return concat({source, line == 0 ? "" : ":" + std::to_string(line), ": ", cause});
}

std::span<const Record> RecordReader::peek(size_t least) {
  if (!records_.empty() && records_.size() < least && !fault_) gather(least);
  while (records_.empty() && (window_ || opened_ < operands_.size())) window_ ? gather(least) : open_next();
  return records_;
}

void RecordReader::fail(Fault fault, uint64_t line) {
  fault_ = std::move(fault);
  records_ = {{.text = {}, .line = line}};
}

void RecordReader::open_next() {
  source_ = operands_[opened_++];
  try {
    Input input = open_(source_);
    source_ = input.name();
    window_.emplace(std::move(input));
    std::optional<Style> style;
    while (!(style = recognise_style(wanted_, window_->data(), window_->ended() || window_->fault())))
      window_->extend();
    if (style == Style::text) window_->decode_text();
    syntax_ = wanted_;
    syntax_.style = *style;
    start_ = {.skip = syntax_.raw.offset};
    record_size_ = usual_record_size;
  } catch (const std::runtime_error&) {
    window_.reset();
    fail(current_fault(), 0);
  }
}

void RecordReader::split_window(size_t limit) {
  records_.clear();
  cursor_ = start_;
  split(syntax_, window_->data(), window_->ended(), limit, cursor_, records_);
}

// Ends with some records, a fault, or a closed input.
void RecordReader::gather(size_t least) {
  while (true) {
    window_->top_up(batch_size_ * record_size_);
    split_window(std::max(batch_size_, least));
    const bool is_stuck = window_->ended() || window_->fault() || cursor_.finished || !cursor_.overlong.empty();
    if (records_.empty()) {
      window_->drop(std::exchange(cursor_.position, 0));
      start_ = cursor_;
    } else if (records_.size() >= least || is_stuck || cursor_.position > 2 * longest_record) {
      record_size_ = std::min(cursor_.position / records_.size() + 1, largest_usual_record_size);
      return;
    }
    if (is_stuck) break;
    window_->extend();
  }
  if (!cursor_.overlong.empty()) return refuse_overlong();
  if (window_->fault() && !cursor_.finished) fail(*window_->fault(), 0);
  window_.reset();
}

// Only after a line is there a place to go on from, and even that is not sought for ever.
void RecordReader::refuse_overlong() {
  constexpr uint64_t longest_search = uint64_t{1} << 30U;
  const bool is_line = cursor_.overlong == "a line";
  const bool is_binary = is_line && syntax_.style == Style::text && looks_binary(window_->data().substr(0, 64));
  const std::string cause =
      concat({cursor_.overlong, " may have at most 1 MiB", is_binary ? "; binary data needs --from raw" : ""});
  fail({Exit::usage, locate(source_, cursor_.line, cause)}, cursor_.line);
  for (uint64_t searched = 0; is_line && syntax_.keeps_going; window_->extend()) {
    if (const size_t end = window_->data().find('\n'); end != std::string_view::npos) {
      window_->drop(end + 1);
      start_ = {.line = cursor_.line + 1, .after_pem = cursor_.after_pem};
      return;
    }
    if (window_->ended() || window_->fault()) break;
    searched += window_->data().size();
    if (searched > longest_search) throw Stop(*fault_);
    window_->drop(window_->data().size());
  }
  window_.reset();
}

Load RecordReader::take(size_t count, RecordBatch& batch) {
  if (count == 0) return Load::none;
  constexpr size_t worth_a_thread = 256;
  const bool more_is_likely = count < records_.size() || !sees_end() || opened_ > 1;
  if (count < records_.size()) split_window(count);
  batch.source = source_;
  batch.fault = std::exchange(fault_, std::nullopt);
  batch.records.swap(records_);
  records_.clear();
  if (batch.fault) return Load::small;

  const std::string_view used = window_->data().substr(0, cursor_.position);
  const size_t usual_size = (batch_size_ + 1) * largest_usual_record_size;
  const bool is_oversized = used.size() > usual_size;
  if (window_->capacity() <= usual_size && 2 * used.size() > window_->data().size()) {
    window_->hand_over(used.size(), batch.storage);
  } else {  // or every thread would come to hold a window that one long line has stretched
    SecretText& storage = is_oversized ? oversized_storage_ : batch.storage;
    if (storage.size() < used.size()) storage = SecretText(used.size() + used.size() / 16);
    used.copy(storage.data(), used.size());
    for (Record& record : batch.records)
      record.text = {storage.data() + (record.text.data() - used.data()), record.text.size()};
    window_->drop(used.size());
  }
  cursor_.position = 0;
  start_ = cursor_;
  start_.overlong = {};
  if (is_oversized) return Load::oversized;
  return count >= worth_a_thread && more_is_likely ? Load::large : Load::small;
}

}  // namespace ellig::cli
