#include <fstream>
#include <iterator>

#include "lib/keyfile/keys.hpp"
#include "support/catch.hpp"

namespace ellig::test {
namespace {

std::string fixture(const std::string& name) {
  std::ifstream file(ELLIG_SOURCE_DIR "/tests/fixtures/keys/" + name);
  return std::string(text::trim(std::string(std::istreambuf_iterator<char>(file), {})));
}

TEST_CASE("a KEM's key files have the standard layouts") {
  using Case = std::array<std::string, 3>;
  for (const auto& [name, before_key, before_seed] : {
           Case{"mlkem768", "308204b2300b0609608648016503040402038204a100",
                "3054020100300b060960864801650304040204428040"},
           Case{"mlkem1024", "30820632300b06096086480165030404030382062100",
                "3054020100300b060960864801650304040304428040"},
           Case{"xwing", "308204d4300d060b2b0601040183e62d81c87a038204c100",
                "3034020100300d060b2b0601040183e62d81c87a0420"},
       }) {
    const Key key = fresh_secret(suite_of(name));
    CHECK(hex_of(bytes_of(public_text("der", key))) == before_key + hex_of(public_key_of(key).public_key));
    CHECK(hex_of(bytes_of(secret_text("der", key))) == before_seed + hex_of(*key.secret));
  }
}

TEST_CASE("OpenSSL's ML-KEM keys are read, with every byte of their expansion checked") {
  const std::string name = GENERATE("mlkem768", "mlkem1024");
  const Key key = key_in(fixture("openssl-" + name + ".pem"));
  CHECK(public_text("pem", key) == fixture("openssl-" + name + ".pub"));

  const std::string seed = hex_of(key.secret.value()), expansion = hex_of(key.expansion);
  const auto file = [&](const std::string& secret) {
    const std::string algorithm = element(0x30, element(6, hex_of(bytes_of(key.suite->key_files.algorithm))));
    return from_hex(element(0x30, "020100" + algorithm + element(4, secret)));
  };
  const auto with_both = [&](const std::string& first, const std::string& second) {
    return file(element(0x30, element(4, first) + element(4, second)));
  };
  CHECK(key_in(with_both(seed, expansion)).secret == key.secret);
  CHECK(key_in(file(seed)).secret == key.secret);
  CHECK(key_in(file(element(4, seed))).secret == key.secret);  // as BouncyCastle 1.79 writes it
  for (size_t at = 0; at < key.expansion.size(); ++at) {
    SecretBytes damaged = key.expansion;
    damaged[at] ^= 1U;
    REQUIRE(says(fault_in(with_both(seed, hex_of(damaged))), "does not match its seed"));
  }
  CHECK(says(fault_in(with_both(std::string(128, '1'), expansion)), "does not match its seed"));
  for (const std::string& damaged :
       {with_both(seed, ""), with_both(seed, expansion + "00"), file(element(0x80, seed + "00"))}) {
    CHECK(fault_in(damaged).cause == Cause::malformed);
  }
  for (const std::string& without_seed : {file(element(4, expansion)), file(expansion)}) {
    CHECK(says(fault_in(without_seed), "needs its seed"));
    CHECK(holds_secret_key(without_seed));
  }
}

TEST_CASE("ML-KEM-512 is a type that ellig lacks, and not damage") {
  const std::string algorithm = element(0x30, element(6, "608648016503040401"));
  CHECK(says(fault_in(from_hex(element(0x30, algorithm + element(3, std::string(1602, '0'))))), "does not support"));
}

TEST_CASE("age's post-quantum keys are X-Wing's") {
  const std::string identity = fixture("age-pq.key"), recipient = fixture("age-pq.pub");
  const Key key = key_in(identity);
  CHECK(key.suite == &suite_of("xwing"));
  CHECK(secret_text("age", key) == identity);
  CHECK(public_text("age", key) == recipient);
  CHECK(are_halves(key, key_in(recipient)));
  for (const std::string& whole : {identity, recipient}) {
    CHECK(fault_in(whole.substr(0, whole.size() - 1)).cause == Cause::malformed);
    for (size_t at = 19; at < whole.size(); ++at) {
      std::string damaged = whole;
      damaged[at] = whole[at] == '2' ? '3' : '2';
      REQUIRE(fault_in(damaged).cause == Cause::malformed);
    }
  }
  CHECK(fault_in("age1tagpq1" + recipient.substr(7)).cause == Cause::unusable);
}

TEST_CASE("a key is read under the label that its draft gives it") {
  const Key key = fresh_secret(suite_of("xwing"));
  const auto block = [](std::string_view label, const std::string& der) {
    return std::string(text_of(keyfile::armoured(label, bytes_of(der))));
  };
  CHECK(key_in(block("X-WING PRIVATE KEY", secret_text("der", key))).secret == key.secret);
  CHECK(are_halves(key, key_in(block("X-WING PUBLIC KEY", public_text("der", key)))));
}

}  // namespace
}  // namespace ellig::test
