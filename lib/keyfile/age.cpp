// age's X25519 recipients and identities (c2sp.org/age).
#include <algorithm>

#include "keyfile/formats.hpp"

namespace ellig::keyfile {
namespace {

constexpr std::string_view recipient_prefix = "age";
constexpr std::string_view identity_prefix = "age-secret-key-";

bool is_identity(std::string_view record) { return text::starts_with(record, identity_prefix); }
bool is_plugin_identity(std::string_view record) { return text::starts_with(record, "age-plugin-"); }

// Base64 may begin with "age1" too, but no recipient has the length of 32, 48, 64 or 96 bytes in base64.
bool is_recipient(std::string_view record) {
  constexpr std::array base64_sizes{43U, 44U, 64U, 86U, 88U, 128U};
  return text::starts_with(record, "age1") && std::ranges::count(base64_sizes, text::take_word(record).size()) == 0;
}

}  // namespace

bool is_age(std::string_view record) {
  return is_recipient(record) || is_identity(record) || is_plugin_identity(record);
}

Key read_age(std::string_view record) {
  Key key{.curve = Curve::curve25519, .is_secret = is_identity(record), .bytes = {}};
  if (text::from_bech32(key.is_secret ? identity_prefix : recipient_prefix, record, key.bytes)) return key;
  // No digit is a 1, so a later one ends a longer prefix, such as age1yubikey.
  if (is_plugin_identity(record) ||
      (is_recipient(record) && text::find(record.substr(4), "1") != std::string_view::npos)) {
    refuse_unsupported("the key of an age plugin");
  }
  throw InputError("the age key is damaged: its length or its checksum is wrong");
}

SecretText write_age(const Bytes32& key) {
  const std::string recipient = text::to_bech32_vartime(recipient_prefix, key);
  return {recipient.begin(), recipient.end()};
}

}  // namespace ellig::keyfile
