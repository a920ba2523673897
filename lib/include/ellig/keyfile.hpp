// Keys in the formats that say what they hold. No unencrypted secret decides a branch or an address.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "ellig/records.hpp"
#include "ellig/suites.hpp"
#include "ellig/text.hpp"

namespace ellig {

enum class KeyFormat : uint8_t {
  pem,          // one block: anything under `der`, or an OpenSSH secret key
  der,          // PKCS#8, plain or encrypted, ECPrivateKey, SubjectPublicKeyInfo, or an X.509 certificate
  ssh,          // a line of a .pub, authorized_keys, allowed_signers or known_hosts file
  age,          // a recipient or an identity
  secret_line,  // ellig-secret:CURVE:HEX
};

// A secret key or a public one. Neither its range nor its place on the curve has been checked: the engine does that.
struct Key {
  const Suite* suite = nullptr;
  std::optional<SecretKey> secret = {};
  std::vector<uint8_t> public_key = {};  // beside a secret, only if the file has both; they are then known to match
  Encoding encoding = Encoding::standard;
  bool has_ssh_options = false;  // such as from="..." or cert-authority, which limit what the key may do
};

// Why a record gave no key.
struct KeyFault {
  enum class Cause : uint8_t {
    damaged,
    unsupported,       // a key of a type that we lack, such as RSA
    no_key,            // something else that is known for what it is, such as a signature
    parameters,        // the EC PARAMETERS that OpenSSL puts before a key: pass over them
    revoked,           // an @revoked SSH line
    locked,            // a secret key that needs a passphrase, when there is no source of one
    wrong_passphrase,  //
  };

  Cause cause;
  std::string message;  // a whole statement, fit to follow "FILE:LINE: ". It never quotes a secret.
};

using KeyOrFault = std::variant<Key, KeyFault>;

// Called only when a key turns out to be encrypted. It may be empty, and what it throws is passed on.
using PassphraseSource = std::function<SecretText()>;

// Reading

// The format that a record claims by its markers, well formed or not. Of DER, 16 bytes are enough to tell.
std::optional<KeyFormat> recognise_key(std::string_view record);

// An age key or a secret line must stand alone in `record`, without a comment or a further column.
KeyOrFault read_key(KeyFormat format, std::string_view record, const PassphraseSource& passphrase = {},
                    std::span<const Suite> suites = all_suites());

// WireGuard's secrets are bare base64, and only their clamping sets them apart from public keys.
enum class Clamping : bool { required, optional };
std::optional<Key> read_wireguard_secret(std::string_view record, Clamping clamping = Clamping::required,
                                         std::span<const Suite> suites = all_suites());

// Whether the second key is the public half of the first, for files that hold them in separate records.
bool is_key_pair(const Key& secret, const Key& public_key);

// The size of the DER element that begins `bytes`, once enough of it is there to tell; SIZE_MAX if it is malformed.
std::optional<size_t> der_element_size(ByteView bytes);

// Whether the start of a file shows a secret key of any type, usable or not, encrypted or not.
bool holds_secret_key(ByteView contents);

// Something that we do not read, known by how a record or a file begins: "this is WHAT; ADVICE".
struct ForeignFormat {
  std::string_view what;    // "a JSON Web Key"
  std::string_view advice;  // only what would work; may be empty
  bool is_key = false;      // of a type that we lack, so that a list of recipients may pass over it
};
std::optional<ForeignFormat> recognise_foreign(std::string_view text);

// Writing

// The encoding in which the format holds the suite's public keys, if it holds them at all.
std::optional<Encoding> public_encoding(KeyFormat format, const Suite& suite);

// Writes the secret if there is one, as pem, der or secret_line; otherwise the public key, which must be in the
// format's public_encoding. Gives no final newline. A key that the format cannot hold is a std::invalid_argument.
SecretText write_key(KeyFormat format, const Key& key);

// Encrypted PKCS#8, as pem or der: AES-256-CBC under PBKDF2-HMAC-SHA-256 with a million rounds.
SecretText write_encrypted_key(KeyFormat format, const Key& key, std::string_view passphrase);

// Signatures of a scheme that `has_der`: r ‖ s, and the ECDSA-Sig-Value of RFC 3279

std::vector<uint8_t> signature_to_der(ByteView signature);

// Nothing unless `der` is exactly one such value, in strict DER, whose integers fit in `size` bytes together.
std::optional<std::vector<uint8_t>> signature_from_der(ByteView der, size_t size);

}  // namespace ellig
