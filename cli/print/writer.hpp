// Writes results out, one to a line.
#pragma once

#include "io/destination.hpp"
#include "parse/batch.hpp"

namespace ellig::cli {

// How results are written. Points must already be in the encoding that the format holds.
struct Notation {
  const Format* format;
  Kind kind;
  const Suite* suite = nullptr;
  bool follows_ciphertext = false;  // each value begins with one, which gets a column of its own

  // Appends one value, without a newline. It must not be a secret key.
  void print(const RecordList& values, size_t index, Buffer& out) const;
};

struct Writer {
  Destination& output;
  bool with_filename;
  bool keeps_going;
  Exit worst = Exit::ok;

  // For the compute step: these replace `text` with the results up to the first fault, or with a - for each fault.
  void print(const RecordBatch& batch, const RecordList& results, const Notation& notation, Buffer& text) const;
  void print(const RecordBatch& batch, const std::function<void(size_t index)>& print_line, Buffer& text) const;

  // For the write step. Reports the batch's faults, and unless told to keep going, stops the run at the first.
  void write(const RecordBatch& batch, const Buffer& text = {});
};

}  // namespace ellig::cli
