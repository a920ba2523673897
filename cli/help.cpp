#include "help.hpp"

#include "options.hpp"
#include "parse/expected.hpp"

namespace ellig::cli {
namespace {

// The curves or the formats that begin an option's help.
std::string choices_of(const Option& option) {
  if (option.help == option::curve.help) return curves_where([](const Suite&) { return true; });
  std::vector<std::string_view> names;
  for (const Format* format : all_formats()) {
    const bool is_usable = option.name == option::to.name || format->can_read();
    if (option.lists_formats_of && format->suits(*option.lists_formats_of) && is_usable) names.push_back(format->name);
  }
  return join(names, ", ", " or ");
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

std::string complain_of_unknown(std::string_view what, std::string_view word, std::span<const std::string_view> known) {
  constexpr size_t longest_quoted = 24;  // a longer word may be a secret in the wrong place
  const std::string quoted = word.size() <= longest_quoted ? concat({" '", word, "'"}) : "";
  return concat({"unknown ", what, quoted, "; choose from ", join(known, ", ")});
}

}  // namespace ellig::cli
