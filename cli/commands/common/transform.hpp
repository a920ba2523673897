// The shape of most commands: a batch of records in, the engine, and a line out for each.
#pragma once

#include "commands/common/keys.hpp"
#include "commands/common/messages.hpp"
#include "commands/common/outputs.hpp"
#include "print/writer.hpp"
#include "run/pipeline.hpp"

namespace ellig::cli {

// The format of --to, which must be compatible with -H and --keep-going.
const Format* output_format(const Session& session, Kind kind);

// The encoding that the engine must give points for that format, and for --uncompressed or --x-only.
Encoding output_encoding(const Session& session, const Format* format, Kind kind, const Curve& curve);

inline Writer make_writer(const Session& session, Destination& output) {
  return {output, session.has(option::with_filename), session.has(option::keep_going)};
}

// What a command does with values, once their curve is known.
struct Method {
  Operation operation = {};
  std::function<RecordList(const Parser& parser, Values& batch)> compute = {};  // instead of an operation
  const Suite* result_suite = nullptr;                                          // if it is not the run's
  std::function<void(const Values& batch)> observer = {};                       // sees each batch, in order
};

Exit transform_values(const Session& session, const Expected& expected, const Curve& curve, const Notation& notation,
                      const std::function<Method(const Curve& settled)>& method_for);

Exit transform_messages(const Session& session, const Notation& notation, const DigestMaker& make_digest,
                        const std::function<RecordList(Engine& engine, Messages messages)>& operation);

// Prints the public key of each key, secret or public, in the format of --to. It is in pubkey.cpp.
Exit print_public_keys(const Session& session, const Expected& expected);

// Hides or reveals signatures or ciphertexts.
template <Kind from, Kind to>
Exit change_form(const Session& session, Records<to> (Engine::*change)(const Records<from>&)) {
  const Format* format = output_format(session, to);
  return transform_values(session, {from, session.format(option::from, from)}, session.curve(), {format, to},
                          [&](const Curve& curve) {
                            require_format(*format, to, curve);
                            return Method{operation_on<Records<from>>(change)};
                          });
}

}  // namespace ellig::cli
