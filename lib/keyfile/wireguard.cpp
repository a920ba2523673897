// WireGuard's keys: X25519 in bare base64. They have no marker, and only its clamping tells a secret from a public key.
#include "keyfile/formats.hpp"

namespace ellig {
namespace {

using namespace keyfile;

// A public key in this format is read like any other base64.
Key read_wireguard_secret(std::string_view record, const KeyReader& reader) {
  Key key{.suite = suite_with(reader, &KeyFileNames::is_x25519, true), .secret = SecretKey(sizeof(Bytes32))};
  if (key.suite == nullptr) refuse_unsupported("a WireGuard key");
  if (text::from_base64(text::first_column(record), *key.secret) == sizeof(Bytes32)) return key;
  throw KeyError("a WireGuard key must be 32 bytes in base64");
}

SecretText write_wireguard(const Key& key, std::string_view /*passphrase*/) {
  SecretKey bytes = key.secret.value_or(SecretKey(key.public_key));
  if (key.secret) {
    bytes.front() &= 0xf8U;
    bytes.back() = static_cast<uint8_t>((bytes.back() & 0x3fU) | 0x40U);
  }
  SecretText digits;
  append_base64(digits, bytes);
  return digits;
}

}  // namespace

// X25519 overwrites these five bits, so they are no part of a secret.
bool is_clamped(ByteView bytes) {
  return bytes.size() == sizeof(Bytes32) && declassify(((bytes.front() & 7U) | (bytes.back() >> 6U ^ 1U)) == 0);
}

bool is_clamped_base64(std::string_view word) {
  Secret<Bytes32> bytes;
  return word.size() <= text::base64_size(bytes.size()) && text::from_base64(word, bytes) == bytes.size() &&
         is_clamped(bytes);
}

constexpr Format formats::wireguard{
    .name = "wg",
    .holds = Format::Holds::keys,
    .read = read_wireguard_secret,
    .encoding = [](const Suite& suite) { return only_if(suite.key_files.is_x25519, Encoding::standard); },
    .write = write_wireguard};

}  // namespace ellig
