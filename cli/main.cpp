#include "ellig/timing_mode.hpp"
#include "io/destination.hpp"
#include "io/progress.hpp"
#include "session.hpp"

namespace ellig::cli {
namespace {

Command command_named(std::string_view word, std::span<const Command> commands) {
  if (const auto found = std::ranges::find(commands, word, &Command::name); found != commands.end()) return *found;
  const std::map<std::string_view, std::string_view> our_names{
      {"encrypt", "seal"}, {"decrypt", "open"}, {"hide", "encode"}, {"genkey", "keygen"}};
  if (our_names.contains(word))
    throw InputError(concat({"unknown command '", word, "'; did you mean '", our_names.at(word), "'?"}));
  if (word.starts_with('-')) throw InputError("the command comes first, then its options; see 'ellig --help'");
  refuse_unknown("command", word, commands, &Command::name);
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
  const auto run = [&] { outcome.exit = dispatch({argv + std::min(argc, 1), argv + argc}); };
  if (const std::optional<Fault> fault = fault_of([&] { run_process(run); })) outcome = *fault;
  progress::clear();
  report(outcome.message);
  return static_cast<int>(outcome.exit);
}
