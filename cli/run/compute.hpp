// Takes a batch of values through the engine.
#pragma once

#include "engines.hpp"
#include "parse/batch.hpp"

namespace ellig::cli {

// Makes one result of each value. It leaves the values as they were, and its results have one size for all groups.
using Operation = std::function<RecordList(Engine& engine, Group& group)>;

// An Operation from a function, or a member of Engine, that takes records of one kind.
template <class Input, class Function>
Operation operation_on(Function function) {
  return [function](Engine& engine, Group& group) -> RecordList {
    return group.lend_as<Input>([&](const Input& input) { return std::invoke(function, engine, input); });
  };
}

// Parses the batch, and returns a result for each record. A record that fails gets a fault, and a meaningless result.
inline RecordList compute(const Parser& parser, Values& batch, const Operation& operation) {
  batch.parse_all(parser);
  const size_t count = batch.records.size();
  RecordList results(0, count);
  for (Group& group : batch.groups) {
    RecordList made = operation(engine_for(parser.suite()), group);
    for (size_t i = 0; i < made.count(); ++i) {
      const Status status = made.statuses()[i];
      if (status == Status::ok) continue;
      batch.fail(group.indexes[i], parser.explain(status), status == Status::no_bare_encoding ? Exit::no : Exit::usage);
    }
    if (made.count() == count) return made;
    if (results.record_size() == 0) results = RecordList(made.record_size(), count, made.encoding());
    for (size_t i = 0; i < made.count(); ++i) std::ranges::copy(made[i], results[group.indexes[i]].begin());
  }
  return results;
}

}  // namespace ellig::cli
