// Where a command writes: standard output, the file of -o, or a file in --output-dir for each input.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "io/output.hpp"
#include "session.hpp"

namespace ellig::cli {

// An input is never replaced. Nor, without --force, is a file that holds a secret key, unless `restores_keys`.
struct OutputRules {
  Access access = Access::ordinary;
  bool restores_keys = false;
};

// The file of -o, or standard output.
Output open_output(const Session& session, OutputRules rules = {});

// The making of one output, which is committed unless this throws. It may use `jobs` threads.
using Task = std::function<Exit(const std::vector<std::string>& inputs, Output& output, unsigned jobs)>;

// Runs the task once for all inputs; or under --output-dir once for each, on up to `jobs` threads at a time. Files then
// appear in the order of the inputs, and a failure stops the rest unless --keep-going is given.
Exit for_each_output(const Session& session, OutputRules rules, unsigned jobs, const Task& task);

}  // namespace ellig::cli
