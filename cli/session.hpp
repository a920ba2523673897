// One run of one command: its arguments, and what follows from the options that commands share.
#pragma once

#include "engines.hpp"
#include "io/descriptor.hpp"
#include "io/passphrase.hpp"
#include "options.hpp"
#include "parse/expected.hpp"
#include "process.hpp"

namespace ellig::cli {

// Any thread may use it. Wrong usage is an InputError, from the constructor or from the function that reads the option.
class Session {
 public:
  // `words` follow the command's name. If they ask for help, nothing else is checked.
  Session(const Command& command, std::span<const std::string> words);

  [[nodiscard]] bool has(const Option& option) const { return values_.contains(option.name); }
  [[nodiscard]] std::vector<std::string> texts(const Option& option) const;  // of an option that may be repeated
  [[nodiscard]] std::optional<std::string_view> text(const Option& option) const;
  [[nodiscard]] std::string required(const Option& option) const;

  // If the option's value is called SIZE, it may end in K, M or G.
  [[nodiscard]] std::optional<uint64_t> number(const Option& option, uint64_t least = 0,
                                               uint64_t most = INT64_MAX) const;

  // The index of the item that the option names, in any letter case; 0 without the option.
  template <class Name = std::identity>
  [[nodiscard]] size_t choice(const Option& option, std::string_view what, const auto& known, Name name = {}) const {
    for (size_t i = 0; i < known.size(); ++i) {
      if (!has(option) || text::equals_ignoring_case(*text(option), std::invoke(name, known[i]))) return i;
    }
    refuse_unknown(what, *text(option), known, name);
  }

  // The curve of -c, else of ELLIG_CURVE, else the default. Unless -c was given, the first key that names a curve
  // overrules it.
  [[nodiscard]] Curve curve() const;

  // The format that --from or --to gives, which must suit one of the kinds; null without that option.
  [[nodiscard]] const Format* format(const Option& option, Kind kind, std::optional<Kind> also = {}) const;

  // What --uncompressed or --x-only asks for, which the suite must have.
  [[nodiscard]] Encoding encoding(const Suite& suite) const;

  // After this option, the words that follow "--" are another program's command line, and the only input.
  static constexpr std::string_view from_command = "--from-command";
  std::vector<std::string> command_words;

  std::vector<std::string> operands;
  std::vector<std::string> inputs;           // the operands, or "-" for standard input if there are none
  std::vector<std::string> possible_inputs;  // every word that may name a file to read
  std::string output;                        // that of -o, or "-" for standard output
  unsigned jobs = 1;
  size_t batch_size = 0;  // how many records each thread takes at once
  KeyPassphrase passphrase;

 private:
  void bind(const Command& command, std::span<const std::string> words);  // in arguments.cpp

  std::map<std::string_view, std::vector<std::string>> values_;
};

// How many of these threads can work on this curve within the memory limit. It refuses a kernel that cannot run.
unsigned threads_for(const Suite& suite, unsigned jobs);

// Refuses an option that this curve has no use for, and names those that do.
void require_of(const Suite& suite, std::string_view option, const std::function<bool(const Suite&)>& has_it);

// For a command that needs a part which the suite lacks. It names the commands that the suite does have.
[[noreturn]] void refuse_for_lack_of(std::string_view part, const Suite& suite);

inline const SignatureScheme& signatures_of(const Suite& suite) {
  if (!suite.signature) refuse_for_lack_of("signatures", suite);
  return *suite.signature;
}

inline const Kem& kem_of(const Suite& suite) {
  if (!suite.kem) refuse_for_lack_of("key encapsulation", suite);
  return *suite.kem;
}

// Refuses a format that cannot hold such values on this curve.
void require_format(const Format& format, Kind kind, const Curve& curve);

// A hidden key decodes on any curve, so whoever makes one on an unusual curve needs reminding.
void advise_how_to_decode(const Suite& suite);

// Empty if it is not set.
std::string_view environment(const char* variable);

}  // namespace ellig::cli
