#include "commands/verify_inputs.hpp"

#include <algorithm>
#include <ctime>

namespace ellig::cli {
namespace {

Expected expect_signers(const Session& session) {
  if (session.has(option::hidden_key)) return {Kind::hidden_key};
  // A secret key that is taken for x alone verifies nothing, and is not shown.
  return {.kind = Kind::public_key, .encoding = Encoding::x_only, .offers_hidden_key = true};
}

Expected expect_signatures(const Session& session) {
  const Kind kind = session.has(option::hidden) ? Kind::hidden_signature : Kind::signature;
  return {kind, session.format(option::from, kind)};
}

void apply_ssh_options(const Values& batch, Faults& faults) {
  for (const auto& [index, value] : batch.claims) {
    const SshOptions& options = value.stated->ssh_options;
    if (const std::optional<std::string> objection = options.objection(std::time(nullptr))) {
      faults.emplace(index, Fault{Exit::usage, batch.locate(index, *objection)});
    } else if (!options.others.empty()) {
      warn(batch.locate(index, "ellig does not enforce this SSH line's " + join(options.others, ", ", " and ")));
    }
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
  Faults faults;
  keys.take(1, batch);
  first_key = keys_of(batch, faults);
  const Suite& suite = keys.parser.suite();
  const Status status = engine_for(suite).check(*first_key)[0];
  // Where a good signature verifies under a key of mixed order, such a key is refused only when one is bad.
  is_first_key_usable = faults.empty() && (status == Status::ok ||
                                           (status == Status::mixed_order && suite.signature->accepts_mixed_order));
  if (status != Status::ok) faults.emplace(0, fault_of(keys.parser, batch, 0, (*first_key)[0], status));
  if (!faults.empty()) first_key_fault = faults.at(0);
  if (!is_first_key_usable && keys.records.sees_end()) throw Stop(*first_key_fault);
}

Keys VerifyInputs::keys_of(Values& batch, Faults& faults) const {
  const auto unify = [&](Engine& engine, const Keys& some) {
    return batch.groups.size() == 1 ? some : engine.convert(some, Encoding::standard);
  };
  const bool are_hidden = keys.parser.expected.kind == Kind::hidden_key;
  Results results = compute(keys.parser, batch,
                            are_hidden ? operation_on<HiddenKeys>(&Engine::decode_peers) : operation_on<Keys>(unify));
  faults.merge(results.faults);
  apply_ssh_options(batch, faults);
  return batch.groups.empty() ? Keys(keys.parser.suite().keys.standard, batch.records.size())
                              : Keys(std::move(results.values));
}

Signatures VerifyInputs::signatures_of(Values& batch, Faults& faults) const {
  Results results = compute(signatures.parser, batch, [](Engine& engine, const Group& group) -> RecordList {
    return group.kind == Kind::signature ? group.values : engine.reveal(HiddenSignatures(group.values));
  });
  faults.merge(results.faults);
  return batch.groups.empty() ? Signatures(keys.parser.suite().signature->size, batch.records.size())
                              : Signatures(std::move(results.values));
}

// How many of the next messages have their partner in sight.
size_t VerifyInputs::match(ValueReader& partners, std::string_view partner) {
  RecordReader& records = partners.records;
  const size_t ready = messages_.peek().size();
  const bool is_counted = !by_lines_ || ready == 0 || (messages_.unopened() == 0 && messages_.sees_end());
  const std::optional<size_t> messages = is_counted ? std::optional(ready + messages_.unopened()) : std::nullopt;
  // Files can be counted before they are read, so a surplus is worth waiting for.
  constexpr size_t most_awaited = 256;
  const size_t in_sight = records.peek(by_lines_ ? 1 : std::min(*messages + 1, most_awaited)).size();
  if (records.fault() && records.sees_end()) throw Stop(*records.fault());
  if (records.sees_end() && in_sight < messages.value_or(ready)) {
    throw InputError(
        concat({records.name(), ": there is no ", partner, " for message ", std::to_string(taken_ + in_sight + 1)}));
  }
  if (!messages || *messages >= in_sight) return std::min(ready, in_sight);
  // A file of another kind is named for what it is.
  if (const auto* mistake = std::get_if<Mistake>(&partners.parsed(0)); mistake != nullptr && taken_ == 0) {
    throw InputError(explain(*mistake, partners.parser, records.name(), records.peek()[0].line));
  }
  const uint64_t total = taken_ + *messages;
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
