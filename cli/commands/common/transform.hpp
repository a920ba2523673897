// The shape of most commands: a batch of records in, the engine, and a line out for each.
#pragma once

#include <functional>

#include "commands/common/inputs.hpp"
#include "commands/common/messages.hpp"
#include "commands/common/outputs.hpp"
#include "print/writer.hpp"

namespace ellig::cli {

// The format of --to, which must go with -H and --keep-going.
Format output_format(const Session& session, Kind kind);

// The encoding that the engine must give points for that format, by --uncompressed and --x-only too.
Encoding output_encoding(const Session& session, Format format, Kind kind, const Curve& curve);

Writer make_writer(const Session& session, Destination& output);

// What a command does with values, once their curve is settled.
struct Plan {
  Operation operation;
  const Suite* result_suite = nullptr;                                     // if it is not the run's
  std::function<void(Engine& engine, const Values& batch)> observer = {};  // sees each batch, in order
};

struct Transform {
  Expected input;
  Curve curve;  // so far
  Kind result;
  Format format;
  std::function<Plan(const Curve& curve)> plan;
};

Exit transform_values(const Session& session, const Transform& transform);

using MessageOperation = std::function<RecordList(Engine& engine, Messages messages)>;

Exit transform_messages(const Session& session, const Notation& notation, const DigestMaker& make_digest,
                        const MessageOperation& operation);

}  // namespace ellig::cli
