// age's recipients and identities (c2sp.org/age): X25519, and from age 1.3 X-Wing.
#include "keyfile/bech32_key.hpp"

namespace ellig::formats {
namespace {

using namespace keyfile;

constexpr Bech32Key classical{"curve25519", "age", "AGE-SECRET-KEY-"};
constexpr Bech32Key post_quantum{"xwing", "age1pq", "AGE-SECRET-KEY-PQ-"};

std::optional<Half> recognise_age(std::string_view record) {
  const std::optional<Half> half = classical.recognise(record);
  return half ? half : post_quantum.recognise(record);
}

Key read_age(std::string_view record, const KeyReader& reader) {
  constexpr const char* damaged = "the age key is damaged: its length or its checksum is wrong";
  const std::string_view word = text::first_column(record);
  if (post_quantum.recognise(word)) return post_quantum.read(word, reader, damaged);
  // No Bech32 digit is a 1, so a second 1 ends a longer prefix, such as age1yubikey. In a recipient of about the usual
  // length it is only a typing error.
  const bool is_long = word.size() > text::bech32_size(classical.public_prefix, sizeof(Bytes32)) + 1;
  if (classical.recognise(word) == Half::public_key && is_long && text::has_any_of(word.substr(4, 27), "1"))
    refuse_unsupported("the key of an age plugin");
  return classical.read(word, reader, damaged);
}

std::optional<Encoding> age_encoding(const Suite& suite) {
  return only_if(suite.name == classical.suite_name || suite.name == post_quantum.suite_name, Encoding::standard);
}

SecretText write_age(const Key& key, std::string_view /*passphrase*/) {
  return (key.suite->name == classical.suite_name ? classical : post_quantum).write(key);
}

}  // namespace

extern constexpr Format age{.name = "age",
                            .holds = Format::Holds::keys,
                            .recognise = recognise_age,
                            .read = read_age,
                            .encoding = age_encoding,
                            .write = write_age};

}  // namespace ellig::formats
