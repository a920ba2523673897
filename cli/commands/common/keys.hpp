// The keys that an option names.
#pragma once

#include "commands/common/inputs.hpp"

namespace ellig::cli {

struct ListedKey {
  std::string source;
  uint64_t line;
  Parsed parsed;  // on its own curve
  SecretText locked_record = {};

  [[nodiscard]] std::string locate(std::string_view cause) const { return cli::locate(source, line, cause); }
  [[nodiscard]] bool fails_as(KeyFault::Cause cause) const {
    return std::holds_alternative<Mistake>(parsed) && std::get<Mistake>(parsed).cause == cause;
  }

  // A mistake, or a file whose halves differ, is an InputError.
  [[nodiscard]] const Value& value() const;

  // Refuses a key that names another curve than the run was given. Gives the run's curve from now on.
  Curve settle(const Curve& curve) const;  // NOLINT(modernize-use-nodiscard): some callers only want the refusal
};

// Every record of one operand, of which there must be from 1 to `limit`: more are an InputError that says `excess`.
// If the parser has no source of passphrases, an encrypted key is `locked`.
std::vector<ListedKey> list_keys(const Parser& parser, const std::string& operand, size_t limit,
                                 std::string_view excess);

// Those that parse or are locked. Keys of a type that we lack, and revoked ones, are passed over and told to `notify`,
// unless that leaves none. Anything else is an InputError.
std::vector<ListedKey> usable_keys(std::vector<ListedKey> listed, const Parser& parser,
                                   void (*notify)(std::string_view) = warn);

struct LoadedSecret {
  SecretKey key;
  Curve curve;
};

// The one secret key of a file, checked to be in its curve's range, and to be on `curve` if that has an origin.
LoadedSecret load_secret_key(const std::string& path, const Curve& curve, const PassphraseSource& passphrase);

// That of -k.
inline LoadedSecret load_secret_key(const Session& session) {
  return load_secret_key(session.required(option::key), session.curve(), session.passphrase);
}

}  // namespace ellig::cli
