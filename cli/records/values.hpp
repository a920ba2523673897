// Batches of values from literals, files and standard input.
#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "pipeline.hpp"
#include "records/reader.hpp"
#include "records/value.hpp"
#include "session.hpp"

namespace ellig::cli {

// The records of a batch that failed, by their index.
using Faults = std::map<size_t, Fault>;

// The values of a batch that have one size, back to back as the engine wants them.
struct Group {
  size_t size = 0;
  std::vector<uint32_t> indexes;  // of their records
  SecretBytes storage;

  [[nodiscard]] size_t count() const { return indexes.size(); }
  [[nodiscard]] ByteView bytes() const { return {storage.data(), count() * size}; }
};

struct Values : RecordBatch {
  // Those of 32 bytes, and the longer ones. Only hidden keys and points fill both: a point of 64 bytes is Coordinates.
  std::array<Group, 2> groups;
  bool from_key_file = false;
};

class ValueReader {
 public:
  // Looks at the first records, which may wait for input, and offers the session the curve that they name.
  // Raw records lie back to back unless there is a `layout`.
  ValueReader(Session& session, const Expected& expected, std::vector<std::string> operands,
              std::optional<RawLayout> layout = {});
  ValueReader(Session& session, const Expected& expected, InputSequence inputs, std::optional<RawLayout> layout = {});

  // For a worker's read step: takes the next batch.
  Intake read(Values& values);

  // Takes one record, which must be there.
  void take_first(Values& values);

  // For a worker's compute step: sorts the records into groups, and adds a fault for each that it leaves out.
  void parse(Values& values, Engine& engine, Faults& faults) const;

  [[nodiscard]] RecordReader& records() { return records_; }

  // For a value that parsed, but that the engine refused.
  [[nodiscard]] Fault fault_for(const Values& values, size_t index, Status status) const;

 private:
  void look_ahead(Session& session);
  uint32_t parse_run(Values& values, uint32_t first) const;
  void parse_one(Values& values, uint32_t index, Engine& engine) const;

  const Session& session_;
  Expected expected_;
  RecordReader records_;
};

// What INPUT holds when it holds hidden keys, by --from and --size.
Expected expect_hidden_keys(const Session& session);

// What an option holds that names the other party's keys, by --hidden-key.
Expected expect_peer_keys(const Session& session);

}  // namespace ellig::cli
