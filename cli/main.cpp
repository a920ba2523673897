#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "commands/commands.hpp"
#include "io/destination.hpp"
#include "io/progress.hpp"
#include "process.hpp"
#include "session.hpp"
#include "suggest.hpp"

namespace ellig::cli {
namespace {

std::vector<Command> all_commands() {
  // clang-format off
  return {
      keygen_command(),
      pubkey_command(),
      encode_command(),
      decode_command(),
      hash_to_curve_command(),
      sign_command(),
      verify_command(),
      derive_command(),
      seal_command(),
      open_command(),
      audit_command(),
      info_command(),
      speed_command(),
  };
  // clang-format on
}

std::string overview() {
  std::string text =
      "Usage: ellig COMMAND [OPTION...] [INPUT...]\n\n"
      "Hides elliptic-curve public keys as strings that look like random bytes.\n"
      "Hiding is not encryption: anyone can decode a hidden key. Nor does it make traffic\n"
      "undetectable: some censors block whatever looks random.\n\nCommands:\n";
  for (const Command& command : all_commands()) {
    constexpr size_t column = 16;
    text += concat({"  ", command.name, std::string(column - command.name.size(), ' '), command.summary, "\n"});
  }
  return text +
         "\nExamples:\n"
         "  ellig keygen -o alice.key\n"
         "  ellig decode alice.key.hidden\n\n"
         "Exit status: 0 success, 1 the answer is no, 2 wrong usage or input, 3 the system failed.\n"
         "See 'ellig COMMAND --help', 'ellig --version' and 'man ellig' for more.\n";
}

Command command_named(std::string_view word) {
  std::vector<std::string_view> names;
  for (const Command& command : all_commands()) {
    if (command.name == word) return command;
    if (std::ranges::count(command.known_as, word) != 0) {
      throw InputError(concat({"unknown command '", word, "'; did you mean '", command.name, "'?"}));
    }
    names.push_back(command.name);
  }
  if (word.starts_with('-')) throw InputError("the command comes first, then its options; see 'ellig --help'");
  throw InputError(complain_of_unknown("command", word, names));
}

Exit run(std::vector<std::string> words) {
  if (words.empty()) {
    progress::print_above(overview());
    return Exit::usage;
  }
  if (words[0] == "help" && words.size() > 1) words = {words[1], "--help"};
  if (words[0] == "help" || words[0] == "--help" || words[0] == "-h") return print(overview());
  if (words[0] == "--version") return print("ellig " ELLIG_VERSION "\n");

  const Command command = command_named(words[0]);
  Arguments arguments(command, std::span(words).subspan(1));
  if (arguments.help()) return print(*arguments.help());
  const Session session(std::move(arguments));
  const Exit exit = command.run(session);
  progress::clear();
  return exit;
}

Exit reporting_faults(const std::function<Exit()>& work) {
  try {
    return work();
  } catch (const std::exception&) {
    const Fault fault = current_fault();
    progress::clear();
    report(fault.message);
    return fault.exit;
  }
}

}  // namespace
}  // namespace ellig::cli

int main(int argc, char** argv) {
  using namespace ellig::cli;
  return static_cast<int>(reporting_faults([&] {
    prepare_process();
    Exit exit = Exit::system;
    run_on_deep_stack([&] { exit = reporting_faults([&] { return run({argv + std::min(argc, 1), argv + argc}); }); });
    return exit;
  }));
}
