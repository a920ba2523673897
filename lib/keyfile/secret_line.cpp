// ellig-secret:CURVE:HEX
#include <algorithm>

#include "keyfile/formats.hpp"

namespace ellig::keyfile {

constexpr std::string_view marker = "ellig-secret:";

bool is_secret_line(std::string_view record) { return text::starts_with(record, marker); }

Key read_secret_line(std::string_view record) {
  const std::string_view rest = is_secret_line(record) ? record.substr(marker.size()) : "";
  const size_t colon = text::find(rest, ":");
  if (colon == std::string_view::npos) throw InputError("a secret key on one line must read ellig-secret:CURVE:HEX");
  const auto curve = curve_named(rest.substr(0, colon));
  if (!curve) throw InputError("the secret key names no curve that ellig knows");
  Key key{.curve = *curve, .is_secret = true, .bytes = {}};
  if (!text::from_hex(rest.substr(colon + 1), key.bytes)) {
    throw InputError("the secret key is damaged: 64 hex digits must follow its curve");
  }
  return key;
}

SecretText write_secret_line(const Key& key) {
  constexpr size_t digits = text::hex_size(sizeof(Bytes32));
  const std::string_view curve = name(key.curve);
  SecretText line(marker.size() + curve.size() + 1 + digits, ':');
  std::ranges::copy(curve, std::ranges::copy(marker, line.begin()).out);
  text::to_hex(key.bytes, std::span(line).last(digits));
  return line;
}

}  // namespace ellig::keyfile
