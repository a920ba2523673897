// What the formats in Bech32 share: a prefix for each half of a key, a "1", and then the key's bytes.
#pragma once

#include "keyfile/formats.hpp"

namespace ellig::keyfile {

struct Bech32Key {
  std::string_view suite_name, public_prefix, secret_prefix;  // the prefixes are in the case in which we write them
  Encoding encoding = Encoding::standard;

  // A host or a file may be called age1 too, so the digits must follow.
  static bool has_prefix(std::string_view record, std::string_view prefix) {
    constexpr size_t digits = 32;
    return text::starts_with_ignoring_case(record, prefix) &&
           text::starts_with_ignoring_case(record.substr(prefix.size()), "1") &&
           text::has_run(record.substr(prefix.size(), digits), digits, "");
  }

  [[nodiscard]] std::optional<Half> recognise(std::string_view record) const {
    return has_prefix(record, secret_prefix) ? Half::secret_key
                                             : only_if(has_prefix(record, public_prefix), Half::public_key);
  }

  [[nodiscard]] Key read(std::string_view word, const KeyReader& reader, const char* complaint) const {
    const Suite* suite = suite_named(suite_name, reader.suites);
    if (suite == nullptr) refuse_unsupported("a key on " + std::string(suite_name));
    SecretKey secret(suite->secret_size);
    if (text::from_bech32(secret_prefix, word, secret)) return {.suite = suite, .secret = secret};
    Key key{.suite = suite, .public_key = std::vector<uint8_t>(suite->keys[encoding].value()), .encoding = encoding};
    if (!text::from_bech32(public_prefix, word, key.public_key)) throw KeyError(complaint);
    return key;
  }

  [[nodiscard]] SecretText write(const Key& key) const {
    return key.secret ? text::to_bech32(secret_prefix, *key.secret) : text::to_bech32(public_prefix, key.public_key);
  }
};

}  // namespace ellig::keyfile
