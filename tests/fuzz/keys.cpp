#include <sodium.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <string>
#include <vector>

#include "ellig/engine.hpp"
#include "ellig/keyfile.hpp"
#include "fuzz/invariants.hpp"

namespace ellig::fuzz {
namespace {

using Bytes = std::vector<uint8_t>;

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<uint8_t>(c)));
  return lower;
}

void check_hex(std::string_view data) {
  Bytes ours(data.size() / 2 + 1), theirs(ours.size());
  const bool valid = text::from_hex(data, std::span(ours).first(data.size() / 2));
  const int verdict = sodium_hex2bin(theirs.data(), theirs.size(), data.data(), data.size(), nullptr, nullptr, nullptr);
  require(valid == (verdict == 0) && (!valid || ours == theirs), "hex is read as libsodium reads it");

  std::string digits(text::hex_size(data.size()), '?'), expected(digits.size() + 1, '?');
  text::to_hex(bytes_of(data), digits);
  sodium_bin2hex(expected.data(), expected.size(), bytes_of(data).data(), data.size());
  require(expected.starts_with(digits), "hex is written as libsodium writes it");
}

std::optional<Bytes> sodium_from_base64(std::string_view data) {
  if (std::ranges::any_of(bytes_of(data), [](uint8_t byte) { return byte == 0 || byte >= 0x80; })) return std::nullopt;
  for (const int variant : {sodium_base64_VARIANT_ORIGINAL, sodium_base64_VARIANT_ORIGINAL_NO_PADDING,
                            sodium_base64_VARIANT_URLSAFE, sodium_base64_VARIANT_URLSAFE_NO_PADDING}) {
    Bytes bytes(data.size() + 1);
    size_t size = 0;
    if (sodium_base642bin(bytes.data(), bytes.size(), data.data(), data.size(), nullptr, &size, nullptr, variant) ==
        0) {
      bytes.resize(size);
      return bytes;
    }
  }
  return std::nullopt;
}

void check_base64(std::string_view data) {
  Bytes ours(data.size() * 3 / 4);
  const auto size = text::from_base64(data, ours);
  ours.resize(size.value_or(0));
  require((size ? std::optional(ours) : std::nullopt) == sodium_from_base64(data),
          "base64 is read as libsodium reads it");

  std::string digits(text::base64_size(data.size()), '?'), expected(digits.size() + 1, '?');
  text::to_base64(bytes_of(data), digits);
  sodium_bin2base64(expected.data(), expected.size(), bytes_of(data).data(), data.size(),
                    sodium_base64_VARIANT_ORIGINAL);
  require(expected.starts_with(digits), "base64 is written as libsodium writes it");
}

void check_numbers(std::string_view data) {
  Bytes32 number{};
  std::ranges::copy(bytes_of(data.substr(0, number.size())), number.begin());
  Bytes32 back{};
  require(text::from_decimal_vartime(text::to_decimal_vartime(number)) == number, "decimal round-trips");
  require(text::from_bech32("age", text_of(text::to_bech32("age", number)), back) && back == number,
          "bech32 round-trips");

  if (const auto read = text::from_decimal_vartime(data)) {
    const std::string_view significant = data.substr(std::min(data.find_first_not_of('0'), data.size() - 1));
    require(text::to_decimal_vartime(*read) == significant, "a decimal number has one spelling, but for leading zeros");
  }
  if (text::from_bech32("age", data, back)) {
    require(text_of(text::to_bech32("age", back)) == lower_case(data), "bech32 has one spelling, but for case");
  }
}

void check_scanners(std::string_view data) {
  const std::string lower = lower_case(data);
  require(text::find_ignoring_case(data, "-----END") == lower.find("-----end"), "find finds the first marker");
  require(text::starts_with_ignoring_case(data, "0x") == lower.starts_with("0x"), "only case is ignored");
  require(text::trim(text::trim(data)) == text::trim(data), "trim leaves nothing to trim");
  size_t run = 0, longest = 0;
  for (const uint8_t byte : bytes_of(data))
    longest = std::max(longest, run = std::isalnum(byte) != 0 || byte == '/' ? run + 1 : 0);
  require((longest == 0 || text::has_run(data, longest, "/")) && !text::has_run(data, longest + 1, "/"),
          "has_run finds the longest run");
  std::string_view rest = data;
  require(text::take_word(rest).find_first_of(" \t\n\v\f\r") == std::string_view::npos, "a word holds no space");
}

Engine& engine_for(const Suite& suite) {
  static std::map<const Suite*, Engine> engines;
  return engines.try_emplace(&suite, suite).first->second;
}

void check_key(std::string_view data) {
  const Classification found = classify(data);
  require(found.format == nullptr || found.foreign.empty(), "a record is in one format");
  if (found.format == nullptr) return;
  // An encrypted key may ask for a minute's work, so reading stops where its passphrase would be asked for.
  struct Asked {};
  const KeyReader reader{engine_for, Half::secret_key, []() -> SecretText { throw Asked(); }};
  Key key;
  try {
    key = reader.read(*found.format, data);
    if (key.secret) key = prepare_secret_key(key, formats::secret_line, engine_for(*key.suite));
  } catch (const Asked&) {
    return;
  } catch (const InputError&) {
    return;
  }
  require(!key.secret || found.format == &formats::pem || (found.is_secret && holds_secret_key(data)),
          "a secret that can be read is guarded");
  require(key.suite->keys[key.encoding] == key.public_key.size(), "a key has its encoding's size");
  if (!key.secret && formats::pem.encoding(*key.suite) != key.encoding) return;

  const Format& plain = key.secret ? formats::secret_line : formats::pem;
  const Key again = reader.read(plain, text_of(plain.write(key, "")));
  require(again.suite == key.suite && (key.secret ? again.secret == key.secret : again.public_key == key.public_key),
          "a key that was read can be written and read again");
}

void check_der(ByteView data) {
  const auto size = der_element_size(data);
  const auto early = der_element_size(data.first(data.size() / 2));
  require(!early || early == size, "more bytes never change the size of an element");
  const auto signature = signature_from_der(data, 64);
  require(!signature || (size == data.size() && std::ranges::equal(signature_to_der(*signature), data)),
          "a signature has one DER form");
}

}  // namespace

void check_keys(std::string_view data) {
  check_hex(data);
  check_base64(data);
  check_numbers(data);
  check_scanners(data);
  check_der(bytes_of(data));
  check_key(data);
  // Armour would keep mutations away from what is inside it.
  std::string body(text::base64_size(data.size()), '?');
  text::to_base64(bytes_of(data), body);
  check_key("-----BEGIN OPENSSH PRIVATE KEY-----\n" + body + "\n-----END OPENSSH PRIVATE KEY-----");
  const bool holds_secret = holds_secret_key(data);
  require(!is_clamped_base64(data) || holds_secret, "a WireGuard secret is guarded");
}

}  // namespace ellig::fuzz
