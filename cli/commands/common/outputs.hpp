// Where a command writes: standard output, the file of -o, or a file in --output-dir for each input.
#pragma once

#include "io/destination.hpp"
#include "session.hpp"

namespace ellig::cli {

// Writes one output, which is committed unless this throws. It may use `jobs` threads.
using Task = std::function<Exit(const std::vector<std::string>& inputs, Destination& output, unsigned jobs)>;

// Runs the task once for all inputs; or under --output-dir once for each file, several at a time. Files then
// appear in the order of the inputs, and a failure stops the rest unless --keep-going is given. The guards are
// completed with the inputs, and with --force.
Exit for_each_output(const Session& session, Guards guards, const Task& task);

// The same walk through files and folders, without any output. `work` runs for several files at a time. `finish` runs
// in the order of the inputs, and gets Exit::ok, or else what `work` threw or why the path could not be read.
void for_each_file(const Session& session, const std::function<void(const std::string& path, unsigned jobs)>& work,
                   const std::function<void(const std::string& path, const Fault& outcome)>& finish);

FileSet list_inputs(const Session& session);

}  // namespace ellig::cli
