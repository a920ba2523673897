#include "arguments.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <algorithm>
#include <charconv>

#include "ellig/text.hpp"
#include "suggest.hpp"

namespace ellig::cli {
namespace {

std::string_view short_name(const Option& option) { return option.letter.empty() ? option.name : option.letter; }

std::string help_for(const Command& command) {
  std::string help =
      concat({"Usage: ellig ", command.name, " ", command.usage, "\n\n", command.details, "\n\nOptions:\n"});
  std::vector<Option> options = command.options;
  options.push_back({"--help", "-h", "", "print this help"});
  for (const Option& option : options) {
    constexpr size_t column = 30;
    std::string line =
        concat({"  ", option.letter, option.letter.empty() ? "    " : ", ", option.name, " ", option.value});
    line.resize(std::max(column, line.size() + 1), ' ');
    help += concat({line, option.help, "\n"});
  }
  return concat({help, "\nExamples:\n", command.examples, "\n\nSee 'man ellig-", command.name, "' for more.\n"});
}

void declare(CLI::App& parser, const Option& option) {
  const std::string names =
      option.letter.empty() ? std::string(option.name) : concat({option.letter, ",", option.name});
  if (option.value.empty()) {
    parser.add_flag(names);
  } else {
    parser.add_option(names)->type_name(std::string(option.value))->take_all();
  }
}

bool takes_value(const Command& command, std::string_view word) {
  return std::ranges::any_of(command.options, [&](const Option& option) {
    return !option.value.empty() && !word.empty() && (word == option.name || word == option.letter);
  });
}

// PEM begins with a dash, and so does one value in 64 in URL-safe base64.
bool is_literal_with_dash(std::string_view word) {
  std::array<uint8_t, 96> bytes{};
  const size_t size = word.starts_with('-') ? text::from_base64(word, bytes).value_or(0) : 0;
  return (size >= 32 && size % 16 == 0) || word.starts_with("-----BEGIN ");
}

// Spells differently the words that CLI11 would misread, and puts them in the reverse order that it wants.
std::vector<std::string> for_parser(const Command& command, std::span<const std::string> words) {
  std::vector<std::string> spelt;
  bool is_value = false;
  for (const std::string& word : words) {
    const std::string stem = word.substr(0, word.size() - 1);
    if (!is_value && word.ends_with('=') && word.starts_with("--") && takes_value(command, stem)) {
      spelt.insert(spelt.end(), {stem, ""});  // or it would take the next word as the value
    } else {
      spelt.push_back(!is_value && is_literal_with_dash(word) ? " " + word
                                                              : word);  // a literal may have spaces around it
    }
    is_value = !is_value && takes_value(command, word);
  }
  std::ranges::reverse(spelt);
  return spelt;
}

[[noreturn]] void refuse_option(const Command& command, std::string_view word) {
  std::vector<std::string_view> known{"--help"};
  for (const Option& option : command.options) known.push_back(option.name);
  throw InputError(complain_of_unknown("option", word.substr(0, word.find('=')), known));
}

}  // namespace

Arguments::Arguments(const Command& command, std::span<const std::string> words) {
  // Operands are taken as extras, since CLI11 would split a positional such as "[X, Y]".
  CLI::App parser;
  parser.allow_extras();
  for (const Option& option : command.options) declare(parser, option);
  try {
    parser.parse(for_parser(command, words));
  } catch (const CLI::CallForHelp&) {
    help_ = help_for(command);
    return;
  } catch (const CLI::ParseError& error) {
    throw InputError(concat({error.what(), "; see 'ellig ", command.name, " --help'"}));
  }

  for (const Option& option : command.options) {
    const std::vector<std::string>& given = parser.get_option(std::string(option.name))->results();
    if (given.empty()) continue;
    if (given.size() > 1 && !option.value.empty()) throw InputError(concat({short_name(option), " is given twice"}));
    if (option.value.empty() && given.back() != "true") throw InputError(concat({option.name, " takes no value"}));
    values_.emplace(option.name, given.front());
    if (option.names_input) option_inputs_.push_back(given.front());
  }
  add_operands(command, parser.remaining());
}

void Arguments::add_operands(const Command& command, const std::vector<std::string>& leftovers) {
  bool may_be_option = true;
  for (const std::string& word : leftovers) {
    if (may_be_option && word == "--") {
      may_be_option = false;
    } else if (may_be_option && word.size() > 1 && word[0] == '-') {
      refuse_option(command, word);
    } else {
      operands_.push_back(word);
    }
  }
  if (operands_.size() > command.most_operands) {
    throw InputError(concat({"too many arguments; usage: ellig ", command.name, " ", command.usage}));
  }
}

std::optional<std::string> Arguments::text(const Option& option) const {
  const auto found = values_.find(option.name);
  return found == values_.end() ? std::nullopt : std::optional(found->second);
}

std::string Arguments::required(const Option& option) const {
  if (!has(option)) throw InputError(concat({short_name(option), " ", option.value, " is required: ", option.help}));
  return values_.at(option.name);
}

std::optional<uint64_t> Arguments::number(const Option& option, uint64_t least, uint64_t most) const {
  if (!has(option)) return std::nullopt;
  const std::string& digits = values_.at(option.name);
  uint64_t value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (error != std::errc{} || end != digits.data() + digits.size() || value < least || value > most) {
    throw InputError(concat(
        {short_name(option), " takes a whole number from ", std::to_string(least), " to ", std::to_string(most)}));
  }
  return value;
}

void Arguments::forbid_together(const Option& one, const Option& other) const {
  if (has(one) && has(other)) {
    throw InputError(concat({short_name(one), " and ", short_name(other), " exclude each other"}));
  }
}

std::vector<std::string> Arguments::inputs() const {
  return operands_.empty() ? std::vector<std::string>{"-"} : operands_;
}

std::vector<std::string> Arguments::possible_inputs() const {
  std::vector<std::string> words = inputs();
  words.insert(words.end(), option_inputs_.begin(), option_inputs_.end());
  return words;
}

}  // namespace ellig::cli
