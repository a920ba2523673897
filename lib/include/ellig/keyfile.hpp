// Keys in the formats that say what they hold. No unencrypted secret decides a branch or an address.
#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "ellig/secret.hpp"
#include "ellig/text.hpp"
#include "ellig/types.hpp"

namespace ellig {

enum class KeyFormat : uint8_t {
  pem,          // one block: PKCS#8, plain or encrypted, SubjectPublicKeyInfo, or an OpenSSH secret key
  der,          // PKCS#8, plain or encrypted, or SubjectPublicKeyInfo
  ssh,          // a line of a .pub or authorized_keys file
  age,          // a recipient or an identity
  secret_line,  // ellig-secret:CURVE:HEX
};

struct Key {
  Curve curve{};
  bool is_secret = false;
  Secret<Bytes32> bytes;  // a curve25519 secret is clamped; nothing else is checked
};

// Called only when a key turns out to be encrypted.
using PassphraseSource = std::function<SecretText()>;

// The format that a record claims by its markers, well formed or not.
std::optional<KeyFormat> recognise_key(std::string_view record);

// A malformed key is an InputError, as is one of another kind, which the error names.
Key read_key(KeyFormat format, std::string_view record, const PassphraseSource& passphrase);

// Gives no final newline. Secrets can be written as pem, der and secret_line, and public keys as all but the last.
// A key that the format cannot hold is a std::invalid_argument.
SecretText write_key(KeyFormat format, const Key& key);

// WireGuard's secrets are bare base64, and only their clamping sets them apart from public keys.
std::optional<Key> read_wireguard_secret(std::string_view record);

// The size of the DER element that begins `bytes`, once enough of it is there to tell.
std::optional<size_t> der_element_size(ByteView bytes);

// Takes any letter case, and x25519 for curve25519.
std::optional<Curve> curve_named(std::string_view text);

}  // namespace ellig
