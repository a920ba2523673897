// A batch of records as values, back to back as the engine wants them.
#pragma once

#include "parse/value.hpp"
#include "split/reader.hpp"

namespace ellig::cli {

// The values of a batch that have one kind, size and encoding.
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
  std::optional<Value> first;  // kept from choosing the curve, since unlocking a key again would be slow
  std::vector<Group> groups;
  std::map<size_t, SshOptions> ssh_options;  // by index, for the SSH lines that have any

  // Whether this is true of any of the values.
  bool names_curve = false;
  bool made_for_one_form = false;

  Value parse(const Parser& parser, size_t index) {
    return index == 0 && first ? *std::exchange(first, std::nullopt) : parser.parse(records[index]);
  }

  // Puts each record in a group, or gives it a fault. So does a key on another curve than the parser's.
  void parse_all(const Parser& parser);
};

}  // namespace ellig::cli
