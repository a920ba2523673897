#include <algorithm>

#include "ellig/timing_mode.hpp"
#include "help.hpp"
#include "io/destination.hpp"
#include "io/progress.hpp"
#include "session.hpp"

namespace ellig::cli {
namespace {

Command command_named(std::string_view word, std::span<const Command> commands) {
  std::vector<std::string_view> names;
  for (const Command& command : commands) {
    if (command.name == word) return command;
    if (std::ranges::count(command.known_as, word) != 0) {
      throw InputError(concat({"unknown command '", word, "'; did you mean '", command.name, "'?"}));
    }
    names.push_back(command.name);
  }
  if (word.starts_with('-')) throw InputError("the command comes first, then its options; see 'ellig --help'");
  throw InputError(complain_of_unknown("command", word, names));
}

Exit dispatch(std::vector<std::string> words) {
  const std::vector commands{keygen_command(), pubkey_command(),        convert_command(),     encode_command(),
                             decode_command(), hash_to_curve_command(), sign_command(),        verify_command(),
                             derive_command(), encapsulate_command(),   decapsulate_command(), seal_command(),
                             open_command(),   audit_command(),         info_command(),        speed_command()};
  if (words.empty()) {
    progress::print_above(overview(commands));
    return Exit::usage;
  }
  if (words[0] == "help" && words.size() > 1) words = {words[1], "--help"};
  if (words[0] == "help" || words[0] == "--help" || words[0] == "-h") return print(overview(commands));
  if (words[0] == "--version") return print("ellig " ELLIG_VERSION "\n");

  Command command = command_named(words[0], commands);
  command.options.push_back(option::help);
  const Session session(command, std::span(words).subspan(1));
  return session.has(option::help) ? print(help_for(command)) : command.run(session);
}

}  // namespace
}  // namespace ellig::cli

int main(int argc, char** argv) {
  using namespace ellig::cli;
  const ellig::DataIndependentTiming timing_mode;  // every thread inherits it
  Fault outcome{Exit::system};
  const auto attempt = [&](const std::function<void()>& step) {
    if (const std::optional<Fault> fault = fault_of(step)) outcome = *fault;
  };
  attempt([&] {
    prepare_process();
    run_on_deep_stack([&] { attempt([&] { outcome.exit = dispatch({argv + std::min(argc, 1), argv + argc}); }); });
  });
  progress::clear();
  report(outcome.message);
  return static_cast<int>(outcome.exit);
}
