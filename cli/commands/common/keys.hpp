// Lists of keys that are each on their own curve, such as those of -k, -r and --signer.
#pragma once

#include "commands/common/inputs.hpp"
#include "ellig/seal.hpp"

namespace ellig::cli {

struct ListedKey {
  std::string source;
  uint64_t line;
  Value value;
  SecretText locked = {};  // in place of the value, the record of an encrypted key

  [[nodiscard]] std::string locate(std::string_view cause) const { return cli::locate(source, line, cause); }
  [[noreturn]] void refuse(std::string_view cause) const { throw InputError(locate(cause)); }

  // Runs the step, and puts this key's file and line in front of any InputError.
  auto blaming(const auto& step) const try { return step(); } catch (const InputError& error) {
    refuse(error.what());
  }

  // Returns the curve after this key, and refuses a key that names another than `curve` was given as.
  Curve settle(const Curve& curve) const {  // NOLINT(modernize-use-nodiscard): some callers only want the refusal
    return blaming([&] { return curve.after(value.stated.suite, source); });
  }
};

// Calls `take` for each key. An encrypted one is `locked` if the parser has no source of passphrases. If there is a
// `skip`, it gets the error for each key of a type that we lack and each revoked one. Any other error is thrown.
void read_keys(ValueReader& reader, const std::function<void(ListedKey)>& take,
               const std::function<void(std::string)>& skip = {});

// The usable keys of these operands, of which there must be at least one, in at most `limit` records. Those that are
// skipped are told to `notify`.
std::vector<ListedKey> load_keys(Parser parser, const std::vector<std::string>& operands, size_t limit,
                                 std::string_view excess, void (*notify)(std::string_view) = warn);

struct LoadedSecret {
  SecretKey key;
  Curve curve;
};

// The one secret key in the option's file, checked to be in range, and to be on `curve` unless that is only a default.
LoadedSecret load_secret_key(const Session& session, const Option& file, const Curve& curve);

struct Signer {
  const Suite* suite;
  Keys key;
};

// In parties.cpp.
Recipients load_recipients(const Session& session);
std::vector<Signer> load_signers(const Session& session);

}  // namespace ellig::cli
