// Keys, and short ways to write and read them.
#pragma once

#include "ellig/keyfile.hpp"
#include "keyfile/der.hpp"
#include "support/records.hpp"

namespace ellig::test {

using Cause = KeyFault::Cause;

inline Key fresh_secret(const Suite& suite, uint64_t seed = 1) {
  return {.suite = &suite, .secret = SecretKey(seeded_engine(suite, seed).keygen(1).secrets[0])};
}

inline Key public_key_of(const Key& secret, Encoding encoding = Encoding::standard) {
  const Keys key = Engine(*secret.suite).pubkey(one<SecretKeys>(*secret.secret), encoding);
  return {.suite = secret.suite, .public_key = copy_of(key[0]), .encoding = encoding};
}

inline std::string written(KeyFormat format, const Key& key) { return std::string(text_of(write_key(format, key))); }

inline std::string converted(const Key& key, KeyFormat format, Half half, std::string_view passphrase = "") {
  Engine engine(*key.suite);
  const Key ready = convert_key(key, format, half, engine);
  return std::string(
      text_of(passphrase.empty() ? write_key(format, ready) : write_encrypted_key(format, ready, passphrase)));
}

inline bool are_halves(const Key& secret, const Key& public_key) {
  Engine engine(*secret.suite);
  return is_key_pair(secret, public_key, engine);
}

inline PassphraseSource typed(std::string_view words) {
  return [text = SecretText(words.begin(), words.end())] { return text; };
}

// With its halves checked.
inline KeyOrFault read(std::string_view record, const PassphraseSource& passphrase = {}) {
  KeyOrFault result = read_key(recognise_key(record).value(), record, passphrase);
  if (const Key* key = std::get_if<Key>(&result)) {
    Engine engine(*key->suite);
    if (auto fault = check_halves(*key, engine)) return std::move(*fault);
  }
  return result;
}

inline Key key_in(std::string_view record) { return std::get<Key>(read(record)); }
inline KeyFault fault_in(std::string_view record) { return std::get<KeyFault>(read(record)); }
inline std::string from_hex(const std::string& digits) { return std::string(text_of(unhex(digits))); }
inline bool says(const KeyFault& fault, std::string_view part) { return fault.message.find(part) != std::string::npos; }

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
