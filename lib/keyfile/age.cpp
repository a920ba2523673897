// age's X25519 recipients and identities (c2sp.org/age).
#include "keyfile/formats.hpp"

namespace ellig::keyfile {
namespace {

constexpr std::string_view recipient_prefix = "age";
constexpr std::string_view identity_prefix = "age-secret-key-";

bool is_identity(std::string_view record) { return text::starts_with_ignoring_case(record, identity_prefix); }

// Base64 may begin with "age1" too, but no recipient has the length of a key or a signature in base64.
// So may the name of a host, before its SSH key.
bool is_recipient(std::string_view record) {
  constexpr std::array base64_sizes{43U, 44U, 64U, 86U, 87U, 88U, 128U, 171U, 172U};
  constexpr size_t longest_name = 48;
  if (!text::starts_with_ignoring_case(record, "age1")) return false;
  std::string_view rest = record;
  const size_t size = text::take_word(rest).size();
  return std::ranges::count(base64_sizes, size) == 0 && (size > longest_name || !is_ssh_line(record));
}

}  // namespace

bool is_age(std::string_view record) {
  return is_recipient(record) || is_identity(record) || text::starts_with_ignoring_case(record, "age-plugin-");
}

Key read_age(std::string_view record, const Reading& reading) {
  Key key{.suite = reading.x25519()};
  if (key.suite == nullptr) refuse_unsupported("an age key");
  Secret<Bytes32> bytes;
  if (text::from_bech32(identity_prefix, record, bytes)) {
    key.secret = SecretKey(bytes);
  } else if (text::from_bech32(recipient_prefix, record, bytes)) {
    set_public_key(key, bytes);
  } else {
    // No digit is a 1, so a later one ends a longer prefix, such as age1yubikey. At an ordinary recipient's length it
    // is a slip for an l, and two of that length are two keys.
    constexpr size_t recipient_size = 62;
    const size_t prefix_end = is_recipient(record) ? record.find('1', 4) : std::string_view::npos;
    const bool has_longer_prefix = prefix_end < recipient_size / 2 && record.size() > recipient_size + 1;
    if (has_longer_prefix || !is_recipient(record)) refuse_if_foreign(record);
    if (has_longer_prefix) refuse_unsupported("the key of an age plugin");
    throw Refusal(Cause::damaged, "the age key is damaged: its length or its checksum is wrong");
  }
  return key;
}

SecretText write_age(const Key& key) {
  Bytes32 bytes;
  std::ranges::copy(key.public_key, bytes.begin());
  const std::string recipient = text::to_bech32_vartime(recipient_prefix, bytes);
  return {recipient.begin(), recipient.end()};
}

}  // namespace ellig::keyfile
