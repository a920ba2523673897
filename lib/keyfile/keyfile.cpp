#include "ellig/keyfile.hpp"

#include "keyfile/formats.hpp"

namespace ellig {
namespace {

using namespace keyfile;

Key read_format(KeyFormat format, std::string_view record, const Reading& reading) {
  switch (format) {
    case KeyFormat::pem: return read_pem(record, reading);
    case KeyFormat::der: return read_der(bytes_of(record), reading);
    case KeyFormat::ssh: return read_ssh_line(record, reading);
    case KeyFormat::age: return read_age(record, reading);
    default: return read_secret_line(record, reading);
  }
}

void check_halves(Key& key) {
  const auto expected = public_half(key, key.encoding);
  if (!expected) {
    key.public_key.clear();  // whoever uses the secret names its fault
  } else if (*expected != key.public_key) {
    throw Refusal(Cause::damaged, "the key is damaged: its public half does not match its secret half");
  }
}

// What an editor does not show of a passphrase.
std::string unseen_slip(std::string_view passphrase) {
  if (passphrase.empty()) return "; the one given is empty";
  return text::trim(passphrase).size() == passphrase.size() ? "" : "; the spaces at its ends count as part of it";
}

bool can_hold(KeyFormat format, const Key& key) {
  if (key.secret) return format != KeyFormat::ssh && format != KeyFormat::age;
  return public_encoding(format, *key.suite) == key.encoding && key.suite->keys[key.encoding] == key.public_key.size();
}

SecretText armoured(KeyFormat format, std::string_view label, ByteView der) {
  return format == KeyFormat::pem ? write_pem(label, der) : SecretText(der.begin(), der.end());
}

}  // namespace

std::optional<KeyFormat> recognise_key(std::string_view record) {
  if (is_secret_line(record)) return KeyFormat::secret_line;
  if (is_der(bytes_of(record))) return KeyFormat::der;
  if (is_pem(record)) return KeyFormat::pem;
  if (is_age(record)) return KeyFormat::age;
  if (is_ssh_line(record)) return KeyFormat::ssh;
  return std::nullopt;
}

KeyOrFault read_key(KeyFormat format, std::string_view record, const PassphraseSource& passphrase,
                    std::span<const Suite> suites) {
  try {
    Key key = read_format(format, record, {passphrase, suites});
    if (key.secret && !key.public_key.empty()) check_halves(key);
    return key;
  } catch (const Refusal& refusal) {
    const bool is_wrong = refusal.cause == Cause::wrong_passphrase;
    return KeyFault{refusal.cause, refusal.what() + (is_wrong ? unseen_slip(text_of(passphrase())) : std::string())};
  }
}

std::optional<Key> read_wireguard_secret(std::string_view record, Clamping clamping, std::span<const Suite> suites) {
  const Suite* suite = Reading{{}, suites}.x25519();
  if (suite == nullptr) return std::nullopt;
  SecretKey secret(suite->secret_size);
  if (text::from_base64(record, secret) != secret.size()) return std::nullopt;
  const unsigned unclamped = (secret[0] & 7U) | ((secret[31] & 0xc0U) ^ 0x40U);
  // These five bits are no part of the secret: X25519 overwrites them.
  if (clamping == Clamping::required && declassify(unclamped != 0)) return std::nullopt;
  return Key{.suite = suite, .secret = secret};
}

std::optional<Encoding> public_encoding(KeyFormat format, const Suite& suite) {
  const KeyFileNames& names = suite.key_files;
  const auto only_if = [](bool holds, Encoding encoding) { return holds ? std::optional(encoding) : std::nullopt; };
  switch (format) {
    case KeyFormat::pem:
    case KeyFormat::der:
      return names.named_curve.empty() ? only_if(!names.algorithm.empty(), Encoding::standard) : Encoding::uncompressed;
    case KeyFormat::ssh:
      return only_if(!names.ssh_type.empty(), names.ssh_curve.empty() ? Encoding::standard : Encoding::uncompressed);
    case KeyFormat::age: return only_if(names.is_x25519, Encoding::standard);
    default: return std::nullopt;
  }
}

SecretText write_key(KeyFormat format, const Key& key) {
  if (!can_hold(format, key)) throw std::invalid_argument("the format cannot hold this key");
  switch (format) {
    case KeyFormat::ssh: return write_ssh_line(key);
    case KeyFormat::age: return write_age(key);
    case KeyFormat::secret_line: return write_secret_line(key);
    default: return armoured(format, key.secret ? "PRIVATE KEY" : "PUBLIC KEY", write_der(key));
  }
}

SecretText write_encrypted_key(KeyFormat format, const Key& key, std::string_view passphrase) {
  if (!key.secret || (format != KeyFormat::pem && format != KeyFormat::der)) {
    throw std::invalid_argument("only a secret key can be encrypted, as PEM or DER");
  }
  return armoured(format, "ENCRYPTED PRIVATE KEY", encrypt_pkcs8(write_der(key), passphrase));
}

}  // namespace ellig
