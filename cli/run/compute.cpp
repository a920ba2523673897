#include "run/compute.hpp"

#include <algorithm>

#include "run/advice.hpp"

namespace ellig::cli {
namespace {

// Finding the remedy takes arithmetic on every curve, which would slow a long list of bad records.
std::string remedy_for(ByteView bytes, const Parser& parser, std::string_view source, uint64_t line) {
  constexpr uint64_t last_line = 100;
  const std::string advice = line <= last_line && !bytes.empty() ? likely_mix_ups(bytes, source, parser) : "";
  return advice.empty() ? std::string(parser.expected.remedy) : advice;
}

}  // namespace

std::optional<Mistake> check_claims(const Value& value) {
  if (!value.stated || !value.stated->secret) return std::nullopt;
  Engine& engine = engine_for(*value.stated->suite);
  const std::optional<KeyFault> fault = check_halves(*value.stated, engine);
  if (fault && value.kind == Kind::secret_key) return Mistake{*fault};
  const auto is_its_half = [&](const KeyOrFault& other) {
    return std::holds_alternative<Key>(other) && is_key_pair(*value.stated, std::get<Key>(other), engine);
  };
  if (fault || value.companions.empty() || std::ranges::any_of(value.companions, is_its_half)) return std::nullopt;
  const auto* unread = std::get_if<KeyFault>(&value.companions.front());
  if (unread != nullptr && unread->cause == Cause::damaged) return Mistake{*unread};
  return Mistake{{Cause::damaged, "the secret key does not match the public key or certificate beside it"}};
}

std::string explain(const Mistake& mistake, const Parser& parser, std::string_view source, uint64_t line) {
  std::string remedy = mistake.cause == Cause::no_key ? remedy_for(mistake.bytes, parser, source, line) : "";
  if (parser.expected.offers_keep_going && (mistake.cause == Cause::unsupported || mistake.cause == Cause::revoked)) {
    remedy = "in a list, --keep-going passes over it";
    if (!leads_mixed_lists(parser.suite())) remedy += concat({", with -c ", parser.suite().name});
  }
  return locate(source, line, with_remedy(mistake.message, remedy));
}

Faults parse_and_check(const Parser& parser, Values& batch) {
  parse_batch(parser, batch);
  if (batch.fault) return {{0, *batch.fault}};
  for (const auto& [index, value] : batch.claims) {
    if (const std::optional<Mistake> mistake = check_claims(value)) batch.mistakes.emplace(index, *mistake);
  }
  Faults faults;
  for (const auto& [index, mistake] : batch.mistakes) {
    faults.emplace(index, Fault{Exit::usage, explain(mistake, parser, batch.source, batch.records[index].line)});
  }
  return faults;
}

Fault fault_of(const Parser& parser, const Values& batch, size_t index, ByteView value, Status status) {
  const std::string cause = complain_of(parser.expected.kind, parser.suite(), status);
  if (status == Status::no_bare_encoding) return {Exit::no, batch.locate(index, cause)};
  if (status == Status::bad_secret || status == Status::not_ciphertext) value = {};
  const std::string remedy =
      remedy_for(batch.names_curve ? ByteView() : value, parser, batch.source, batch.records[index].line);
  return {Exit::usage, batch.locate(index, with_remedy(cause, remedy))};
}

Results compute(const Parser& parser, Values& batch, const Operation& operation) {
  const size_t count = batch.records.size();
  Results results{RecordList(0, count), parse_and_check(parser, batch)};
  for (Group& group : batch.groups) {
    RecordList made = operation(engine_for(parser.suite()), group);
    for (size_t i = 0; i < made.count(); ++i) {
      if (const Status status = made.statuses()[i]; status != Status::ok) {
        results.faults.emplace(group.indexes[i], fault_of(parser, batch, group.indexes[i], group.values[i], status));
      }
    }
    if (made.count() == count) {
      results.values = std::move(made);
      break;
    }
    if (results.values.record_size() == 0) results.values = RecordList(made.record_size(), count, made.encoding());
    for (size_t i = 0; i < made.count(); ++i) std::ranges::copy(made[i], results.values[group.indexes[i]].begin());
  }
  return results;
}

}  // namespace ellig::cli
