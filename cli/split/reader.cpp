#include "split/reader.hpp"

namespace ellig::cli {

std::span<const Record> RecordReader::peek(size_t least) {
  if (!records_.empty() && records_.size() < least && !fault_) gather(least);
  while (records_.empty() && (source_ || opened_ < operands_.size())) source_ ? gather(least) : open_next();
  return records_;
}

void RecordReader::fail(Fault fault, uint64_t line) {
  fault_ = std::move(fault);
  records_ = {{.text = {}, .line = line}};
}

void RecordReader::open_next() {
  name_ = operands_[opened_++];
  oversized_storage_ = {};
  const std::optional<Fault> fault = fault_of([&] {
    source_ = open_(name_);
    name_ = source_->name();
    std::optional<Style> style;
    while (!(style = recognise_style(wanted_, source_->data(), source_->ended() || source_->fault())))
      source_->extend();
    if (style == Style::text) source_->decode_text();
    syntax_ = wanted_;
    syntax_.style = *style;
    start_ = {.skip = syntax_.offset};
    record_size_ = usual_size_ / 2;
  });
  if (!fault) return;
  source_.reset();
  fail(*fault, 0);
}

void RecordReader::split(size_t limit) {
  records_.clear();
  cursor_ = find_records({&syntax_, source_->data(), source_->ended(), start_}, limit, records_);
}

// Reads until there are some records or a fault, or else closes the input.
void RecordReader::gather(size_t least) {
  for (;; source_->extend()) {
    source_->top_up(batch_size_ * record_size_);
    split(std::max(batch_size_, least));
    const bool is_stuck = source_->ended() || source_->fault() || cursor_.finished || !cursor_.overlong.empty();
    if (records_.empty()) {
      source_->drop(std::exchange(cursor_.position, 0));
      start_ = cursor_;
    } else if (records_.size() >= least || is_stuck || cursor_.position > 2 * longest_record) {
      record_size_ = std::min(cursor_.position / records_.size() + 1, usual_size_);
      return;
    }
    if (is_stuck) break;
  }
  if (!cursor_.overlong.empty()) return refuse_overlong();
  if (source_->fault() && !cursor_.finished) fail(*source_->fault(), 0);
  source_.reset();
}

// With --keep-going, skip to the next newline, giving up after 1 GiB. An overlong PEM or DER record ends the input.
void RecordReader::refuse_overlong() {
  constexpr uint64_t longest_search = uint64_t{1} << 30U;
  const bool is_line = cursor_.overlong == "a line";
  fail({Exit::usage, locate(name_, cursor_.line, concat({cursor_.overlong, " may have at most 1 MiB"}))}, cursor_.line);
  for (uint64_t searched = 0; is_line && syntax_.keeps_going; source_->extend()) {
    if (const size_t end = source_->data().find('\n'); end != npos) {
      source_->drop(end + 1);
      start_ = {.line = cursor_.line + 1, .after_pem = cursor_.after_pem};
      return;
    }
    if (source_->ended() || source_->fault()) break;
    searched += source_->data().size();
    if (searched > longest_search) throw Stop(*fault_);
    source_->drop(source_->data().size());
  }
  source_.reset();
}

void RecordReader::reread(const std::function<void(const Record&)>& visit) const {
  if (!source_ || !source_->is_file()) return;
  source_->keeping_place([&] {
    RecordReader reader(
        {name_}, [&](const std::string& /*name*/) { return source_->again(); }, wanted_, batch_size_);
    for (RecordBatch batch; reader.read(batch) != Load::none;) std::ranges::for_each(batch.records, visit);
  });
}

Load RecordReader::take(size_t count, RecordBatch& batch) {
  if (count == 0) return Load::none;
  const bool more_is_likely = count < records_.size() || !sees_end() || opened_ > 1;
  if (count < records_.size()) split(count);
  batch.source = name_;
  batch.faults.clear();
  batch.records.swap(records_);
  records_.clear();
  if (fault_) {
    batch.faults.emplace(0, *std::exchange(fault_, std::nullopt));
    return Load::small;
  }

  // The batch takes over the source's buffer, unless a long line has enlarged it, since in time every thread would then
  // hold one as large. In that case the records are copied, and very long ones to a buffer that the threads share.
  const std::string_view used = source_->data().substr(0, cursor_.position);
  const size_t usual_total = (batch_size_ + 1) * usual_size_;
  const bool is_oversized = used.size() > usual_total;
  Buffer& storage = is_oversized ? oversized_storage_ : batch.storage;
  batch.is_decoded = source_->is_decoded();
  if (source_->capacity() <= usual_total || (is_oversized && sees_end())) {
    source_->hand_over(used.size(), storage);
  } else {
    storage.truncate(0);
    storage.append(used);
    for (Record& record : batch.records) {
      record.text = storage.view().substr(static_cast<size_t>(record.text.data() - used.data()), record.text.size());
    }
    source_->drop(used.size());
  }
  start_ = cursor_;
  start_.position = cursor_.position = 0;
  start_.overlong = {};
  if (is_oversized) return Load::oversized;
  const bool is_worth_a_thread = count >= 32 || (count > 1 && used.size() >= 65536);
  return is_worth_a_thread && more_is_likely ? Load::large : Load::small;
}

}  // namespace ellig::cli
