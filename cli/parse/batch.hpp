// A batch of records as values, back to back as the engine wants them.
#pragma once

#include <map>
#include <vector>

#include "parse/value.hpp"
#include "split/reader.hpp"

namespace ellig::cli {

// All that the parsing of an input depends on, besides its bytes.
struct Parser {
  Expected expected;
  Curve curve;
  PassphraseSource passphrase = {};

  [[nodiscard]] const Suite& suite() const { return *curve.suite; }

  // As parse_value, but a key on another curve is a fault.
  [[nodiscard]] Parsed parse(std::string_view record) const;
};

// The values of a batch that have one size and encoding.
struct Group {
  RecordList values;
  std::vector<uint32_t> indexes = {};  // of their records
};

struct Values : RecordBatch {
  std::vector<Group> groups;
  std::map<size_t, KeyFault> mistakes;  // by the index of each record that is in no group

  // Whether this is so of any value.
  bool names_curve = false;
  bool made_for_single_form = false;
};

// Fills in all but the records.
void parse_batch(const Parser& parser, Values& batch);

}  // namespace ellig::cli
