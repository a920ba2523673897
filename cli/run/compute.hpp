// Takes a batch of values through the engine, and says what is wrong with each that fails.
#pragma once

#include "parse/batch.hpp"
#include "run/engines.hpp"

namespace ellig::cli {

// The records of a batch that failed, by their index.
using Faults = std::map<size_t, Fault>;

// A value for each record. That of a record with a fault means nothing.
struct Results {
  RecordList values;
  Faults faults = {};
};

// Makes one result of each value. It leaves the values as they were, and gives results of one size whatever they are.
using Operation = std::function<RecordList(Engine& engine, Group& group)>;

// An Operation from a function, or a member of Engine, that takes records of one kind.
template <class Input, class Function>
Operation operation_on(Function function) {
  return [function](Engine& engine, Group& group) -> RecordList {
    return group.lend_as<Input>([&](const Input& input) { return std::invoke(function, engine, input); });
  };
}

// A mistake if a key file's secret key is not that of the public keys in it.
std::optional<Mistake> check_claims(const Value& value);

// "FILE:LINE: cause; remedy", for a record that could not be parsed.
std::string explain(const Mistake& mistake, const Parser& parser, std::string_view source, uint64_t line);

// Parses the batch, and gives the faults of the records that are no values, or are not all that they claim.
Faults parse_and_check(const Parser& parser, Values& batch);

// For a value that parsed, but that the engine refused.
Fault fault_of(const Parser& parser, const Values& batch, size_t index, ByteView value, Status status);

Results compute(const Parser& parser, Values& batch, const Operation& operation);

}  // namespace ellig::cli
