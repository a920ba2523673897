// One command's arguments, parsed.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "command.hpp"

namespace ellig::cli {

// Every misuse, at parsing or at asking, is an InputError.
class Arguments {
 public:
  // `words` follow the command's name.
  Arguments(const Command& command, std::span<const std::string> words);

  // The command's help, if it was asked for.
  [[nodiscard]] const std::optional<std::string>& help() const { return help_; }

  [[nodiscard]] bool has(const Option& option) const { return values_.contains(option.name); }
  [[nodiscard]] std::optional<std::string> text(const Option& option) const {
    return std::optional<std::string>(view(option));
  }
  [[nodiscard]] std::optional<std::string_view> view(const Option& option) const;
  [[nodiscard]] std::vector<std::string> texts(const Option& option) const;  // of one that repeats
  [[nodiscard]] std::string required(const Option& option) const;
  [[nodiscard]] std::optional<uint64_t> number(const Option& option, uint64_t least, uint64_t most) const;
  void forbid_together(const Option& one, const Option& other) const;

  // Which of the `known` words the option's value is, in any letter case.
  [[nodiscard]] std::optional<size_t> choice(const Option& option, std::string_view what,
                                             std::span<const std::string_view> known) const;

  [[nodiscard]] const std::vector<std::string>& operands() const { return operands_; }

  // The operands, or "-" for standard input if there are none.
  [[nodiscard]] std::vector<std::string> inputs() const;

  // Every word that may name a file to read.
  [[nodiscard]] std::vector<std::string> possible_inputs() const;

 private:
  void add(const Option& option, std::string value);

  std::map<std::string_view, std::vector<std::string>> values_;
  std::vector<std::string> operands_;
  std::vector<std::string> option_inputs_;
  std::optional<std::string> help_;
};

}  // namespace ellig::cli
