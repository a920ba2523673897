#include "help.hpp"

#include <algorithm>
#include <numeric>

#include "options.hpp"
#include "parse/expected.hpp"

namespace ellig::cli {
namespace {

// Levenshtein's distance, from a word in any letter case to one in lower case.
size_t distance(std::string_view typed, std::string_view known) {
  std::vector<size_t> row(known.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const uint8_t letter : bytes_of(typed)) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i < row.size(); ++i) {
      const size_t replaced = diagonal + (std::tolower(letter) == known[i - 1] ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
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
    const std::string curves = each.help == option::curve.help ? curves_where([](const Suite&) { return true; }) : "";
    help += concat({padded(names, 34), curves, each.help, "\n"});
  }
  return concat({help, "\nExamples:\n", command.examples, "\n\nSee 'man ellig-", command.name, "' for more.\n"});
}

std::string complain_of_unknown(std::string_view what, std::string_view word, std::span<const std::string_view> known) {
  constexpr size_t longest_quoted = 24;  // a longer word may be a secret in the wrong place
  std::string message = concat({"unknown ", what});
  if (word.size() <= longest_quoted) message += concat({" '", word, "'"});

  const auto nearest = std::ranges::min_element(known, {}, [&](auto other) { return distance(word, other); });
  if (distance(word, *nearest) <= std::min<size_t>(2, word.size() / 2)) {
    return concat({message, "; did you mean '", *nearest, "'?"});
  }
  return concat({message, "; choose from ", join(known, ", ")});
}

}  // namespace ellig::cli
