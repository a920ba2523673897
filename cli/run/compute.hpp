// Takes a batch of values through the engine, and says what is wrong with each that fails.
#pragma once

#include <functional>
#include <map>

#include "ellig/engine.hpp"
#include "parse/batch.hpp"

namespace ellig::cli {

// The records of a batch that failed, by their index.
using Faults = std::map<size_t, Fault>;

// A value for each record. That of a record with a fault means nothing.
struct Results {
  RecordList values;
  Faults faults = {};
};

// Makes one result of each value. It leaves the values as they were, and gives results of one size whatever they are.
using Operation = std::function<RecordList(Engine& engine, RecordList& values)>;

// An Operation from a function that takes an engine and records of one kind.
template <class Input, class Function>
Operation operation_on(Function function) {
  return [function](Engine& engine, RecordList& values) {
    Input input(std::move(values));
    RecordList results = function(engine, std::as_const(input));
    values = std::move(input);
    return results;
  };
}

// Of the records that could not be read or parsed.
Faults faults_of(const Parser& parser, const Values& batch);

// For a value that parsed, but that the engine refused.
Fault fault_of(const Parser& parser, const RecordBatch& batch, size_t index, Status status);

// The batch must have been parsed.
Results compute(const Parser& parser, Values& batch, Engine& engine, const Operation& operation);

}  // namespace ellig::cli
