#include "arguments.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <algorithm>
#include <charconv>

#include "ellig/text.hpp"
#include "options.hpp"
#include "parse/format.hpp"
#include "suggest.hpp"

namespace ellig::cli {
namespace {

constexpr Option help_option{"--help", "-h", "", "print this help"};

std::string_view short_name(const Option& option) { return option.letter.empty() ? option.name : option.letter; }

std::string help_of(const Option& option) {
  constexpr std::string_view marker = "{curves}";
  std::string help(option.help);
  const size_t at = help.find(marker);
  return at == std::string::npos ? help
                                 : help.replace(at, marker.size(), curves_where([](const Suite&) { return true; }));
}

std::string help_for(const Command& command, const std::vector<Option>& options) {
  std::string help =
      concat({"Usage: ellig ", command.name, " ", command.usage, "\n\n", command.details, "\n\nOptions:\n"});
  for (const Option& option : options) {
    constexpr size_t column = 30;
    std::string line =
        concat({"  ", option.letter, option.letter.empty() ? "    " : ", ", option.name, " ", option.value});
    line.resize(std::max(column, line.size() + 1), ' ');
    help += concat({line, help_of(option), "\n"});
  }
  return concat({help, "\nExamples:\n", command.examples, "\n\nSee 'man ellig-", command.name, "' for more.\n"});
}

void declare(CLI::App& parser, const Option& option) {
  const std::string names =
      option.letter.empty() ? std::string(option.name) : concat({option.letter, ",", option.name});
  if (option.value.empty()) {
    parser.add_flag(names);
  } else {
    parser.add_option(names)->expected(0, 1)->take_all();
  }
}

// PEM begins with a dash, and so does one value in 64 in URL-safe base64.
bool is_literal_with_dash(std::string_view word) {
  std::vector<uint8_t> bytes(word.size());
  const size_t size = text::from_base64(word, bytes).value_or(0);
  return (size >= 32 && size % 16 == 0) || word.starts_with("-----BEGIN ");
}

// Done before anything can quote the word.
void refuse_secret(std::string_view word) {
  for (const std::string_view marker : {"ellig-secret:", "AGE-SECRET-KEY-", "PRIVATE KEY-----"}) {
    if (word.find(marker) != std::string::npos) throw InputError(secret_as_argument);
  }
}

// The options that one word names: several, if it is like -qm.
std::vector<Option> options_in(const std::string& word, const std::vector<Option>& options) {
  // Declaring them all would take longer than decoding a key.
  std::vector<Option> named;
  std::ranges::copy_if(options, std::back_inserter(named), [&](const Option& option) {
    return word.starts_with("--") ? word.starts_with(option.name)
                                  : !option.letter.empty() && word.find(option.letter[1]) != std::string::npos;
  });
  CLI::App parser;
  parser.set_help_flag();
  for (const Option& option : named) declare(parser, option);
  try {
    parser.parse(std::vector{word});
    std::erase_if(named, [&](const Option& option) { return parser.count(std::string(option.name)) == 0; });
  } catch (const CLI::ParseError&) {
    named.clear();
  }
  if (!named.empty()) return named;
  std::vector<std::string_view> known(options.size());
  std::ranges::transform(options, known.begin(), &Option::name);
  throw InputError(complain_of_unknown("option", word.substr(0, word.find('=')), known));
}

// What follows --name= or -n in the same word.
std::optional<std::string> attached_value(const std::string& word, const Option& option) {
  const bool is_long = word.starts_with("--");
  if (!is_long && option.value.empty()) return std::nullopt;
  const size_t before = word.find(is_long ? '=' : option.letter[1]);
  if (before == std::string::npos || (!is_long && before + 1 == word.size())) return std::nullopt;
  return word.substr(before + 1);
}

}  // namespace

// CLI11 says which options a word names. Their values are taken from the words themselves, since its releases split or
// unescape brackets, and skip an empty value, each in its own way.
Arguments::Arguments(const Command& command, std::span<const std::string> words) {
  std::vector<Option> options = command.options;
  options.push_back(help_option);
  bool options_ended = false;
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (options_ended || word->size() < 2 || !word->starts_with('-') || is_literal_with_dash(*word)) {
      refuse_secret(*word);
      operands_.push_back(*word);
      continue;
    }
    options_ended = *word == "--";
    const std::string& flags = *word;
    for (const Option& option : options_ended ? std::vector<Option>{} : options_in(flags, options)) {
      std::optional<std::string> value = attached_value(flags, option);
      if (option.value.empty() && value.value_or("true") != "true")
        throw InputError(concat({option.name, " takes no value"}));
      if (!option.value.empty() && !value) {
        if (++word == words.end()) throw InputError(concat({option.name, " needs a value: ", help_of(option)}));
        value = *word;
      }
      add(option, value.value_or(""));
      if (option.name == help_option.name) help_ = help_for(command, options);
      if (help_) return;
    }
  }
  if (operands_.size() > command.most_operands) {
    const std::string usage = concat({"usage: ellig ", command.name, " ", command.usage});
    throw InputError(
        with_remedy("too many arguments", command.operand_advice.empty() ? usage : command.operand_advice));
  }
}

void Arguments::add(const Option& option, std::string value) {
  if (option.name != option::message.name) refuse_secret(value);  // only a message may be any text at all
  if (has(option) && !option.value.empty() && !option.repeats) {
    throw InputError(concat({short_name(option), " is given twice"}));
  }
  if (option.names_input) option_inputs_.push_back(value);
  values_[option.name].push_back(std::move(value));
}

std::optional<std::string_view> Arguments::view(const Option& option) const {
  return has(option) ? std::optional<std::string_view>(values_.at(option.name).front()) : std::nullopt;
}

std::vector<std::string> Arguments::texts(const Option& option) const {
  return has(option) ? values_.at(option.name) : std::vector<std::string>{};
}

std::string Arguments::required(const Option& option) const {
  if (!has(option)) throw InputError(concat({short_name(option), " ", option.value, " is required: ", option.help}));
  return *text(option);
}

std::optional<size_t> Arguments::choice(const Option& option, std::string_view what,
                                        std::span<const std::string_view> known) const {
  const std::optional<std::string> word = text(option);
  for (size_t i = 0; word && i < known.size(); ++i) {
    if (text::equals_ignoring_case(*word, known[i])) return i;
  }
  if (word) throw InputError(complain_of_unknown(what, *word, known));
  return std::nullopt;
}

std::optional<uint64_t> Arguments::number(const Option& option, uint64_t least, uint64_t most) const {
  if (!has(option)) return std::nullopt;
  const std::string digits = *text(option);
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
