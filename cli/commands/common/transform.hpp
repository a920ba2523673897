// The shape of most commands: a batch of records in, the engine, and a line out for each.
#pragma once

#include "commands/common/keys.hpp"
#include "commands/common/messages.hpp"
#include "commands/common/outputs.hpp"
#include "print/writer.hpp"
#include "run/pipeline.hpp"

namespace ellig::cli {

// The format of --to, which must go with -H and --keep-going.
Format output_format(const Session& session, Kind kind);

// The encoding that the engine must give points for that format, by --uncompressed and --x-only too.
Encoding output_encoding(const Session& session, Format format, Kind kind, const Curve& curve);

inline Writer make_writer(const Session& session, Destination& output) {
  return {output, session.has(option::with_filename), session.has(option::keep_going)};
}

// What a command does with values, once their curve is settled.
struct Method {
  Operation operation = {};
  std::function<Results(const Parser& parser, Values& batch)> compute = {};  // in the place of an operation
  const Suite* result_suite = nullptr;                                       // if it is not the run's
  std::function<void(const Values& batch)> observer = {};                    // sees each batch, in order
};

Exit transform_values(const Session& session, Expected expected, const Curve& curve, const Notation& notation,
                      const std::function<Method(const Curve& settled)>& method_for);

Exit transform_messages(const Session& session, const Notation& notation, const DigestMaker& make_digest,
                        const std::function<RecordList(Engine& engine, Messages messages)>& operation);

}  // namespace ellig::cli
