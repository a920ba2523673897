#include "commands/verify_hint.hpp"

#include <vector>

namespace ellig::cli {
namespace {

bool verifies(Engine& engine, const FailedVerification& attempt) {
  Status status{};
  engine.verify({&attempt.key, 1}, attempt.signature, attempt.message, attempt.prehash, {&status, 1});
  return status == Status::ok;
}

// Only where the two forms have one size can they be mistaken for each other.
bool verifies_as_hidden(Engine& engine, FailedVerification attempt) {
  if (attempt.signature_was_hidden || attempt.signature.size() != hidden_signature_size(engine.curve())) return false;
  std::vector<uint8_t> revealed(attempt.signature.size());
  engine.reveal_signatures(attempt.signature, revealed);
  attempt.signature = revealed;
  return verifies(engine, attempt);
}

// A few hidden keys happen to be public keys as they stand.
bool verifies_under_hidden_key(Engine& engine, const FailedVerification& failed) {
  if (failed.key_was_hidden) return false;
  FailedVerification attempt = failed;
  engine.decode(failed.key, failed.key.size(), {&attempt.key, 1});
  return verifies(engine, attempt);
}

}  // namespace

std::string_view hint_for(Engine& engine, const FailedVerification& failed) {
  if (verifies_as_hidden(engine, failed)) return "the signature is in hidden form; try --hidden";
  if (verifies_under_hidden_key(engine, failed)) return "the key is a hidden key; try --hidden-key";
  // The message itself has gone by, so the other mode cannot be tested.
  if (failed.message.digested) return "if the signature was made without prehashing, try --no-prehash";

  const bool was_prehashed = failed.prehash == Prehash::yes;
  FailedVerification other = failed;
  other.prehash = was_prehashed ? Prehash::no : Prehash::yes;
  if (verifies(engine, other)) {
    return was_prehashed ? "the message was not prehashed; try --no-prehash"
                         : "the message was prehashed; try --prehash";
  }
  if (verifies_as_hidden(engine, other)) return was_prehashed ? "try --hidden --no-prehash" : "try --hidden --prehash";
  return {};
}

}  // namespace ellig::cli
