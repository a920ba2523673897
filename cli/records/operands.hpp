// What an operand stands for: itself, a file or standard input.
#pragma once

#include <string>
#include <vector>

#include "records/reader.hpp"
#include "records/value.hpp"

namespace ellig::cli {

inline constexpr const char* argument_name = "(argument)";

// Each operand is a literal if it parses as what is expected, and otherwise a file.
InputSequence literals_and_files(std::vector<std::string> operands, const Expected& expected);

InputSequence files(std::vector<std::string> paths, const std::function<Input(const std::string&)>& open);

InputSequence just(Input input);

// Opens a file without ever quoting a name that may be the secret itself.
Input open_secret(const std::string& path);

}  // namespace ellig::cli
