// How a command describes itself: plain data, so that only arguments.cpp needs the parser.
#pragma once

#include <string_view>
#include <vector>

#include "diagnostics.hpp"

namespace ellig::cli {

class Session;

struct Option {
  std::string_view name;     // "--curve"
  std::string_view letter;   // "-c", or empty
  std::string_view value;    // "NAME", or empty for a flag
  std::string_view help;     // in which {curves} stands for their names
  bool names_input = false;  // its value may be a file that the command reads, which the output must not replace
  bool repeats = false;      // it may be given more than once
};

struct Command {
  std::string_view name;
  std::string_view summary;   // one line, for the list of commands
  std::string_view usage;     // what follows the name
  std::string_view details;   // paragraphs for --help, already wrapped
  std::string_view examples;  // lines, indented by two spaces
  std::vector<Option> options;
  size_t most_operands;
  Exit (*run)(const Session&);
  std::vector<std::string_view> known_as = {};  // what other programs call it
  std::string_view operand_advice = {};         // for one operand too many
};

inline constexpr size_t any_number = SIZE_MAX;

}  // namespace ellig::cli
