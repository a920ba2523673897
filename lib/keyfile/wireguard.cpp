// WireGuard's keys: X25519 in bare base64. Only its clamping tells a secret from a public key.
#include "keyfile/formats.hpp"

namespace ellig {
namespace {

using namespace keyfile;

SecretKey clamped(SecretKey secret) {
  secret.front() &= 0xf8U;
  secret.back() = static_cast<uint8_t>((secret.back() & 0x3fU) | 0x40U);
  return secret;
}

bool is_clamped(const SecretKey& secret) {
  const SecretKey usual = clamped(secret);
  // These five bits are no part of the secret: X25519 overwrites them.
  return declassify(((secret.front() ^ usual.front()) | (secret.back() ^ usual.back())) == 0);
}

}  // namespace

std::optional<Key> read_wireguard_secret(std::string_view record, Clamping clamping, std::span<const Suite> suites) {
  const Suite* suite = Reading{{}, suites}.x25519();
  if (suite == nullptr) return std::nullopt;
  SecretKey secret(suite->secret_size);
  if (text::from_base64(record, secret) != secret.size()) return std::nullopt;
  if (clamping == Clamping::required && !is_clamped(secret)) return std::nullopt;
  return Key{.suite = suite, .secret = secret};
}

Key keyfile::read_wireguard(std::string_view record, const Reading& reading) {
  if (auto key = read_wireguard_secret(record, Clamping::optional, reading.suites)) return std::move(*key);
  throw Refusal(Cause::damaged, "a WireGuard key must be 32 bytes in base64");
}

std::optional<Encoding> keyfile::wireguard_encoding(const Suite& suite) {
  return only_if(suite.key_files.is_x25519, Encoding::standard);
}

SecretText keyfile::write_wireguard(const Key& key) {
  SecretText digits;
  key.secret ? append_base64(digits, clamped(*key.secret)) : append_base64(digits, key.public_key);
  return digits;
}

}  // namespace ellig
