#include "ellig/keyfile.hpp"

#include "keyfile/formats.hpp"

namespace ellig {
namespace {

using namespace keyfile;

Key read_unclamped(KeyFormat format, std::string_view record, const PassphraseSource& passphrase) {
  switch (format) {
    case KeyFormat::pem: return read_pem(record, passphrase);
    case KeyFormat::der: return read_der(bytes_of(record), passphrase);
    case KeyFormat::ssh: return read_ssh_line(record);
    case KeyFormat::age: return read_age(record);
    default: return read_secret_line(record);
  }
}

bool is_public_on(const Key& key, Curve curve) { return !key.is_secret && key.curve == curve; }

}  // namespace

std::optional<KeyFormat> recognise_key(std::string_view record) {
  if (is_secret_line(record)) return KeyFormat::secret_line;
  if (is_der(bytes_of(record))) return KeyFormat::der;
  if (is_pem(record)) return KeyFormat::pem;
  if (is_age(record)) return KeyFormat::age;
  if (is_ssh_line(record)) return KeyFormat::ssh;
  return std::nullopt;
}

Key read_key(KeyFormat format, std::string_view record, const PassphraseSource& passphrase) {
  Key key = read_unclamped(format, record, passphrase);
  if (key.is_secret && key.curve == Curve::curve25519) {
    key.bytes[0] &= 0xf8U;
    key.bytes[31] = (key.bytes[31] & 0x7fU) | 0x40U;
  }
  return key;
}

SecretText write_key(KeyFormat format, const Key& key) {
  if (format == KeyFormat::pem) return write_pem(key);
  if (format == KeyFormat::der) {
    const SecretBytes der = write_der(key);
    return {der.begin(), der.end()};
  }
  if (format == KeyFormat::ssh && is_public_on(key, Curve::ed25519)) return write_ssh_line(key.bytes);
  if (format == KeyFormat::age && is_public_on(key, Curve::curve25519)) return write_age(key.bytes);
  if (format == KeyFormat::secret_line && key.is_secret) return write_secret_line(key);
  throw std::invalid_argument("the format cannot hold this key");
}

std::optional<Key> read_wireguard_secret(std::string_view record) {
  Key key{.curve = Curve::curve25519, .is_secret = true, .bytes = {}};
  if (text::from_base64(record, key.bytes) != key.bytes.size()) return std::nullopt;
  const unsigned unclamped = (key.bytes[0] & 7U) | ((key.bytes[31] & 0xc0U) ^ 0x40U);
  // These five bits are the same in every secret.
  return declassify(unclamped == 0) ? std::optional(key) : std::nullopt;
}

std::optional<Curve> curve_named(std::string_view text) {
  const auto is = [&](std::string_view word) { return text.size() == word.size() && text::starts_with(text, word); };
  for (const Curve curve : all_curves) {
    if (is(name(curve))) return curve;
  }
  return is("x25519") ? std::optional(Curve::curve25519) : std::nullopt;
}

}  // namespace ellig
