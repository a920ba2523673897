// The formats of keys and other values: which one a record is in, and how to read and write a key in it.
// No unencrypted secret decides a branch or an address, and no message quotes a record.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ellig/errors.hpp"
#include "ellig/records.hpp"
#include "ellig/suites.hpp"
#include "ellig/text.hpp"

namespace ellig {

class Engine;

// What an SSH line says about the use of its key. Times are in seconds since 1970, and both ends are included.
struct SshOptions {
  bool is_revoked = false;
  bool is_authority = false;  // the key signs certificates, and stands for nobody itself
  std::optional<int64_t> valid_after = {};
  std::optional<int64_t> valid_before = {};
  std::vector<std::string> others = {};  // the names of the other options, all known ones, so a message may quote them

  bool operator==(const SshOptions&) const = default;
};

// A secret key or a public one, with whatever else its file states.
struct Key {
  const Suite* suite = nullptr;
  std::optional<SecretKey> secret = {};
  std::vector<uint8_t> public_key = {};  // a secret key has this only if its file does
  Encoding encoding = Encoding::standard;
  SecretBytes expansion = {};  // FIPS 203's decapsulation key, if the file has that beside the seed
  std::string comment = {};    // of an OpenSSH secret key
  SshOptions ssh_options = {};
  std::string_view companion = {};  // what else a secret key's record held, such as "its certificate"
};

// Why a record gave no key. The message is a whole statement, fit to follow "FILE:LINE: ".
class KeyError : public InputError {
 public:
  enum class Cause : uint8_t {
    malformed,
    unusable,  // a sound key of a type that we lack, or a revoked one, which a list of keys may skip
    locked,    // an encrypted key, when there is no source of passphrases
  };

  explicit KeyError(const std::string& message, Cause why = Cause::malformed) : InputError(message), cause(why) {}

  Cause cause;
};

enum class Half : bool { public_key, secret_key };

using PassphraseSource = std::function<SecretText()>;

struct KeyReader;

// A row of the table of formats. A null function is something that the format cannot do.
struct Format {
  enum class Holds : uint8_t { any_value, points, keys, public_keys, secret_keys };

  std::string_view name;  // as --from and --to spell it
  Holds holds;
  bool is_binary = false;
  bool can_encrypt = false;

  // Which half of a key the record holds, if it begins with the format's marker. The rest of it may be damaged.
  std::optional<Half> (*recognise)(std::string_view record) = nullptr;
  Key (*read)(std::string_view record, const KeyReader& reader) = nullptr;

  // The encoding of the suite's public keys in this format, or nothing if the format cannot hold its keys.
  std::optional<Encoding> (*encoding)(const Suite& suite) = nullptr;

  // Writes the secret key if there is one, and otherwise the public key, without a final newline. The public key must
  // be in the format's encoding, and must accompany a secret. An empty passphrase leaves the key unencrypted.
  SecretText (*write)(const Key& key, std::string_view passphrase) = nullptr;

  [[nodiscard]] bool can_read() const { return read != nullptr || write == nullptr; }  // the program reads bare values

  // Whether the format can hold values of this kind: on some curve, and on this one.
  [[nodiscard]] bool suits(Kind kind) const;
  [[nodiscard]] bool suits(Kind kind, const Suite& suite) const;
};

std::span<const Format* const> all_formats();

// The rows that other code must name.
namespace formats {
extern const Format hex, base64, raw, xy, pem, der, ssh, wireguard, secret_line;
}

// "a, b or c": the formats for which this holds; or those that suit such values on this curve, perhaps once converted.
std::string formats_where(const std::function<bool(const Format&)>& holds);
std::string formats_that_suit(Kind kind, const Suite& suite);

// What a record is, going by its marker alone. Bare hex and base64 have none.
struct Classification {
  const Format* format = nullptr;  // if ellig reads it
  std::string_view foreign = {};   // otherwise perhaps a description and a remedy, to follow "this is"
  bool is_secret = false;
  bool is_key = false;
};
Classification classify(std::string_view record);

// Whether a file or an argument holds a secret key anywhere in it, even one that is encrypted, damaged or foreign.
bool holds_secret_key(std::string_view contents);

// Whether the word is 32 bytes of base64 that are clamped, as a WireGuard secret key is. So is one public key in 16.
bool is_clamped_base64(std::string_view word);
bool is_clamped(ByteView bytes);

struct KeyReader {
  std::function<Engine&(const Suite&)> engine_for;
  Half wanted = Half::secret_key;    // of a record that has a secret key and its certificate
  PassphraseSource passphrase = {};  // called only for an encrypted key
  std::span<const Suite> suites = all_suites();

  // Throws a KeyError if the record is damaged, or if its secret key does not match a public key that it also states.
  [[nodiscard]] Key read(const Format& format, std::string_view record) const;
};

// A secret key, ready to be written in the format: converted to the exchange suite if only that one fits, and with its
// public key. A format that does not fit, or a secret that is out of range, is an InputError.
Key prepare_secret_key(const Key& key, const Format& format, Engine& engine);

// What it takes to split a stream of keys into records

inline constexpr std::string_view pem_begin = "-----BEGIN ";
inline bool begins_pem(std::string_view text) { return text::starts_with_ignoring_case(text, pem_begin); }

// The size of the PEM block that begins the text. It ends with its last dash, or where the next block begins.
std::optional<size_t> pem_block_size(std::string_view text);

enum class PemLabel : uint8_t { secret_key, public_key, certificate, parameters, other };
PemLabel pem_label(std::string_view block);

// Whether these are the first bytes of a key or a certificate in binary DER. Sixteen are enough to tell.
bool begins_der(std::string_view bytes);

// The size of the DER element that begins `bytes`, once enough of it is there to tell; SIZE_MAX if it is malformed.
std::optional<size_t> der_element_size(ByteView bytes);

// ECDSA signatures: r ‖ s, and the ECDSA-Sig-Value of RFC 3279

std::vector<uint8_t> signature_to_der(ByteView signature);

// Nothing unless `der` is exactly one such value, in strict DER, whose integers fit in `size` bytes together.
std::optional<std::vector<uint8_t>> signature_from_der(ByteView der, size_t size);

}  // namespace ellig
