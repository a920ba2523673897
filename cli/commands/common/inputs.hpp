// What operands stand for, and the curve that their first key settles.
#pragma once

#include <string>
#include <vector>

#include "run/compute.hpp"
#include "session.hpp"

namespace ellig::cli {

// Each operand is itself, if it parses as what is expected, and otherwise a file. A secret is never an operand.
RecordReader read_operands(const Session& session, std::vector<std::string> operands, const Expected& expected,
                           const Suite& suite, const Syntax& syntax);

// An input whose curve is settled.
struct Source {
  Parser parser;
  RecordReader records;
};

// Is told of the records that fail before the curve is settled, which are then gone from the source.
using FaultSink = std::function<void(const RecordBatch& batch, const Faults& faults)>;

// Unless `curve` has an origin, the first record that parses settles it, so this may wait for input. Without a sink,
// only the first few records are looked at, and a chain of certificates is one.
Source open_source(const Session& session, std::vector<std::string> operands, const Expected& expected, Curve curve,
                   const FaultSink& sink = {});

// By --from and --size. The size is checked when the source is opened.
Expected expect_hidden_keys(const Session& session);

// What an operand holds that names the other party's keys, by --hidden-key.
Expected expect_peer_keys(const Session& session);

}  // namespace ellig::cli
