#include "run/compute.hpp"

namespace ellig::cli {

RecordList compute(const Parser& parser, Values& batch, const Operation& operation) {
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
