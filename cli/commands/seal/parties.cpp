#include "commands/seal/parties.hpp"

#include "run/advice.hpp"

namespace ellig::cli {
namespace {

// A list may repeat keys, and hold others that we pass over.
constexpr size_t most_listed = 8192;

[[noreturn]] void refuse_key(const ListedKey& listed, const Parser& parser, Status status) {
  const Value& value = std::get<Value>(listed.parsed);
  const bool names_curve = value.suite != nullptr;
  const std::string cause = complain_of(value.kind, names_curve ? *value.suite : parser.suite(), status);
  throw InputError(
      listed.locate(with_remedy(cause, names_curve ? "" : likely_mix_ups(value.bytes, listed.source, parser))));
}

// A value that is good both ways gives, if taken the wrong way, a file that nobody can open.
void warn_of_slip(const ListedKey& listed, const Value& value, const Suite& suite) {
  const bool is_hidden = value.kind == Kind::hidden_key, named_hidden = listed.source.ends_with(".hidden");
  if (named_hidden && !is_hidden) {
    warn(listed.locate("by its name this is a hidden key; if so, give --hidden-key, or nobody can open the file"));
  }
  if (is_hidden && !named_hidden && value.bytes.size() == suite.keys.standard &&
      engine_for(suite).check(Keys(value.as_list()))[0] == Status::ok) {
    warn(
        listed.locate("this is also a public key as it stands; if that is what it is, leave out --hidden-key, or "
                      "nobody can open the file"));
  }
}

void add_recipient(Recipients& recipients, const ListedKey& listed, const Parser& parser) {
  const Value& value = listed.value();
  const bool names_curve = value.suite != nullptr;
  if (!names_curve && parser.curve.origin.empty()) {
    throw InputError(
        listed.locate("this key does not name its curve, and a wrong guess would lose the data; "
                      "give -c, such as -c x25519 for a WireGuard key"));
  }
  const Suite& suite = names_curve ? *value.suite : parser.suite();
  Engine& engine = engine_for(suite);
  const Keys key =
      value.kind == Kind::hidden_key ? engine.decode_peers(HiddenKeys(value.as_list())) : Keys(value.as_list());
  if (const Status status = engine.check_recipients(key)[0]; status != Status::ok) refuse_key(listed, parser, status);
  if (!names_curve) warn_of_slip(listed, value, suite);
  if (value.stated && value.stated->ssh_options.is_authority) {
    insist(listed.locate(
        "this is a certificate authority's key: it can open the file, and those that it certifies cannot"));
  }
  try {
    recipients.add(key_recipient(suite, key[0], key.encoding(), this_threads_context()));
  } catch (const InputError& refusal) {
    throw InputError(listed.locate(refusal.what()));
  }
}

}  // namespace

Recipients load_recipients(const Session& session, const std::vector<std::string>& operands) {
  const Curve curve = session.curve();
  const bool are_hidden = session.has(option::hidden_key);
  const Parser parser{{.kind = are_hidden ? Kind::hidden_key : Kind::public_key,
                       .also = Kind::public_key,
                       .encoding = session.encoding(*curve.suite),
                       .offers_hidden_key = !are_hidden},
                      curve};
  constexpr std::string_view excess = "too many recipients: a file may have 682, or fewer on some curves";
  Recipients recipients;
  for (const std::string& operand : operands) {
    const std::vector<ListedKey> keys = usable_keys(list_keys(parser, operand, most_listed, excess), parser, insist);
    // -c describes only keys that name no curve. But if there is just one key, and it names another, that is a slip.
    if (operands.size() == 1 && keys.size() == 1) keys[0].settle(curve);
    for (const ListedKey& key : keys) add_recipient(recipients, key, parser);
  }
  return recipients;
}

std::vector<Signer> load_signers(const Session& session, const std::vector<std::string>& operands) {
  const Parser parser{{.kind = Kind::public_key, .encoding = Encoding::x_only}, session.curve()};
  const std::string excess = concat({"too many signers: a file may have ", std::to_string(most_listed)});
  std::vector<ListedKey> listed;
  for (const std::string& operand : operands)
    std::ranges::move(list_keys(parser, operand, most_listed, excess), std::back_inserter(listed));
  std::vector<Signer> signers;
  for (const ListedKey& key : listed.empty() ? listed : usable_keys(listed, parser)) {
    const Value& value = key.value();
    if (value.stated && value.stated->ssh_options != SshOptions{}) {
      throw InputError(key.locate("this SSH line has options, which ellig would not enforce; give the key alone"));
    }
    const Suite& suite = value.suite != nullptr ? *value.suite : parser.suite();
    signers.push_back({&suite, Keys(value.as_list())});
    const Status status = engine_for(suite).check(signers.back().key)[0];
    const bool may_verify = signatures_of(suite).accepts_mixed_order && status == Status::mixed_order;
    if (status != Status::ok && !may_verify) refuse_key(key, parser, status);
  }
  return signers;
}

}  // namespace ellig::cli
