// Typed batches as the core's columns.
#pragma once

#include "ellig/records.hpp"
#include "engine/host.hpp"

namespace ellig {

inline ColumnIn in(const RecordList& records) {
  return {records.bytes().data(), records.count(), records.record_size(), records.record_size()};
}
inline ColumnOut out(RecordList& records) {
  return {records.bytes().data(), records.count(), records.record_size(), records.record_size()};
}
inline PointsIn points_in(const RecordList& records) { return {in(records), records.encoding()}; }
inline PointsOut points_out(RecordList& records) { return {out(records), records.encoding()}; }
inline ColumnOut out(std::span<Status> statuses) {
  return {reinterpret_cast<uint8_t*>(statuses.data()), statuses.size(), 1, 1};
}

// Statuses are public, because the user is told whether each input is valid.
inline void declassify_statuses(std::span<const Status> statuses) {
  declassify_bytes(statuses.data(), statuses.size());
}

template <class Result>
Result declassified(Result result) {
  declassify_statuses(result.statuses());
  return result;
}

// Allocates one result for each source, and gives it that source's status.
template <class Result>
Result made_of(const RecordList& sources, size_t size, Encoding encoding = Encoding::standard) {
  Result result(size, sources.count(), encoding);
  std::ranges::copy(sources.statuses(), result.statuses().begin());
  return result;
}

inline void require_size(const RecordList& records, size_t size) {
  require(records.record_size() == size, "the records have the wrong size");
}

}  // namespace ellig
