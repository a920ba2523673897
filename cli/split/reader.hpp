// Reads inputs in turn, as batches of records.
#pragma once

#include "io/source.hpp"
#include "split/splitter.hpp"

namespace ellig::cli {

// How much a read returned, which decides whether to start another thread.
enum class Load : uint8_t {
  none,   // there was nothing left
  small,  // too little to suggest that another thread would pay
  large,
  oversized,  // too much for every thread to hold: it lasts only until the next read
};

// Consecutive records of one input.
struct RecordBatch {
  std::string source;
  std::vector<Record> records;
  std::map<size_t, Fault> faults;  // by index. What could not be read is one empty record that has a fault.
  bool is_decoded = false;
  Buffer storage;

  [[nodiscard]] std::string locate(size_t index, std::string_view cause) const {
    return cli::locate(source, records.at(index).line, cause);
  }

  // Only a record's first fault counts.
  void fail(size_t index, std::string_view cause, Exit exit = Exit::usage) {
    faults.emplace(index, Fault{exit, locate(index, cause)});
  }
};

class RecordReader {
 public:
  using Opener = std::function<Source(const std::string& operand)>;

  RecordReader(std::vector<std::string> operands, Opener open, const Syntax& syntax, size_t batch_size)
      : operands_(std::move(operands)), open_(std::move(open)), wanted_(syntax), batch_size_(batch_size) {}

  // For long records: from now on a batch has at most `count`, and fewer if they are longer than `usual_size`.
  void fit_batches(size_t count, size_t usual_size) {
    batch_size_ = count;
    usual_size_ = usual_size;
  }

  // The next records, which stay in place until they are taken: up to a batch, all from one input, and none only at
  // the end. It waits for input only while it has fewer than `least`.
  std::span<const Record> peek(size_t least = 1);

  // Whether the records just seen are the last of their input.
  [[nodiscard]] bool sees_end() const {
    return !source_ || (source_->ended() && !fault_ && cursor_.position == source_->data().size());
  }

  // Why the input could not be read, if the one record just seen stands for that.
  [[nodiscard]] const std::optional<Fault>& fault() const { return fault_; }

  // Hands over the first `count` of the records just seen.
  Load take(size_t count, RecordBatch& batch);
  Load read(RecordBatch& batch) { return take(peek().size(), batch); }

  // If the current input is a regular file, visits all its records without disturbing this reader.
  void reread(const std::function<void(const Record&)>& visit) const;

  [[nodiscard]] size_t opened() const { return opened_; }
  [[nodiscard]] size_t unopened() const { return operands_.size() - opened_; }

  [[nodiscard]] const std::string& name() const { return name_; }  // of the input that was opened last

 private:
  void open_next();
  void gather(size_t least);
  void split(size_t limit);
  void refuse_overlong();
  void fail(Fault fault, uint64_t line);

  std::vector<std::string> operands_;
  size_t opened_ = 0;
  Opener open_;
  Syntax wanted_;
  size_t batch_size_;
  size_t usual_size_ = 260;

  std::string name_;
  std::optional<Source> source_;
  Syntax syntax_;  // of this input
  Cursor start_;   // at the start of the source's data
  Cursor cursor_;  // after `records_`
  std::vector<Record> records_;
  std::optional<Fault> fault_;
  Buffer oversized_storage_;
  size_t record_size_ = 0;  // an estimate, so that a read brings about one batch
};

}  // namespace ellig::cli
