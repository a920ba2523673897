#include "run/compute.hpp"

#include <algorithm>

#include "run/advice.hpp"

namespace ellig::cli {
namespace {

// Finding the remedy takes arithmetic on every curve, which would slow a long list of bad records.
std::string remedy_for(const Parser& parser, const RecordBatch& batch, size_t index) {
  constexpr uint64_t last_line = 100;
  const Record& record = batch.records[index];
  const std::string advice = record.line <= last_line ? advice_on_key(record.text, batch.source, parser) : "";
  return advice.empty() ? std::string(parser.expected.remedy) : advice;
}

}  // namespace

Faults faults_of(const Parser& parser, const Values& batch) {
  using Cause = KeyFault::Cause;
  if (batch.fault) return {{0, *batch.fault}};
  Faults faults;
  for (const auto& [index, mistake] : batch.mistakes) {
    std::string remedy = mistake.cause == Cause::no_key ? remedy_for(parser, batch, index) : "";
    if (parser.expected.offers_keep_going && (mistake.cause == Cause::unsupported || mistake.cause == Cause::revoked)) {
      remedy = "in a list, --keep-going passes over it";
      if (!leads_mixed_lists(parser.suite())) remedy += concat({", with -c ", parser.suite().name});
    }
    faults.emplace(index, Fault{Exit::usage, batch.locate(index, with_remedy(mistake.message, remedy))});
  }
  return faults;
}

Fault fault_of(const Parser& parser, const RecordBatch& batch, size_t index, Status status) {
  const std::string cause = complain_of(parser.expected.kind, parser.suite(), status);
  if (status == Status::no_bare_encoding) return {Exit::no, batch.locate(index, cause)};
  return {Exit::usage, batch.locate(index, with_remedy(cause, remedy_for(parser, batch, index)))};
}

Results compute(const Parser& parser, Values& batch, Engine& engine, const Operation& operation) {
  const size_t count = batch.records.size();
  Results results{RecordList(0, count), faults_of(parser, batch)};
  for (Group& group : batch.groups) {
    RecordList made = operation(engine, group.values);
    for (size_t i = 0; i < made.count(); ++i) {
      const Status status = made.statuses()[i];
      if (status != Status::ok)
        results.faults.emplace(group.indexes[i], fault_of(parser, batch, group.indexes[i], status));
    }
    if (made.count() == count) {
      results.values = std::move(made);
      break;
    }
    if (results.values.record_size() == 0) results.values = RecordList(made.record_size(), count, made.encoding());
    for (size_t i = 0; i < made.count(); ++i) std::ranges::copy(made[i], results.values[group.indexes[i]].begin());
  }
  return results;
}

}  // namespace ellig::cli
