// ellig-secret:CURVE:HEX
#include "keyfile/formats.hpp"

namespace ellig::keyfile {

constexpr std::string_view marker = "ellig-secret:";

Key read_secret_line(std::string_view record, const Reading& reading) {
  const std::string_view rest = is_secret_line(record) ? record.substr(marker.size()) : "";
  const size_t colon = text::find(rest, ':');
  if (colon == std::string_view::npos) {
    throw Refusal(Cause::damaged, "a secret key on one line must read ellig-secret:CURVE:HEX");
  }
  const Suite* suite = suite_named(rest.substr(0, colon), reading.suites);
  if (suite == nullptr) throw Refusal(Cause::damaged, "the secret key names no curve that ellig knows");
  SecretKey secret(suite->secret_size);
  if (!text::from_hex(rest.substr(colon + 1), secret)) {
    throw Refusal(Cause::damaged, "the secret key is damaged: " + std::to_string(text::hex_size(secret.size())) +
                                      " hex digits must follow its curve");
  }
  return {.suite = suite, .secret = secret};
}

SecretText write_secret_line(const Key& key) {
  const size_t digits = text::hex_size(key.secret->size());
  const std::string_view curve = key.suite->name;
  SecretText line(marker.size() + curve.size() + 1 + digits, ':');
  std::ranges::copy(curve, std::ranges::copy(marker, line.begin()).out);
  text::to_hex(*key.secret, std::span(line).last(digits));
  return line;
}

}  // namespace ellig::keyfile

bool ellig::is_secret_line(std::string_view record) { return text::starts_with_ignoring_case(record, keyfile::marker); }
