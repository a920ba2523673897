// ellig-secret:CURVE:HEX
#include "keyfile/formats.hpp"

namespace ellig::formats {
namespace {

constexpr std::string_view marker = "ellig-secret:";

std::optional<Half> recognise_line(std::string_view record) {
  return keyfile::only_if(text::starts_with_ignoring_case(record, marker), Half::secret_key);
}

Key read_line(std::string_view record, const KeyReader& reader) {
  const std::string_view rest = text::first_column(record.substr(marker.size()));
  const size_t colon = text::find(rest, ':');
  const Suite* suite = colon < rest.size() ? suite_named(rest.substr(0, colon), reader.suites) : nullptr;
  if (suite == nullptr) throw KeyError("the secret key names no curve that ellig knows, as in ellig-secret:CURVE:HEX");
  SecretKey secret(suite->secret_size);
  if (text::from_hex(rest.substr(colon + 1), secret)) return {.suite = suite, .secret = secret};
  throw KeyError("the secret key is damaged: " + std::to_string(text::hex_size(secret.size())) +
                 " hex digits must follow its curve");
}

SecretText write_line(const Key& key, std::string_view /*passphrase*/) {
  const size_t digits = text::hex_size(key.secret->size());
  const std::string_view curve = key.suite->name;
  SecretText line(marker.size() + curve.size() + 1 + digits, ':');
  std::ranges::copy(curve, std::ranges::copy(marker, line.begin()).out);
  text::to_hex(*key.secret, std::span(line).last(digits));
  return line;
}

}  // namespace

constexpr Format secret_line{.name = "line",
                             .holds = Format::Holds::secret_keys,
                             .recognise = recognise_line,
                             .read = read_line,
                             .write = write_line};

}  // namespace ellig::formats
