// The public keys that seal and open take: the recipients of -r, and the signers of --signer.
#include "commands/common/keys.hpp"

namespace ellig::cli {
namespace {

// A list may repeat keys, and hold others that we skip.
constexpr size_t most_listed = 8192;

void add_recipient(Recipients& recipients, const ListedKey& listed, const Parser& parser) {
  const Value& value = listed.value;
  if (value.stated.suite == nullptr && parser.curve.origin.empty()) {
    listed.refuse(
        "this key does not name its curve, and a wrong guess would lose the data; give -c, such as -c x25519 for a "
        "WireGuard key");
  }
  const Suite& suite = value.stated.suite != nullptr ? *value.stated.suite : parser.suite();
  Engine& engine = engine_for(suite);
  const bool is_hidden = value.kind == Kind::hidden_key;
  const Keys key = is_hidden ? engine.decode_peers(HiddenKeys(value.as_list())) : Keys(value.as_list());
  if (const Status status = engine.check_recipients(key)[0]; status != Status::ok)
    listed.refuse(parser.explain(status, value.stated.suite));
  if (is_hidden && !listed.source.ends_with(".hidden") && value.bytes.size() == suite.keys.standard &&
      engine.check(Keys(value.as_list()))[0] == Status::ok) {
    warn(
        listed.locate("this is also a public key as it stands; if that is what it is, leave out --hidden-key, or "
                      "nobody can open the file"));
  }
  if (value.stated.ssh_options.is_authority)
    insist(listed.locate(
        "this is a certificate authority's key: it can open the file, and those that it certifies cannot"));
  listed.blaming([&] { recipients.add(key_recipient(suite, key[0], key.encoding(), this_threads_context())); });
}

}  // namespace

Recipients load_recipients(const Session& session) {
  const std::vector<std::string> operands = session.texts(option::recipient);
  const Curve curve = session.curve();
  const bool are_hidden = session.has(option::hidden_key);
  const Parser parser{{.kind = are_hidden ? Kind::hidden_key : Kind::public_key,
                       .also = Kind::public_key,
                       .encoding = session.encoding(*curve.suite),
                       .refuses_clamped = !are_hidden && !session.has(option::are_public),
                       .hint = are_hidden ? "" : "if it is a hidden key, give --hidden-key"},
                      curve};
  constexpr std::string_view excess = "too many recipients: a file may have 682, or fewer on some curves";
  Recipients recipients;
  for (const std::string& operand : operands) {
    const std::vector<ListedKey> keys = load_keys(parser, {operand}, most_listed, excess, insist);
    // -c describes only the keys that name no curve. But if the only key names another, the user has made a mistake.
    if (operands.size() == 1 && keys.size() == 1) keys[0].settle(curve);
    for (const ListedKey& key : keys) add_recipient(recipients, key, parser);
  }
  return recipients;
}

std::vector<Signer> load_signers(const Session& session) {
  const std::vector<std::string> operands = session.texts(option::signer);
  if (operands.empty()) return {};
  const Parser parser{{.kind = Kind::public_key, .encoding = Encoding::x_only}, session.curve()};
  std::vector<Signer> signers;
  for (const ListedKey& key : load_keys(parser, operands, most_listed, "too many signers: there may be 8,192")) {
    const Key& stated = key.value.stated;
    if (stated.ssh_options != SshOptions{})
      key.refuse("this SSH line has options, which ellig would not enforce; give the key alone");
    const Suite& suite = stated.suite != nullptr ? *stated.suite : parser.suite();
    signers.push_back({&suite, Keys(key.value.as_list())});
    const Status status = engine_for(suite).check(signers.back().key)[0];
    const bool may_verify = signatures_of(suite).accepts_mixed_order && status == Status::mixed_order;
    if (status != Status::ok && !may_verify) key.refuse(parser.explain(status, &suite));
  }
  return signers;
}

}  // namespace ellig::cli
