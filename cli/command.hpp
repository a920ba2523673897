// How a command describes itself: plain data, so that only arguments.cpp needs CLI11.
#pragma once

#include "diagnostics.hpp"
#include "ellig/records.hpp"

namespace ellig::cli {

class Session;

struct Option {
  std::string_view name;    // "--curve"
  std::string_view letter;  // "-c", or empty
  std::string_view value;   // "NAME", or empty for a flag
  std::string_view help;
  bool names_input = false;        // its value may be a file that the command reads, which the output must not replace
  bool repeats = false;            // it may be given more than once
  std::string_view excludes = {};  // the names of other options, between spaces
  std::string_view needs = {};     // the name of one
  std::optional<Kind> lists_formats_of = {};  // its help begins with the formats that suit this kind

  // It comes before its callers, or Clang cannot evaluate them at compile time.
  template <class T>
  [[nodiscard]] constexpr Option with(T Option::*member, T new_value) const {
    Option changed = *this;
    changed.*member = new_value;
    return changed;
  }

  // The same option, as one command means it.
  [[nodiscard]] constexpr Option described(std::string_view text) const {
    return with(&Option::help, text).with(&Option::lists_formats_of, {});
  }
  [[nodiscard]] constexpr Option excluding(std::string_view names) const { return with(&Option::excludes, names); }
  [[nodiscard]] constexpr Option listing(Kind kind) const {
    return with(&Option::lists_formats_of, std::optional(kind));
  }
  [[nodiscard]] constexpr Option needing(const Option& other) const { return with(&Option::needs, other.name); }
};

struct Command {
  std::string_view name;
  std::string_view summary;   // one line, for the list of commands
  std::string_view usage;     // what follows the name
  std::string_view details;   // paragraphs for --help, already wrapped
  std::string_view examples;  // lines, indented by two spaces
  std::vector<Option> options;
  Exit (*run)(const Session&);
  std::string_view no_operands = {};  // if it takes none: why not, or what to do instead

  // Whether an operand may be a value, and not only a file.
  [[nodiscard]] bool takes_values() const { return usage.ends_with("[INPUT...]"); }
};

// In help.cpp.
std::string overview(std::span<const Command> commands);
std::string help_for(const Command& command);

// Each is described and implemented in the file of its name.
Command keygen_command(), pubkey_command(), convert_command(), encode_command(), decode_command(),
    hash_to_curve_command(), sign_command(), verify_command(), derive_command(), encapsulate_command(),
    decapsulate_command(), seal_command(), open_command(), audit_command(), info_command(), speed_command();

}  // namespace ellig::cli
