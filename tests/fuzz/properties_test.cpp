// Seeded property tests of the parsers: the fuzzers' invariants on mutated seeds, and round trips of random values.
#include <filesystem>
#include <fstream>
#include <iterator>
#include <random>
#include <set>

#include "fuzz/invariants.hpp"
#include "records/value.hpp"
#include "support/catch.hpp"

namespace {

using namespace ellig;
using namespace ellig::cli;

class Dice {
 public:
  size_t below(size_t bound) { return engine_() % bound; }
  char any_byte() { return static_cast<char>(below(256)); }

  Key any_key(Curve curve, bool is_secret) {
    Key key{.curve = curve, .is_secret = is_secret, .bytes = {}};
    for (uint8_t& byte : key.bytes) byte = static_cast<uint8_t>(any_byte());
    key.bytes[0] &= 0xf8U;  // clamped, so that reading changes nothing
    key.bytes[31] = (key.bytes[31] & 0x3fU) | 0x40U;
    return key;
  }

  std::string mutated(std::string text) {
    constexpr std::string_view telling = "\n\r\t #:-=\"\\,0xA/_";
    for (size_t edits = 1 + below(3); edits > 0 && !text.empty(); --edits) {
      const size_t at = below(text.size());
      switch (below(5)) {
        case 0: text[at] = any_byte(); break;
        case 1: text.insert(at, 1, telling[below(telling.size())]); break;
        case 2: text.erase(at, 1 + below(8)); break;
        case 3: text.insert(at, text.substr(below(text.size()), below(80))); break;
        default: text.resize(at);
      }
    }
    return text;
  }

 private:
  std::mt19937_64 engine_{1174};
};

void check_mutants_of(const std::string& seeds, void (*check)(std::string_view), int mutants) {
  const std::filesystem::directory_iterator folder(ELLIG_SOURCE_DIR "/tests/fuzz/seeds/" + seeds);
  const std::set<std::filesystem::path> paths(begin(folder), end(folder));
  REQUIRE(paths.size() > 5);
  Dice dice;
  for (const auto& path : paths) {
    std::ifstream file(path, std::ios::binary);
    const std::string seed(std::istreambuf_iterator<char>(file), {});
    for (int i = 0; i < mutants; ++i) {
      const std::string data = i == 0 ? seed : dice.mutated(seed);
      CAPTURE(path, printable(data));
      REQUIRE_NOTHROW(check(data));
    }
  }
}

std::string hex_of(ByteView bytes) {
  std::string digits(text::hex_size(bytes.size()), '?');
  text::to_hex(bytes, digits);
  return digits;
}

std::string base64_of(ByteView bytes) {
  std::string digits(text::base64_size(bytes.size()), '?');
  text::to_base64(bytes, digits);
  return digits;
}

std::string written(KeyFormat format, const Key& key) { return std::string(text_of(write_key(format, key))); }

}  // namespace

TEST_CASE("the codecs and key formats keep their invariants on damaged input") {
  check_mutants_of("keys", fuzz::check_keys, 400);
}

TEST_CASE("the reader keeps its invariants on damaged input") { check_mutants_of("records", fuzz::check_records, 150); }

TEST_CASE("hex and base64 judge every byte as libsodium does, in every lane") {
  for (size_t at = 0; at < 20; ++at) {
    for (int byte = 0; byte < 256; ++byte) {
      std::string digits(20, 'A');
      digits[at] = static_cast<char>(byte);
      CAPTURE(at, byte);
      REQUIRE_NOTHROW(fuzz::check_keys(digits));
    }
  }
}

TEST_CASE("every key is recognised and read back from each format that can hold it") {
  Dice dice;
  for (int i = 0; i < 400; ++i) {
    const Key key = dice.any_key(all_curves.at(dice.below(4)), dice.below(2) == 0);
    std::vector formats{KeyFormat::pem, KeyFormat::der};
    if (key.is_secret) formats.push_back(KeyFormat::secret_line);
    if (!key.is_secret && is_25519(key.curve)) {
      formats.push_back(key.curve == Curve::ed25519 ? KeyFormat::ssh : KeyFormat::age);
    }
    for (const KeyFormat format : formats) {
      const std::string record = written(format, key);
      REQUIRE(recognise_key(record) == format);
      const Value value = parse_value(record, {key.is_secret ? Kind::secret_key : Kind::public_key}, {});
      REQUIRE(value.curve == key.curve);
      REQUIRE(hex_of(value.bytes()) == hex_of(key.bytes));
      REQUIRE_THROWS_AS(parse_value(record, {key.is_secret ? Kind::public_key : Kind::secret_key}, {}), InputError);
    }
  }
}

TEST_CASE("base64 that begins like another format is still base64") {
  const std::string start = GENERATE("age1", "AGE1", "ssh-", "0x", "-----END", "sk-ssh-");
  const std::string digits = start + std::string(42 - start.size(), 'Z') + "A";
  const Value value = parse_value(digits, {Kind::hidden_key, 0}, {});
  REQUIRE(value.size == 32);
  REQUIRE_FALSE(value.curve);
}

TEST_CASE("one wrong character in an age key is always noticed") {
  Dice dice;
  const std::string recipient = written(KeyFormat::age, dice.any_key(Curve::curve25519, false));
  for (size_t at = 0; at < recipient.size(); ++at) {
    for (int byte = 0; byte < 256; ++byte) {
      std::string damaged = recipient;
      damaged[at] = static_cast<char>(byte);
      Bytes32 key;
      REQUIRE(text::from_bech32("age", damaged, key) == (std::tolower(byte) == recipient[at]));
    }
  }
}

TEST_CASE("decimal numbers stop at 2^256") {
  const std::string largest = "115792089237316195423570985008687907853269984665640564039457584007913129639935";
  REQUIRE(hex_of(text::from_decimal_vartime(largest).value()) == std::string(64, 'f'));
  REQUIRE_FALSE(text::from_decimal_vartime(largest.substr(0, largest.size() - 1) + "6"));
}

TEST_CASE("no error quotes any part of a damaged secret") {
  Dice dice;
  for (int i = 0; i < 1500; ++i) {
    const Key key = dice.any_key(Curve::curve25519, true);
    const std::array spellings{written(KeyFormat::pem, key), written(KeyFormat::secret_line, key), base64_of(key.bytes),
                               hex_of(key.bytes)};
    const std::string record = dice.mutated(spellings.at(dice.below(spellings.size())));
    try {
      parse_value(record, {dice.below(2) == 0 ? Kind::secret_key : Kind::public_key}, {});
    } catch (const InputError& error) {
      const std::string_view message = error.what();
      const std::string secret =
          hex_of(key.bytes) + base64_of(key.bytes) + base64_of(bytes_of(written(KeyFormat::der, key)));
      bool quoted = false;
      for (size_t at = 0; at + 8 <= secret.size(); ++at) {
        quoted |= message.find(secret.substr(at, 8)) != std::string::npos;
      }
      CAPTURE(message);
      REQUIRE_FALSE(quoted);
    }
  }
}
