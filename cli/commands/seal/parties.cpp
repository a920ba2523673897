#include "commands/seal/parties.hpp"

#include <algorithm>

#include "run/advice.hpp"

namespace ellig::cli {
namespace {

using Cause = KeyFault::Cause;

// A list may repeat keys, and hold others that we pass over.
constexpr size_t most_listed = 8192;

bool is_fault(const ListedKey& key, Cause cause) {
  const auto* fault = std::get_if<KeyFault>(&key.parsed);
  return fault != nullptr && fault->cause == cause;
}

// As in OpenSSH, a key that one line revokes is revoked on all the others.
void spread_revocations(std::vector<ListedKey>& keys) {
  for (const ListedKey& marked : keys) {
    std::string_view line = text_of(marked.record);
    if (!is_fault(marked, Cause::revoked) || text::take_word(line) != "@revoked") continue;
    const KeyOrFault read = read_key(KeyFormat::ssh, line);
    const Key* revoked = std::get_if<Key>(&read);
    for (ListedKey& key : keys) {
      const Value* value = std::get_if<Value>(&key.parsed);
      if (revoked != nullptr && value != nullptr && std::ranges::equal(value->bytes, revoked->public_key)) {
        key.parsed = KeyFault{Cause::revoked, "this key is marked @revoked on line " + std::to_string(marked.line)};
      }
    }
  }
}

[[noreturn]] void refuse_key(const Session& session, const ListedKey& listed, const Expected& expected,
                             std::string_view cause) {
  const std::string advice = advice_on_key(text_of(listed.record), listed.source, {expected, session.curve()});
  throw InputError(listed.locate(with_remedy(cause, advice)));
}

// -c describes only keys that name no curve. But if there is just one key, and it names another, that is a slip.
void refuse_conflict(const Session& session, std::span<const ListedKey> keys) {
  const Curve curve = session.curve();
  const Value* value = keys.size() == 1 ? std::get_if<Value>(&keys[0].parsed) : nullptr;
  if (value != nullptr && value->suite != nullptr && curve.after(value->suite, "").suite != value->suite) {
    throw InputError(keys[0].locate(curve.conflict_with(*value->suite)));
  }
}

class RecipientReader {
 public:
  RecipientReader(const Session& session, SealContext& context)
      : session_(session), context_(context), suite_(*session.curve().suite) {
    plain_.encoding = session.encoding(suite_);
    plain_.offers_hidden_key = !session.has(option::hidden_key);
  }

  [[nodiscard]] std::vector<ListedKey> list(const std::string& operand) const {
    const bool wants_hidden = session_.has(option::hidden_key);
    const bool is_hidden_value = wants_hidden && std::holds_alternative<Value>(parse_value(operand, hidden_, suite_));
    std::vector keys = list_keys(session_, operand, is_hidden_value ? hidden_ : plain_, suite_, most_listed,
                                 "too many recipients: a file may have 682, or fewer on some curves");
    for (ListedKey& key : keys) {
      const Value* value = std::get_if<Value>(&key.parsed);
      const bool names_curve = recognise_key(text_of(key.record)) || (value != nullptr && value->suite != nullptr);
      if (wants_hidden && !names_curve) key.parsed = parse_value(text_of(key.record), hidden_, suite_);
      if (is_fault(key, Cause::no_key)) {
        refuse_key(session_, key, wants_hidden ? hidden_ : plain_, std::get<KeyFault>(key.parsed).message);
      }
    }
    return usable_keys(std::move(keys));
  }

  [[nodiscard]] std::unique_ptr<Recipient> recipient(const ListedKey& listed) const {
    const Value& value = std::get<Value>(listed.parsed);
    const bool names_curve = value.suite != nullptr;
    if (!names_curve && session_.curve().origin.empty()) {
      throw InputError(
          listed.locate("this key does not name its curve, and a wrong guess would lose the data; "
                        "give -c, such as -c x25519 for a WireGuard key"));
    }
    const Suite& suite = names_curve ? *value.suite : suite_;
    Engine& engine = context_.engine(suite);
    const bool is_hidden = !names_curve && session_.has(option::hidden_key);
    const Keys key = is_hidden ? engine.decode_peers(HiddenKeys(value.as_list())) : Keys(value.as_list());
    const Status status = engine.check(key)[0];
    const Expected& expected = is_hidden ? hidden_ : plain_;
    if (status != Status::ok) refuse_key(session_, listed, expected, complain_of(expected.kind, suite, status));
    if (!names_curve) warn_of_slip(listed, is_hidden);
    return key_recipient(suite, key[0], key.encoding(), context_);
  }

