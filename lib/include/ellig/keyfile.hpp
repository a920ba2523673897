// Keys in the formats that say what they hold. No unencrypted secret decides a branch or an address.
// Reading and writing only move bytes; whatever takes arithmetic also takes an Engine.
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

class Engine;

enum class KeyFormat : uint8_t {
  pem,          // one block: anything under `der`, or an OpenSSH secret key
  der,          // PKCS#8, plain or encrypted, ECPrivateKey, SubjectPublicKeyInfo, or an X.509 certificate
  der_text,     // the same in base64 or hex, on one line; it is only read
  ssh,          // a line of a .pub, authorized_keys, allowed_signers or known_hosts file; a secret is OpenSSH's block
  age,          // a recipient or an identity
  nostr,        // npub1… or nsec1…
  wireguard,    // bare base64, which has no marker: see read_wireguard_secret
  secret_line,  // ellig-secret:CURVE:HEX
  fingerprint,  // SHA256:…, of SSH's encoding if the key has one, or else of its DER; it is only written
};

// What an SSH line says of its key's use. Times are in seconds since 1970, and both ends are included.
struct SshOptions {
  bool is_authority = false;                 // the key signs certificates, and stands for nobody itself
  std::optional<int64_t> valid_after = {};   //
  std::optional<int64_t> valid_before = {};  // or expiry-time
  bool has_unreadable_date = false;
  std::vector<std::string_view> others = {};  // the names of the rest, from our own list, so a message may quote them

  // Why the key's signatures do not count at that time, as a whole statement. It ignores the `others`.
  [[nodiscard]] std::optional<std::string> objection(int64_t now) const;

  bool operator==(const SshOptions&) const = default;
};

// A secret key or a public one, as its file states it. Nothing has been checked but its sizes.
struct Key {
  const Suite* suite = nullptr;
  std::optional<SecretKey> secret = {};
  std::vector<uint8_t> public_key = {};  // beside a secret, only if the file has both: see check_halves
  Encoding encoding = Encoding::standard;
  SecretBytes expansion = {};  // FIPS 203's decapsulation key, if the file has that beside the seed
  bool was_encrypted = false;
  std::string comment = {};  // of an OpenSSH secret key
  SshOptions ssh_options = {};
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
  std::string message;  // a whole statement, fit to follow "FILE:LINE: ". It never quotes the record.

  // The key that the line revokes, by itself or by a certificate, unless it is of a type that we lack.
  std::optional<Key> revoked_key = {};
};

using KeyOrFault = std::variant<Key, KeyFault>;

// Called only when a key turns out to be encrypted. It may be empty, and what it throws is passed on.
using PassphraseSource = std::function<SecretText()>;

// Reading

// The format that a record claims by its markers, well formed or not. Of binary DER, 16 bytes are enough to tell.
// DER as text has no marker, so it must be whole.
std::optional<KeyFormat> recognise_key(std::string_view record);

// Whether the format's keys are one word. Such a key must be given to read_key without a comment or a further column.
bool is_one_word(KeyFormat format);

KeyOrFault read_key(KeyFormat format, std::string_view record, const PassphraseSource& passphrase = {},
                    std::span<const Suite> suites = all_suites());

// WireGuard's secrets are bare base64, and only their clamping sets them apart from public keys.
enum class Clamping : bool { required, optional };
std::optional<Key> read_wireguard_secret(std::string_view record, Clamping clamping = Clamping::required,
                                         std::span<const Suite> suites = all_suites());

// The size of the DER element that begins `bytes`, once enough of it is there to tell; SIZE_MAX if it is malformed.
std::optional<size_t> der_element_size(ByteView bytes);

// Whether it begins as ellig-secret:CURVE:HEX does.
bool is_secret_line(std::string_view record);

// Whether the start of a file, or an argument, shows a secret key of any type, usable or not, encrypted or not.
bool holds_secret_key(ByteView contents);

// Something that we do not read, known by how a record or a file begins: "this is WHAT; ADVICE".
struct ForeignFormat {
  std::string_view what;    // "a JSON Web Key"
  std::string_view advice;  // only what would work; may be empty
  bool is_key = false;      // of a type that we lack, so that a list of recipients may pass over it
};
std::optional<ForeignFormat> recognise_foreign(std::string_view text);

// Checking. The engine must be that of the first key's suite.

// A fault if the file states a public key or an expansion that is not its secret's. A secret out of range passes,
// since whatever uses it names that fault.
std::optional<KeyFault> check_halves(const Key& key, Engine& engine);

// Whether the second key is the public half of the first, for files that hold them in separate records.
bool is_key_pair(const Key& secret, const Key& public_key, Engine& engine);

// Writing

enum class Half : bool { public_key, secret_key };

// As the command line has it: "pem", "npub", "nsec", "wg", "line". Empty if that half is never written so.
std::string_view format_name(KeyFormat format, Half half);

// The encoding in which the format holds the suite's own public keys, if it holds them at all.
std::optional<Encoding> public_encoding(KeyFormat format, const Suite& suite);

// Those to which convert_key takes this half of the key. None needs a sign that the key lacks.
std::vector<KeyFormat> formats_that_fit(const Key& key, Half half);

// One half of the key, as write_key wants it for the format: on the exchange suite if only that one fits, and in the
// format's encoding. A format that does not fit is an InputError that names those that do; so is an invalid key.
Key convert_key(const Key& key, KeyFormat format, Half half, Engine& engine);

// Writes the secret if there is one, and otherwise the public key. Gives no final newline. SSH and RFC 5915 want a
// secret's public key beside it; a key that the format cannot hold as it stands is a std::invalid_argument.
SecretText write_key(KeyFormat format, const Key& key);

// pem and der: encrypted PKCS#8, with AES-256-CBC under PBKDF2-HMAC-SHA-256. ssh: AES-256-CTR under bcrypt.
bool can_encrypt(KeyFormat format);
SecretText write_encrypted_key(KeyFormat format, const Key& key, std::string_view passphrase);

// Signatures of a scheme that `has_der`: r ‖ s, and the ECDSA-Sig-Value of RFC 3279

std::vector<uint8_t> signature_to_der(ByteView signature);

// Nothing unless `der` is exactly one such value, in strict DER, whose integers fit in `size` bytes together.
std::optional<std::vector<uint8_t>> signature_from_der(ByteView der, size_t size);

}  // namespace ellig
