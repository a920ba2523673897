// What the formats in Bech32 share: a prefix for each half of a key, and then the key's bytes.
#include "keyfile/formats.hpp"

namespace ellig::keyfile {

bool Bech32Key::claims(std::string_view record) const {
  constexpr size_t longest_host_name = 48;  // that could not be a damaged key
  const auto begins_with = [&](std::string_view prefix) {
    return text::starts_with_ignoring_case(record, prefix) &&
           text::starts_with_ignoring_case(record.substr(prefix.size()), "1");
  };
  const std::string_view prefix = begins_with(secret_prefix) ? secret_prefix : public_prefix;
  if (!begins_with(prefix)) return false;
  std::string_view rest = record;
  const std::string_view word = text::take_word(rest);
  const std::string_view digits = word.substr(prefix.size());

  // Base64 may begin in the same way, but it has the length of one of our values, or mixes the cases.
  constexpr std::array base64_sizes{43U, 44U, 64U, 86U, 87U, 88U, 128U, 171U, 172U};
  if (std::ranges::count(base64_sizes, word.size()) > 0) return false;
  if (word.size() != text::bech32_size(prefix, sizeof(Bytes32)) && is_mixed_case(digits)) return false;
  // So may the name of a host, before its SSH key.
  return (word.size() > longest_host_name && !text::has_any_of(digits, ".,-_@")) || !is_ssh_line(record);
}

std::optional<Key> Bech32Key::read(std::string_view record, const Suite& suite) const {
  SecretKey secret(suite.secret_size);
  if (text::from_bech32(secret_prefix, record, secret)) return Key{.suite = &suite, .secret = secret};
  Key key{.suite = &suite, .public_key = std::vector<uint8_t>(suite.keys[encoding].value()), .encoding = encoding};
  return text::from_bech32(public_prefix, record, key.public_key) ? std::optional(key) : std::nullopt;
}

SecretText Bech32Key::write(const Key& key) const {
  return key.secret ? text::to_bech32(secret_prefix, *key.secret) : text::to_bech32(public_prefix, key.public_key);
}

}  // namespace ellig::keyfile
