#include <sodium.h>

#include <algorithm>
#include <cctype>
#include <string>
#include <vector>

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
  require(text::from_bech32("age", text::to_bech32_vartime("age", number), back) && back == number,
          "bech32 round-trips");

  if (const auto read = text::from_decimal_vartime(data)) {
    const std::string_view significant = data.substr(std::min(data.find_first_not_of('0'), data.size() - 1));
    require(text::to_decimal_vartime(*read) == significant, "a decimal number has one spelling, but for leading zeros");
  }
  if (text::from_bech32("age", data, back)) {
    require(text::to_bech32_vartime("age", back) == lower_case(data), "bech32 has one spelling, but for case");
  }
}

void check_scanners(std::string_view data) {
  const std::string lower = lower_case(data);
  require(text::find(data, "-----END") == lower.find("-----end"), "find finds the first marker");
  require(text::starts_with(data, "0x") == lower.starts_with("0x"), "starts_with ignores only case");
  require(text::trim(text::trim(data)) == text::trim(data), "trim leaves nothing to trim");
  std::string_view rest = data;
  require(text::take_word(rest).find_first_of(" \t\n\v\f\r") == std::string_view::npos, "a word holds no space");
}

void check_key(KeyFormat format, std::string_view data) {
  // An encrypted key may ask for any amount of work, so none is unlocked.
  const PassphraseSource locked = []() -> SecretText { throw InputError("locked"); };
  Key key;
  try {
    key = read_key(format, data, locked);
  } catch (const InputError&) {
    return;
  }
  const SecretText pem = write_key(KeyFormat::pem, key);
  const Key again = read_key(KeyFormat::pem, text_of(pem), locked);
  require(again.curve == key.curve && again.is_secret == key.is_secret && again.bytes == key.bytes,
          "a key that was read can be written and read again");
}

}  // namespace

void check_keys(std::string_view data) {
  check_hex(data);
  check_base64(data);
  check_numbers(data);
  check_scanners(data);
  for (const KeyFormat format :
       {KeyFormat::pem, KeyFormat::der, KeyFormat::ssh, KeyFormat::age, KeyFormat::secret_line}) {
    check_key(format, data);
  }
  // Armour would keep mutations away from what is inside it.
  std::string body(text::base64_size(data.size()), '?');
  text::to_base64(bytes_of(data), body);
  check_key(KeyFormat::pem, "-----BEGIN OPENSSH PRIVATE KEY-----\n" + body + "\n-----END OPENSSH PRIVATE KEY-----");
  require(!read_wireguard_secret(data) || !recognise_key(data), "no WireGuard secret is taken for another format");
}

}  // namespace ellig::fuzz
