#include "commands/verify_hint.hpp"

namespace ellig::cli {
namespace {

bool verifies(Engine& engine, const Verification& attempt) {
  return engine.verify(attempt.key, attempt.signature, attempt.message, attempt.signing)[0] == Status::ok;
}

// Only where the two forms have one size can they be mistaken for each other.
bool verifies_as_hidden(Engine& engine, Verification attempt) {
  if (attempt.signature_was_hidden || attempt.signature.record_size() != engine.suite().signature->hidden_size)
    return false;
  attempt.signature = engine.reveal(HiddenSignatures(attempt.signature));
  return verifies(engine, attempt);
}

// A few hidden keys happen to be public keys as they stand.
bool verifies_under_hidden_key(Engine& engine, Verification attempt) {
  if (attempt.key_was_hidden || !engine.suite().hidden.allow(attempt.key.record_size())) return false;
  attempt.key = engine.decode(HiddenKeys(attempt.key.bytes(), attempt.key.record_size()));
  return verifies(engine, attempt);
}

bool verifies_with_keccak(Engine& engine, Verification attempt) {
  if (!engine.suite().signature->hashes_to_curve) return false;
  attempt.signing.hashing.hash = Hash::keccak256;
  return verifies(engine, attempt);
}

}  // namespace

std::string_view hint_for(Engine& engine, const Verification& failed) {
  if (verifies_as_hidden(engine, failed)) return "the signature is in hidden form; try --hidden";
  if (verifies_under_hidden_key(engine, failed)) return "the key is a hidden key; try --hidden-key";
  if (verifies_with_keccak(engine, failed)) return "the message was hashed with Keccak; try --hash keccak256";
  if (engine.suite().signature->needs_prehash) return {};
  // The message itself has gone by, so the other mode cannot be tested.
  if (failed.message.digested) return "if the signature was made without prehashing, try --no-prehash";

  const bool was_prehashed = failed.signing.prehash == Prehash::yes;
  Verification other = failed;
  other.signing.prehash = was_prehashed ? Prehash::no : Prehash::yes;
  if (verifies(engine, other)) {
    return was_prehashed ? "the message was not prehashed; try --no-prehash"
                         : "the message was prehashed; try --prehash";
  }
  if (verifies_as_hidden(engine, other)) return was_prehashed ? "try --hidden --no-prehash" : "try --hidden --prehash";
  return {};
}

}  // namespace ellig::cli
