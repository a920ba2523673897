// Keys, and short ways to write and read them.
#pragma once

#include <map>

#include "ellig/keyfile.hpp"
#include "keyfile/der.hpp"
#include "support/records.hpp"

namespace ellig::test {

using Cause = KeyError::Cause;

inline const Format& format_named(std::string_view name) {
  return **std::ranges::find(all_formats(), name, &Format::name);
}

inline Engine& shared_engine(const Suite& suite) {
  static std::map<const Suite*, Engine> engines;
  return engines.try_emplace(&suite, suite).first->second;
}

inline Key fresh_secret(const Suite& suite, uint64_t seed = 1) {
  return {.suite = &suite, .secret = SecretKey(seeded_engine(suite, seed).keygen(1).secrets[0])};
}

inline Key public_key_of(const Key& secret, Encoding encoding = Encoding::standard) {
  const Keys key = shared_engine(*secret.suite).pubkey(one<SecretKeys>(*secret.secret), encoding);
  return {.suite = secret.suite, .public_key = copy_of(key[0]), .encoding = encoding};
}

inline std::string written(std::string_view format, const Key& key) {
  return std::string(text_of(format_named(format).write(key, "")));
}

// These two write one half of a secret key.

inline std::string secret_text(std::string_view name, const Key& secret, std::string_view passphrase = "") {
  const Format& format = format_named(name);
  return std::string(
      text_of(format.write(prepare_secret_key(secret, format, shared_engine(*secret.suite)), passphrase)));
}

inline std::string public_text(std::string_view name, const Key& secret) {
  const Format& format = format_named(name == "npub" || name == "fingerprint" ? name == "npub" ? "nsec" : "der" : name);
  Key key = prepare_secret_key(secret, format, shared_engine(*secret.suite));
  key.secret.reset();
  return written(name, key);
}

inline bool are_halves(const Key& secret, const Key& public_key) {
  return keyfile::is_key_pair(secret, public_key, {shared_engine});
}

inline PassphraseSource typed(std::string_view words) {
  return [text = SecretText(words.begin(), words.end())] { return text; };
}

inline Key key_in(std::string_view record, const PassphraseSource& passphrase = {}) {
  const Format* format = classify(record).format;
  if (format == nullptr) throw std::invalid_argument("the record is in no format");
  return KeyReader{shared_engine, Half::secret_key, passphrase}.read(*format, record);
}

inline KeyError fault_in(std::string_view record, const PassphraseSource& passphrase = {}) try {
  key_in(record, passphrase);
  throw std::invalid_argument("the record is a key");
} catch (const KeyError& error) {
  return error;
}

inline std::string from_hex(const std::string& digits) { return std::string(text_of(unhex(digits))); }
inline bool says(const KeyError& fault, std::string_view part) { return contains(fault.what(), part); }

inline std::string base64_of(ByteView bytes) {
  std::string digits(text::base64_size(bytes.size()), '?');
  text::to_base64(bytes, digits);
  return digits;
}

// The hex of an element, from its tag and contents in hex.
inline std::string element(uint8_t tag, const std::string& contents) {
  return hex_of(keyfile::der::element(static_cast<keyfile::der::Tag>(tag), {unhex(contents)}));
}

}  // namespace ellig::test
