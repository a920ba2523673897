// A batch of records as values, back to back as the engine wants them.
#pragma once

#include <map>

#include "group/reader.hpp"
#include "parse/value.hpp"

namespace ellig::cli {

// The values of a batch that are alike.
struct Group {
  Kind kind;
  RecordList values;
  std::vector<uint32_t> indexes = {};  // of their records

  // Calls the function with the values as records of one kind, without copying them.
  template <class Input>
  auto lend_as(const auto& function) {
    Input input(std::move(values));
    auto result = function(std::as_const(input));
    values = std::move(input);
    return result;
  }
};

struct Values : RecordBatch {
  std::vector<Parsed> parsed_ahead;  // the first records, if they had to be parsed before they were taken
  std::vector<Group> groups;
  std::map<size_t, Mistake> mistakes;  // by the index of each record that is in no group
  std::map<size_t, Value> claims;      // likewise, the values that state more than their bytes, which must be checked

  // Whether this is so of any value.
  bool names_curve = false;
  bool made_for_one_form = false;
};

// All that the parsing of an input depends on, besides its bytes.
struct Parser {
  Expected expected;
  Curve curve;
  PassphraseSource passphrase = {};

  [[nodiscard]] const Suite& suite() const { return *curve.suite; }
  [[nodiscard]] Parsed parse(std::string_view record) const {
    return parse_value(record, expected, suite(), passphrase);
  }
  [[nodiscard]] Parsed parse(Values& batch, size_t index) const {
    return index < batch.parsed_ahead.size() ? std::move(batch.parsed_ahead[index]) : parse(batch.records[index].text);
  }
};

// Fills in the groups and all after them. A key on another curve than the parser's is a mistake.
void parse_batch(const Parser& parser, Values& batch);

}  // namespace ellig::cli
