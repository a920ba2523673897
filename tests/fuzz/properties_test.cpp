// Seeded property tests of the parsers: the fuzzers' invariants on mutated seeds, and round trips of random values.
#include <filesystem>
#include <fstream>
#include <iterator>
#include <random>
#include <set>

#include "diagnostics.hpp"
#include "fuzz/invariants.hpp"
#include "parse/value.hpp"
#include "support/catch.hpp"

namespace {

using namespace ellig;
using namespace ellig::cli;

class Dice {
 public:
  size_t below(size_t bound) { return engine_() % bound; }
  char any_byte() { return static_cast<char>(below(256)); }

  // Clamped, so that its base64 is a WireGuard secret.
  Key any_secret() {
    SecretKey secret(32);
    for (uint8_t& byte : secret) byte = static_cast<uint8_t>(any_byte());
    secret[0] &= 0xf8U;
    secret[31] = (secret[31] & 0x3fU) | 0x40U;
    return {.suite = suite_named("curve25519"), .secret = secret};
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

std::string written(const Format& format, const Key& key) { return std::string(text_of(format.write(key, ""))); }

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

TEST_CASE("base64 that begins like another format is still base64") {
  const std::string start = GENERATE("age1", "AGE1", "ssh-", "0x", "-----END", "sk-ssh-", "RW", "nsec1", "MC4CAQAw");
  const std::string digits = start + std::string(42 - start.size(), 'Z') + "A";
  const Value value = Parser{{Kind::hidden_key}, {all_suites().data()}}.parse({digits});
  REQUIRE(value.bytes.size() == 32);
  REQUIRE(value.stated.suite == nullptr);
}

TEST_CASE("a hidden key in hex that begins like a key in DER is still a hidden key") {
  const std::string start = GENERATE("303e020100", "303e020100300506032b6570", "303e300506032b65700321");
  const std::string line = start + std::string(128 - start.size(), '7') + "\tname";
  REQUIRE(Parser{{Kind::hidden_key}, {all_suites().data()}}.parse({line}).bytes.size() == 64);
}

TEST_CASE("no error quotes any part of a damaged secret") {
  Dice dice;
  int faults = 0;
  for (int i = 0; i < 1500; ++i) {
    const Key key = dice.any_secret();
    const std::array forms{written(formats::pem, key), written(formats::secret_line, key), base64_of(*key.secret),
                           hex_of(*key.secret)};
    const std::string record = dice.mutated(forms.at(dice.below(forms.size())));
    const Parser parser{{dice.below(2) == 0 ? Kind::secret_key : Kind::public_key}, {key.suite}};
    const std::optional<Fault> fault = fault_of([&] { std::ignore = parser.parse({record}); });
    if (!fault) continue;
    REQUIRE(fault->exit == Exit::usage);
    ++faults;
    const std::string secret = forms[2] + forms[3] + base64_of(bytes_of(written(formats::der, key)));
    bool quoted = false;
    for (size_t at = 0; at + 8 <= secret.size(); ++at) {
      quoted |= fault->message.find(secret.substr(at, 8)) != std::string::npos;
    }
    CAPTURE(fault->message);
    REQUIRE_FALSE(quoted);
  }
  REQUIRE(faults > 1000);
}
