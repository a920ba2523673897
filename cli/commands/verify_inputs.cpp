#include "commands/verify_inputs.hpp"

#include <algorithm>

#include "records/keys.hpp"

namespace ellig::cli {
namespace {

Expected expect_signatures(const Session& session) {
  const std::optional<Format> format = chosen_format(session, option::from, Kind::signature);
  if (session.has(option::hidden)) return {Kind::hidden_signature, hidden_signature_size(session.curve()), format};
  return {Kind::signature, signature_size(session.curve()), format};
}

}  // namespace

// The keys come first, since they may name the curve.
VerifyInputs::VerifyInputs(Session& session, const std::string& keys, const std::string& signatures)
    : keys_(session, expect_peer_keys(session), std::vector{keys}),
      only_key_(look_for_only_key(session)),
      signatures_(session, expect_signatures(session), std::vector{signatures}),
      prehash_(chosen_prehash(session)),
      messages_(session, digest_for(prehash_, session.curve())),
      by_lines_(session.has(option::lines)) {}

std::optional<Bytes32> VerifyInputs::look_for_only_key(const Session& session) {
  keys_.take_first(first_key_.emplace());
  if (!keys_.records().peek().empty()) return std::nullopt;
  const auto [key, status] = judge_public_key(session, keys_, *first_key_);
  if (status == Status::ok) return key;
  only_key_fault_ = keys_.fault_for(*first_key_, 0, status);
  // Ed25519 accepts a good signature under a key of mixed order, so such a key is refused only when one is bad.
  if (status != Status::mixed_order || !is_25519(session.curve())) throw InputError(only_key_fault_->message);
  return key;
}

// How many of the next messages have their partner in sight. `held` more partners have been taken already.
size_t VerifyInputs::match(RecordReader& partners, std::string_view partner, size_t held) {
  const size_t ready = messages_.peek();
  const size_t in_sight = held + partners.peek().size();
  const std::optional<size_t> messages = messages_.remaining();
  if (partners.sees_end() && in_sight < messages.value_or(ready)) {
    throw InputError(
        concat({partners.source(), ": there is no ", partner, " for message ", std::to_string(taken_ + in_sight + 1)}));
  }
  if (messages && *messages < in_sight) {
    const uint64_t total = taken_ + *messages;
    throw InputError(
        concat({partners.source(), ": there are more ", partner, "s than the ", std::to_string(total),
                total == 1 ? " message" : " messages", by_lines_ ? "" : "; if each line is one, give --lines"}));
  }
  return std::min(ready, held != 0 ? held : in_sight);
}

Intake VerifyInputs::read(SignedBatch& batch) {
  size_t count = match(signatures_.records(), "signature", 0);
  if (count == 0 && taken_ == 0) throw InputError("there are no messages and no signatures to verify");
  if (!only_key_) count = std::min(count, match(keys_.records(), "key", first_key_ ? 1 : 0));
  if (count == 0) return Intake::end;

  if (!only_key_ && first_key_) {
    batch.keys = *std::exchange(first_key_, std::nullopt);
  } else if (!only_key_) {
    keys_.records().take(count, batch.keys);
  }
  signatures_.records().take(count, batch.signatures);
  taken_ += count;
  return messages_.take(count, batch.messages);
}

}  // namespace ellig::cli
