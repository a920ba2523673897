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
RecordList compute(const Parser& parser, Values& batch, const Operation& operation);

}  // namespace ellig::cli
