// Nostr's keys (NIP-19), which are those of BIP 340.
#include "keyfile/formats.hpp"

namespace ellig::keyfile {
namespace {

constexpr Bech32Key nostr{.public_prefix = "npub", .secret_prefix = "nsec", .encoding = Encoding::x_only};
constexpr std::string_view nostr_suite = "secp256k1";

// As in a link (NIP-21).
std::string_view without_scheme(std::string_view record) {
  constexpr std::string_view scheme = "nostr:";
  return record.substr(text::starts_with_ignoring_case(record, scheme) ? scheme.size() : 0);
}

}  // namespace

bool is_nostr(std::string_view record) { return nostr.claims(without_scheme(record)); }

Key read_nostr(std::string_view record, const Reading& reading) {
  const Suite* suite = suite_named(nostr_suite, reading.suites);
  if (suite == nullptr) refuse_unsupported("a Nostr key");
  if (auto key = nostr.read(without_scheme(record), *suite)) return std::move(*key);
  throw Refusal(Cause::damaged, "the Nostr key is damaged: its length or its checksum is wrong");
}

std::optional<Encoding> nostr_encoding(const Suite& suite) {
  return only_if(suite.name == nostr_suite, nostr.encoding);
}

SecretText write_nostr(const Key& key) { return nostr.write(key); }

}  // namespace ellig::keyfile
