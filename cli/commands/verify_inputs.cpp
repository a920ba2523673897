#include "commands/verify_inputs.hpp"

#include <ctime>

namespace ellig::cli {
namespace {

Expected expect_signers(const Session& session) {
  if (session.has(option::hidden_key)) return {.kind = Kind::hidden_key, .is_option = true};
  // A secret key that is mistaken for x alone verifies nothing and is not shown, so x alone needs no option here.
  return {.kind = Kind::public_key,
          .encoding = Encoding::x_only,
          .is_option = true,
          .hint = "if it is a hidden key, give --hidden-key; if it is on another curve, give -c"};
}

Expected expect_signatures(const Session& session) {
  if (session.has(option::hidden))
    return {Kind::hidden_signature, session.format(option::from, Kind::hidden_signature)};
  return {.kind = Kind::signature,
          .format = session.format(option::from, Kind::signature),
          .hint = "if it is in hidden form, give --hidden"};
}

void apply_ssh_options(Values& batch) {
  const int64_t now = std::time(nullptr);
  for (const auto& [index, options] : batch.ssh_options) {
    if (options.is_authority) batch.fail(index, "this SSH key is marked cert-authority, so it is no signer itself");
    if (now < options.valid_after.value_or(now)) batch.fail(index, "this SSH key is not valid yet, by its valid-after");
    if (now > options.valid_before.value_or(now))
      batch.fail(index, "this SSH key has expired, by its valid-before or expiry-time");
    if (!options.others.empty())
      warn(batch.locate(index, "ellig does not enforce this SSH line's " + join(options.others, ", ", " and ")));
  }
}

}  // namespace

VerifyInputs::VerifyInputs(const Session& session, const std::string& key_operand, const std::string& signature_operand)
    : keys(session, {key_operand}, expect_signers(session), session.curve()),
      signatures(session, {signature_operand}, expect_signatures(session), keys.parser.curve),
      signing(chosen_signing(session, keys.parser.suite())),
      messages_(message_reader(session, digest_for(signing, keys.parser.suite()))),
      by_lines_(session.has(option::lines)) {
  // A coprocess gets no second key until it has answered for the first.
  const size_t count = keys.records.peek(by_lines_ ? 1 : 2).size();
  if (count == 0) throw InputError(keys.records.name() + ": expected a key, but there is nothing here");
  if (count > 1) return;
  Values batch;
  keys.take(1, batch);
  first_key = keys_of(batch);
  const Suite& suite = keys.parser.suite();
  const Status status = engine_for(suite).check(*first_key)[0];
  // Where a good signature verifies under a key of mixed order, such a key is refused only when one is bad.
  is_first_key_usable =
      batch.faults.empty() &&
      (status == Status::ok || (status == Status::mixed_order && suite.signature->accepts_mixed_order));
  if (status != Status::ok) batch.fail(0, keys.parser.explain(status));
  if (!batch.faults.empty()) first_key_fault = batch.faults.at(0);
  if (!is_first_key_usable && keys.records.sees_end()) throw Stop(*first_key_fault);
}

Keys VerifyInputs::keys_of(Values& batch) const {
  const auto unify = [&](Engine& engine, const Keys& some) {
    return batch.groups.size() == 1 ? some : engine.convert(some, Encoding::standard);
  };
  const bool are_hidden = keys.parser.expected.kind == Kind::hidden_key;
  RecordList results = compute(
      keys.parser, batch, are_hidden ? operation_on<HiddenKeys>(&Engine::decode_peers) : operation_on<Keys>(unify));
  apply_ssh_options(batch);
  return batch.groups.empty() ? Keys(keys.parser.suite().keys.standard, batch.records.size())
                              : Keys(std::move(results));
}

Signatures VerifyInputs::signatures_of(Values& batch) const {
  RecordList results = compute(signatures.parser, batch, [](Engine& engine, const Group& group) -> RecordList {
    return group.kind == Kind::signature ? group.values : engine.reveal(HiddenSignatures(group.values));
  });
  return batch.groups.empty() ? Signatures(keys.parser.suite().signature->size, batch.records.size())
                              : Signatures(std::move(results));
}

// Returns how many of the next messages have a signature, or a key, in sight.
size_t VerifyInputs::match(ValueReader& partners, std::string_view partner) {
  RecordReader& records = partners.records;
  const size_t ready = messages_.peek().size();
  const bool is_counted = !by_lines_ || ready == 0 || (messages_.unopened() == 0 && messages_.sees_end());
  const size_t messages = ready + (is_counted ? messages_.unopened() : 0);
  // Without --lines the messages can be counted before they are read, so wait to see whether there are too many
  // partners.
  constexpr size_t most_awaited = 256;
  const size_t in_sight = records.peek(by_lines_ ? 1 : std::min(messages + 1, most_awaited)).size();
  if (records.fault() && records.sees_end()) throw Stop(*records.fault());
  const bool are_too_few = records.sees_end() && in_sight < messages;
  if (!are_too_few && (!is_counted || messages >= in_sight)) return std::min(ready, in_sight);
  // A file of the wrong kind has the wrong number of lines as well, but it is more useful to say what it is.
  if (Values first; taken_ == 0 && in_sight > 0 && partners.take(1, first) != Load::none) {
    first.parse_all(partners.parser);
    if (!first.faults.empty()) throw Stop(first.faults.at(0));
  }
  if (are_too_few) {
    throw InputError(
        concat({records.name(), ": there is no ", partner, " for message ", std::to_string(taken_ + in_sight + 1)}));
  }
  const uint64_t total = taken_ + messages;
  throw InputError(
      concat({records.name(), ": there are more ", partner, "s than the ", std::to_string(total),
              total == 1 ? " message" : " messages", by_lines_ ? "" : "; if each line is one, give --lines"}));
}

Load VerifyInputs::read(SignedBatch& batch) {
  size_t count = match(signatures, "signature");
  if (count == 0 && taken_ == 0) throw InputError("there are no messages and no signatures to verify");
  has_second_key_ = has_second_key_ || !first_key || (taken_ > 0 && !keys.records.peek().empty());
  if (!has_second_key_ && taken_ > 0 && !is_first_key_usable) throw Stop(*first_key_fault);
  if (!has_second_key_ && !keys.records.sees_end()) count = std::min<size_t>(count, 1);
  if (has_second_key_) count = std::min(count, match(keys, "key"));
  batch.is_under_first_key = !has_second_key_;
  taken_ += count;
  return std::max({keys.take(has_second_key_ ? count : 0, batch.keys), signatures.take(count, batch.signatures),
                   messages_.take(count, batch.messages)});
}

}  // namespace ellig::cli
