// Binds the words of the command line to options.
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <charconv>

#include "session.hpp"

namespace ellig::cli {
namespace {

std::string_view short_name(const Option& option) { return option.letter.empty() ? option.name : option.letter; }

// PEM begins with a dash, and so does one value in 64 in URL-safe base64.
bool is_value_with_dash(std::string_view word) {
  std::vector<uint8_t> bytes(word.size());
  const size_t size = text::from_base64(word, bytes).value_or(0);
  return word.starts_with('-') && ((size >= 32 && size % 16 == 0 && could_be_key(word)) || begins_pem(word));
}

// This comes before anything can quote the word. A WireGuard secret is let through, since one public key in 16 looks
// the same; no message quotes it either.
void refuse_secret(std::string_view word) {
  if (could_be_key(word) && holds_secret_key(word) && !is_clamped_base64(text::trim(word)))
    throw InputError(secret_as_argument);
}

// CLI11 would take a value with a dash for an option, split or unescape brackets, and skip an empty value, differently
// in each of its releases. Adding a NUL, which no argument can hold, makes it leave such a word alone.
std::string shielded(const std::string& word, const Command& command) {
  if (command.takes_values() && is_value_with_dash(word)) return '\0' + word;
  return word.empty() || word.ends_with(']') || word.ends_with('=') ? word + '\0' : word;
}

std::string unshielded(std::string word) {
  std::erase(word, '\0');
  return word;
}

// Declaring every option would take longer than decoding a key, so this declares only those that the words may name.
void declare(CLI::App& parser, const std::vector<Option>& options, std::span<const std::string> words) {
  const auto is_named = [&](const Option& option) {
    return std::ranges::any_of(words, [&](const std::string& word) {
      if (word.starts_with("--")) return word.starts_with(option.name);
      return word.starts_with('-') && !option.letter.empty() && contains(word, option.letter.substr(1));
    });
  };
  std::vector<std::pair<const Option*, CLI::Option*>> declared;
  for (const Option& option : options) {
    const auto needs_it = [&](const Option& other) { return other.needs == option.name && is_named(other); };
    if (!is_named(option) && std::ranges::none_of(options, needs_it)) continue;
    const std::string names = concat({option.letter, option.letter.empty() ? "" : ",", option.name});
    declared.emplace_back(&option,
                          option.value.empty() ? parser.add_flag(names) : parser.add_option(names)->take_all());
  }
  for (const auto& [option, bound] : declared) {
    for (const auto& [other, other_bound] : declared) {
      if (contains(concat({option->excludes, " "}), concat({other->name, " "}))) bound->excludes(other_bound);
      if (option->needs == other->name) bound->needs(other_bound);
    }
  }
}

}  // namespace

void Session::bind(const Command& command, std::span<const std::string> words) {
  const std::vector<Option>& options = command.options;
  const auto dashes = std::ranges::find(words, "--");
  if (std::find(words.begin(), dashes, from_command) != dashes && dashes != words.end()) {
    command_words.assign(dashes + 1, words.end());
    words = {words.begin(), dashes};
  }
  CLI::App parser;
  parser.allow_extras()->set_help_flag();
  declare(parser, options, words);
  std::vector<std::string> reversed(words.size());
  std::ranges::transform(words, reversed.rbegin(), [&](const auto& word) { return shielded(word, command); });
  std::string misuse;
  try {
    parser.parse(std::move(reversed));
  } catch (const CLI::ArgumentMismatch&) {
    misuse = could_be_key(words.back()) ? "the last option needs a value" : words.back() + " needs a value";
  } catch (const CLI::ParseError& error) {
    misuse = error.what();
  }

  for (const Option& option : options) {
    const CLI::Option* bound = parser.get_option_no_throw(std::string(option.name));
    for (const std::string& result : bound != nullptr ? bound->results() : CLI::results_t{}) {
      const std::string value = unshielded(result);
      if (option.name != option::message.name) {  // which may be any text at all
        refuse_secret(value);
        if (value.empty()) misuse = concat({short_name(option), " is empty; it needs ", option.value});
      }
      if (option.value.empty() && result != "true") misuse = concat({option.name, " takes no value"});
      if (has(option) && !option.value.empty() && !option.repeats)
        misuse = concat({short_name(option), " is given twice"});
      values_[option.name].push_back(value);
      if (option.names_input) possible_inputs.push_back(value);
    }
  }
  if (has(option::help)) return;
  bool have_options_ended = false;
  for (const std::string& word : parser.remaining()) {
    if (word == "--" && !std::exchange(have_options_ended, true)) continue;
    refuse_secret(operands.emplace_back(unshielded(word)));
    if (operands.back().empty()) misuse = "an argument is empty, where a file's name belongs";
    if (have_options_ended || word.size() < 2 || !word.starts_with('-')) continue;
    refuse_unknown("option", operands.back().substr(0, word.find('=')), options, &Option::name);
  }
  if (!misuse.empty()) throw InputError(misuse);
  if (!operands.empty() && !command.no_operands.empty())
    throw InputError(with_remedy("too many arguments", command.no_operands));
}

std::optional<std::string_view> Session::text(const Option& option) const {
  return has(option) ? std::optional<std::string_view>(values_.at(option.name).front()) : std::nullopt;
}

std::vector<std::string> Session::texts(const Option& option) const {
  return has(option) ? values_.at(option.name) : std::vector<std::string>{};
}

std::string Session::required(const Option& option) const {
  if (!has(option)) throw InputError(concat({short_name(option), " ", option.value, " is required: ", option.help}));
  return std::string(*text(option));
}

std::optional<uint64_t> Session::number(const Option& option, uint64_t least, uint64_t most) const {
  if (!has(option)) return std::nullopt;
  std::string_view digits = *text(option);
  const std::string_view units = option.value == "SIZE" ? "KMG" : "";
  const size_t unit = units.find(static_cast<char>(std::toupper(digits.back())));
  const size_t shift = unit == npos ? 0 : 10 * (unit + 1);
  digits.remove_suffix(unit == npos ? 0 : 1);
  uint64_t value = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value);
  if (error == std::errc{} && end == digits.end() && value >= least && value <= most >> shift) return value << shift;
  throw InputError(concat({short_name(option), " takes a whole number from ", std::to_string(least), " to ",
                           std::to_string(most), units.empty() ? "" : ", which may end in K, M or G"}));
}

}  // namespace ellig::cli
