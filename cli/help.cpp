// The text of --help.
#include "options.hpp"
#include "parse/expected.hpp"

namespace ellig::cli {
namespace {

// The curves or the formats that begin an option's help.
std::string choices_of(const Option& option) {
  if (option.help == option::curve.help) return curves_where([](const Suite&) { return true; });
  return formats_where([&](const Format& format) {
    const bool is_usable = option.name == option::to.name || format.can_read();
    return option.lists_formats_of && format.suits(*option.lists_formats_of) && is_usable;
  });
}

}  // namespace

std::string overview(std::span<const Command> commands) {
  std::string text =
      "Usage: ellig COMMAND [OPTION...] [INPUT...]\n\n"
      "Hides public keys, signatures and encrypted files as strings that look like random bytes.\n"
      "Hiding is not encryption: anyone can decode a hidden key. Nor does it make traffic\n"
      "undetectable: some censors block whatever looks random.\n\nCommands:\n";
  for (const Command& command : commands) text += concat({"  ", padded(command.name, 16), command.summary, "\n"});
  return text +
         "\nExamples:\n"
         "  ellig keygen -o alice.key\n"
         "  ellig decode alice.key.hidden\n\n"
         "Exit status: 0 success, 1 the answer is no, 2 wrong usage or input, 3 the system failed.\n"
         "See 'ellig COMMAND --help', 'ellig --version' and 'man ellig' for more.\n";
}

std::string help_for(const Command& command) {
  std::string help =
      concat({"Usage: ellig ", command.name, " ", command.usage, "\n\n", command.details, "\n\nOptions:\n"});
  for (const Option& each : command.options) {
    const std::string names =
        concat({"  ", each.letter, each.letter.empty() ? "    " : ", ", each.name, " ", each.value});
    help += concat({padded(names, 34), choices_of(each), each.help, "\n"});
  }
  return concat({help, "\nExamples:\n", command.examples, "\n\nSee 'man ellig-", command.name, "' for more.\n"});
}

}  // namespace ellig::cli
