#include "records/results.hpp"

#include <algorithm>

namespace ellig::cli {

void Results::reset(size_t count, size_t size) {
  count_ = count;
  size_ = size;
  if (slots_.size() < count * size) slots_.resize(count * size);
  faults.clear();
}

void Results::compute(const ValueReader& reader, Values& values, Engine& engine, size_t size,
                      const Operation& operation) {
  reset(values.records.size(), size);
  reader.parse(values, engine, faults);
  for (const Group& group : values.groups) {
    if (group.count() == 0) continue;
    statuses_.assign(group.count(), Status::ok);
    if (group.count() == count_) {
      operation(engine, group, bytes(), statuses_);
    } else {
      scratch_.resize(group.count() * size);
      operation(engine, group, scratch_, statuses_);
      for (size_t i = 0; i < group.count(); ++i) {
        std::copy_n(&scratch_[i * size], size, &slots_[group.indexes[i] * size]);
      }
    }
    for (size_t i = 0; i < group.count(); ++i) {
      if (statuses_[i] != Status::ok) {
        faults.emplace(group.indexes[i], reader.fault_for(values, group.indexes[i], statuses_[i]));
      }
    }
  }
}

}  // namespace ellig::cli
