// The table of formats, and what is the same for all of them.
#include "ellig/keyfile.hpp"

#include "keyfile/formats.hpp"

namespace ellig {
namespace {

using namespace keyfile;

// A null function is something that the format cannot do.
struct Format {
  KeyFormat format;
  std::string_view public_name, secret_name;  // empty unless it writes that half
  bool is_one_word = false;
  bool (*claims)(std::string_view record) = nullptr;
  Key (*read)(std::string_view record, const Reading& reading) = nullptr;
  std::optional<Encoding> (*encoding)(const Suite& suite) = nullptr;  // of public keys; nothing if it lacks the suite
  SecretText (*write)(const Key& key) = nullptr;
  SecretText (*encrypt)(const Key& key, std::string_view passphrase) = nullptr;
};

// The first that claims a record gets it.
constexpr std::array formats{
    Format{KeyFormat::secret_line, "", "line", true, is_secret_line, read_secret_line, nullptr, write_secret_line},
    Format{KeyFormat::der, "der", "der", false, is_der_record, read_der_record, der_encoding, write_der_record,
           encrypt_der_record},
    Format{KeyFormat::pem, "pem", "pem", false, is_pem, read_pem, der_encoding, write_pem, encrypt_pem},
    Format{KeyFormat::age, "age", "age", true, is_age, read_age, age_encoding, write_age},
    Format{KeyFormat::nostr, "npub", "nsec", true, is_nostr, read_nostr, nostr_encoding, write_nostr},
    Format{KeyFormat::der_text, "", "", true, is_der_text, read_der_text},
    Format{KeyFormat::ssh, "ssh", "ssh", false, is_ssh_line, read_ssh_line, ssh_encoding, write_ssh, encrypt_ssh},
    Format{KeyFormat::wireguard, "wg", "wg", true, nullptr, read_wireguard, wireguard_encoding, write_wireguard},
    Format{KeyFormat::fingerprint, "fingerprint", "", true, nullptr, nullptr, fingerprint_encoding, write_fingerprint},
};

const Format& entry(KeyFormat format) { return *std::ranges::find(formats, format, &Format::format); }

void require_writable(KeyFormat format, const Key& key) {
  const bool fits = key.secret
                        ? holds(format, Half::secret_key, *key.suite) && key.secret->size() == key.suite->secret_size
                        : holds(format, Half::public_key, *key.suite) && has_public_key(key, format);
  if (!fits) throw std::invalid_argument("the format cannot hold this key");
}

}  // namespace

bool keyfile::holds(KeyFormat format, Half half, const Suite& suite) {
  return !format_name(format, half).empty() && (entry(format).encoding == nullptr || public_encoding(format, suite));
}

bool keyfile::has_public_key(const Key& key, KeyFormat format) {
  return public_encoding(format, *key.suite) == key.encoding && key.suite->keys[key.encoding] == key.public_key.size();
}

std::optional<KeyFormat> recognise_key(std::string_view record) {
  for (const Format& format : formats) {
    if (format.claims != nullptr && format.claims(record)) return format.format;
  }
  return std::nullopt;
}

bool is_one_word(KeyFormat format) { return entry(format).is_one_word; }

KeyOrFault read_key(KeyFormat format, std::string_view record, const PassphraseSource& passphrase,
                    std::span<const Suite> suites) {
  if (entry(format).read == nullptr) throw std::invalid_argument("the format holds no key");
  try {
    return entry(format).read(record, {passphrase, suites});
  } catch (const Revocation& revocation) {
    return KeyFault{Cause::revoked, revocation.what(), revocation.key};
  } catch (const Refusal& refusal) {
    return KeyFault{refusal.cause, refusal.what()};
  }
}

std::string_view format_name(KeyFormat format, Half half) {
  return half == Half::secret_key ? entry(format).secret_name : entry(format).public_name;
}

std::optional<Encoding> public_encoding(KeyFormat format, const Suite& suite) {
  return entry(format).encoding != nullptr ? entry(format).encoding(suite) : std::nullopt;
}

SecretText write_key(KeyFormat format, const Key& key) {
  require_writable(format, key);
  return entry(format).write(key);
}

bool can_encrypt(KeyFormat format) { return entry(format).encrypt != nullptr; }

SecretText write_encrypted_key(KeyFormat format, const Key& key, std::string_view passphrase) {
  if (!key.secret || !can_encrypt(format)) throw std::invalid_argument("the format cannot encrypt this key");
  if (passphrase.empty()) throw InputError("the passphrase is empty");
  require_writable(format, key);
  return entry(format).encrypt(key, passphrase);
}

}  // namespace ellig
