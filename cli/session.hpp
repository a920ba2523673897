// One run of one command: its arguments, and what follows from the options that commands share.
#pragma once

#include <optional>
#include <string>

#include "arguments.hpp"
#include "ellig/engine.hpp"
#include "options.hpp"
#include "parse/format.hpp"

namespace ellig::cli {

// Safe on any thread.
class Session : public Arguments {
 public:
  explicit Session(Arguments arguments);

  // That of -c, else ELLIG_CURVE, else the first. Unless -c was given, the first key that names a curve overrules it.
  [[nodiscard]] Curve curve() const;

  // A hidden key decodes on any curve, so whoever makes one on an unusual curve needs reminding.
  static void advise_how_to_decode(const Suite& suite);

  [[nodiscard]] std::string kernel() const;  // empty for the best
  [[nodiscard]] Engine engine(const Suite& suite) const { return Engine(suite, kernel()); }

  [[nodiscard]] unsigned jobs() const { return jobs_; }

  // How many records each thread takes at once.
  [[nodiscard]] size_t batch_size() const;

  // For encrypted keys. It asks at most once.
  [[nodiscard]] const PassphraseSource& passphrase() const { return passphrase_; }

  // The format that --from or --to gives, which must suit the kind.
  [[nodiscard]] std::optional<Format> format(const Option& option, Kind kind) const;

  // What --uncompressed or --x-only asks for, which the suite must have.
  [[nodiscard]] Encoding encoding(const Suite& suite) const;

 private:
  const Suite* chosen_suite_ = nullptr;
  unsigned jobs_;
  PassphraseSource passphrase_;
};

// How many of these threads can work on this curve within the memory limit.
unsigned threads_for(const Suite& suite, unsigned jobs);

// Refuses an option that this curve has no use for, and names those that do.
void require_of(const Suite& suite, std::string_view option, const std::function<bool(const Suite&)>& has_it);

// Refuses a format that cannot hold such values on this curve.
void require_format(Format format, Kind kind, const Curve& curve);

// Empty if it is not set.
std::string_view environment(const char* variable);

}  // namespace ellig::cli
