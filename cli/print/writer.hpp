// Writes results out, one to a line.
#pragma once

#include "io/destination.hpp"
#include "run/compute.hpp"

namespace ellig::cli {

// How results are written. Points must be in the encoding that the format holds.
struct Notation {
  Format format;
  Kind kind;
  const Suite* suite = nullptr;
  bool follows_ciphertext = false;  // each value begins with one, which gets a column of its own

  // Appends one value, without a line's end. It must not be a secret key.
  void print(const RecordList& values, size_t index, Buffer& out) const;
};

// What the compute step leaves for the write step.
struct Page {
  Buffer text = {};
  Faults faults = {};
};

struct Writer {
  Destination& output;
  bool with_filename;
  bool keeps_going;
  Exit worst = Exit::ok;

  // For the compute step. The second takes the faults from the page.
  void print(const RecordBatch& batch, Results results, const Notation& notation, Page& page) const;
  void print(const RecordBatch& batch, const std::function<void(size_t index)>& print_line, Page& page) const;

  // For the write step. Reports the faults, and unless told to keep going, stops the run at the first.
  void write(const Page& page);
};

}  // namespace ellig::cli
