// age's recipients and identities (c2sp.org/age): X25519, and from age 1.3 X-Wing.
#include "keyfile/formats.hpp"

namespace ellig::keyfile {
namespace {

constexpr Bech32Key classical{.public_prefix = "age", .secret_prefix = "AGE-SECRET-KEY-"};
constexpr Bech32Key post_quantum{.public_prefix = "age1pq", .secret_prefix = "AGE-SECRET-KEY-PQ-"};
constexpr std::string_view post_quantum_suite = "xwing";

// No digit is a 1, so a later one ends a longer prefix, such as age1yubikey. At an ordinary recipient's length it is a
// slip for an l, and two of that length are two keys.
bool has_longer_prefix(std::string_view record) {
  constexpr size_t usual_size = text::bech32_size(classical.public_prefix, sizeof(Bytes32));
  return text::starts_with_ignoring_case(record, "age1") && record.size() > usual_size + 1 &&
         text::find(record.substr(4, usual_size / 2 - 4), '1') != std::string_view::npos;
}

bool is_post_quantum(std::string_view record) {
  return text::starts_with_ignoring_case(record, post_quantum.secret_prefix) ||
         (has_longer_prefix(record) && text::starts_with_ignoring_case(record, "age1pq1"));
}

}  // namespace

bool is_age(std::string_view record) {
  return classical.claims(record) || text::starts_with_ignoring_case(record, classical.secret_prefix) ||
         text::starts_with_ignoring_case(record, "age-plugin-");
}

Key read_age(std::string_view record, const Reading& reading) {
  const bool is_hybrid = is_post_quantum(record);
  const Suite* suite = is_hybrid ? suite_named(post_quantum_suite, reading.suites) : reading.x25519();
  if (suite == nullptr) refuse_unsupported(is_hybrid ? "a post-quantum age key" : "an age key");
  if (auto key = (is_hybrid ? post_quantum : classical).read(record, *suite)) return std::move(*key);
  if (!is_hybrid && (has_longer_prefix(record) || text::starts_with_ignoring_case(record, "age-plugin-"))) {
    refuse_unsupported("the key of an age plugin");
  }
  throw Refusal(Cause::damaged, "the age key is damaged: its length or its checksum is wrong");
}

std::optional<Encoding> age_encoding(const Suite& suite) {
  return only_if(suite.key_files.is_x25519 || suite.name == post_quantum_suite, Encoding::standard);
}

SecretText write_age(const Key& key) { return (key.suite->key_files.is_x25519 ? classical : post_quantum).write(key); }

}  // namespace ellig::keyfile
