#include "commands/verify_inputs.hpp"

#include <algorithm>

namespace ellig::cli {
namespace {

Expected expect_signers(const Session& session) {
  Expected expected = expect_peer_keys(session);
  expected.encoding = Encoding::x_only;  // a secret key that is taken for one verifies nothing, and is not shown
  return expected;
}

Expected expect_signatures(const Session& session) {
  const Kind kind = session.has(option::hidden) ? Kind::hidden_signature : Kind::signature;
  return {kind, session.format(option::from, kind)};
}

}  // namespace

// The keys come first, since they may name the curve.
VerifyInputs::VerifyInputs(const Session& session, const std::string& keys, const std::string& signatures)
    : keys_(open_source(session, {keys}, expect_signers(session), session.curve())),
      only_key_(look_for_only_key(session)),
      signatures_(open_source(session, {signatures}, expect_signatures(session), keys_.parser.curve)),
      signing_(chosen_signing(session, keys_.parser.suite())),
      messages_(session, digest_for(signing_, keys_.parser.suite())),
      by_lines_(session.has(option::lines)) {}

Keys VerifyInputs::keys_of(Values& batch, Engine& engine, Faults& faults) const {
  parse_batch(keys_.parser, batch);
  const bool are_alike = batch.groups.size() == 1;
  const auto decode = [](Engine& on, const HiddenKeys& hidden) { return on.decode_peers(hidden); };
  const auto unify = [&](Engine& on, const Keys& keys) {
    return are_alike ? keys : on.convert(keys, Encoding::standard);
  };
  const bool are_hidden = keys_.parser.expected.kind == Kind::hidden_key;
  Results results =
      compute(keys_.parser, batch, engine, are_hidden ? operation_on<HiddenKeys>(decode) : operation_on<Keys>(unify));
  faults.merge(results.faults);
  return batch.groups.empty() ? Keys(engine.suite().keys.standard, batch.records.size())
                              : Keys(std::move(results.values));
}

Signatures VerifyInputs::signatures_of(Values& batch, Engine& engine, Faults& faults) const {
  parse_batch(signatures_.parser, batch);
  const auto reveal = [](Engine& on, const HiddenSignatures& hidden) { return on.reveal(hidden); };
  const Operation keep = [](Engine& /*on*/, const RecordList& signatures) { return signatures; };
  const bool are_hidden = signatures_.parser.expected.kind == Kind::hidden_signature;
  Results results =
      compute(signatures_.parser, batch, engine, are_hidden ? operation_on<HiddenSignatures>(reveal) : keep);
  faults.merge(results.faults);
  return batch.groups.empty() ? Signatures(engine.suite().signature->size, batch.records.size())
                              : Signatures(std::move(results.values));
}

std::optional<Keys> VerifyInputs::look_for_only_key(const Session& session) {
  const size_t count = keys_.records.peek(2).size();
  if (count == 0) throw InputError(keys_.records.source() + ": expected a key, but there is nothing here");
  if (count > 1) return std::nullopt;
  Values batch;
  keys_.records.take(1, batch);
  Engine engine = session.engine(keys_.parser.suite());
  Faults faults;
  Keys key = keys_of(batch, engine, faults);
  if (!faults.empty()) throw Stop(faults.begin()->second);
  const Status status = engine.check(key)[0];
  if (status != Status::ok) only_key_fault_ = fault_of(keys_.parser, batch, 0, status);
  if (!keys_.records.peek().empty()) {
    const Fault too_far{Exit::usage, batch.locate(0, "over 2 MiB of comments follow this key; remove them")};
    throw Stop(keys_.records.fault().value_or(too_far));
  }
  // Where a good signature verifies under a key of mixed order, such a key is refused only when one is bad.
  const bool may_verify = status == Status::mixed_order && engine.suite().signature->accepts_mixed_order;
  if (only_key_fault_ && !may_verify) throw Stop(*only_key_fault_);
  return key;
}

// How many of the next messages have their partner in sight.
size_t VerifyInputs::match(Source& source, std::string_view partner) {
  RecordReader& partners = source.records;
  const size_t ready = messages_.peek();
  const std::optional<size_t> messages = messages_.remaining();
  // Files are counted before any is read, so a surplus is worth waiting for.
  constexpr size_t most_awaited = 256;
  const size_t in_sight = partners.peek(by_lines_ ? 1 : std::min(*messages + 1, most_awaited)).size();
  if (partners.fault() && partners.sees_end()) throw Stop(*partners.fault());
  if (partners.sees_end() && in_sight < messages.value_or(ready)) {
    throw InputError(
        concat({partners.source(), ": there is no ", partner, " for message ", std::to_string(taken_ + in_sight + 1)}));
  }
  if (messages && *messages < in_sight) {
    // A file of another kind is named for what it is.
    const Record& first = partners.peek()[0];
    const Parsed parsed = source.parser.parse(first.text);
    if (const auto* fault = std::get_if<KeyFault>(&parsed); fault != nullptr && taken_ == 0) {
      throw InputError(locate(partners.source(), first.line, fault->message));
    }
    const uint64_t total = taken_ + *messages;
    throw InputError(
        concat({partners.source(), ": there are more ", partner, "s than the ", std::to_string(total),
                total == 1 ? " message" : " messages", by_lines_ ? "" : "; if each line is one, give --lines"}));
  }
  return std::min(ready, in_sight);
}

Load VerifyInputs::read(SignedBatch& batch) {
  size_t count = match(signatures_, "signature");
  if (count == 0 && taken_ == 0) throw InputError("there are no messages and no signatures to verify");
  if (!only_key_) count = std::min(count, match(keys_, "key"));
  taken_ += count;
  const Load keys = only_key_ ? Load::none : keys_.records.take(count, batch.keys);
  return std::max({keys, signatures_.records.take(count, batch.signatures), messages_.take(count, batch.messages)});
}

}  // namespace ellig::cli