 private:
  // A value that is good both ways gives, if taken the wrong way, a file that nobody can open.
  void warn_of_slip(const ListedKey& listed, bool is_hidden) const {
    const bool named_hidden = listed.source.ends_with(".hidden");
    if (named_hidden && !is_hidden) {
      warn(listed.locate("by its name this is a hidden key; if so, give --hidden-key, or nobody can open the file"));
    }
    const RecordList value = std::get<Value>(listed.parsed).as_list();
    if (is_hidden && !named_hidden && value.record_size() == suite_.keys.standard &&
        context_.engine(suite_).check(Keys(value))[0] == Status::ok) {
      warn(
          listed.locate("this is also a public key as it stands; if that is what it is, leave out --hidden-key, or "
                        "nobody can open the file"));
    }
  }

  const Session& session_;
  SealContext& context_;
  const Suite& suite_;  // of keys that name none
  Expected plain_{Kind::public_key};
  Expected hidden_{Kind::hidden_key};
};

}  // namespace

std::vector<ListedKey> usable_keys(std::vector<ListedKey> listed) {
  spread_revocations(listed);
  const auto complaint = [](const ListedKey& key) { return key.locate(std::get<KeyFault>(key.parsed).message); };
  std::vector<ListedKey> usable;
  std::vector<std::string> passed_over;
  for (ListedKey& key : listed) {
    if (std::holds_alternative<Value>(key.parsed) || is_fault(key, Cause::locked)) {
      usable.push_back(std::move(key));
    } else if (is_fault(key, Cause::unsupported) || is_fault(key, Cause::revoked)) {
      passed_over.push_back(complaint(key));
    } else {
      throw InputError(complaint(key));
    }
  }
  if (usable.empty()) throw InputError(passed_over.at(0));
  for (const std::string& message : passed_over) warn("skipping " + message);
  return usable;
}

Recipients load_recipients(const Session& session, const std::vector<std::string>& operands, SealContext& context) {
  const RecipientReader reader(session, context);
  Recipients recipients;
  for (const std::string& operand : operands) {
    const std::vector<ListedKey> keys = reader.list(operand);
    if (operands.size() == 1) refuse_conflict(session, keys);
    for (const ListedKey& key : keys) {
      std::unique_ptr<Recipient> recipient = reader.recipient(key);
      try {
        recipients.add(std::move(recipient));
      } catch (const InputError& too_many) {
        throw InputError(key.locate(too_many.what()));
      }
    }
  }
  return recipients;
}

std::vector<Signer> load_signers(const Session& session, const std::string& operand, SealContext& context) {
  const Expected expected{.kind = Kind::public_key, .encoding = Encoding::x_only};
  const Suite& unnamed = *session.curve().suite;
  const std::string excess = concat({"too many signers: there may be ", std::to_string(most_listed)});
  std::vector<Signer> signers;
  for (const ListedKey& listed : usable_keys(list_keys(session, operand, expected, unnamed, most_listed, excess))) {
    const Value& value = std::get<Value>(listed.parsed);
    if (value.has_ssh_options) {
      throw InputError(listed.locate("this SSH line has options, which ellig would not enforce; give the key alone"));
    }
    const Suite& suite = value.suite != nullptr ? *value.suite : unnamed;
    signers.push_back({&suite, Keys(value.as_list())});
    const Status status = context.engine(suite).check(signers.back().key)[0];
    const bool may_verify = status == Status::mixed_order && suite.signature->accepts_mixed_order;
    if (status != Status::ok && !may_verify)
      refuse_key(session, listed, expected, complain_of(expected.kind, suite, status));
  }
  return signers;
}

}  // namespace ellig::cli
