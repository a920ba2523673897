#include <map>

#include "lib/keyfile/keys.hpp"
#include "support/catch.hpp"

namespace ellig::test {
namespace {

std::string refusal_of(std::string_view format, const Key& key) try {
  return "no refusal of " + secret_text(format, key);
} catch (const InputError& error) {
  return error.what();
}

TEST_CASE("each secret key fits the formats of its curve") {
  const std::map<std::string, std::string> further{
      {"curve25519", "age, wg"}, {"ed25519", "age, ssh, wg"}, {"p256", "ssh"}, {"secp256k1", "nsec"}, {"xwing", "age"}};
  const std::string name = GENERATE(from_range(suite_names(Among::all)));
  CHECK(formats_that_suit(Kind::secret_key, suite_of(name)) ==
        "pem, der" + (further.contains(name) ? ", " + further.at(name) : "") + " or line");
}

TEST_CASE("an Ed25519 secret becomes the X25519 secret of its converted public key") {
  const Key key = fresh_secret(suite_of("ed25519"));
  const Keys expected = shared_engine(*key.suite).exchange_keys(one<Keys>(public_key_of(key).public_key));
  const Key from_age = key_in(secret_text("age", key));
  const Key from_wireguard = KeyReader().read(formats::wireguard, secret_text("wg", key));
  CHECK(public_key_of(from_age).public_key == copy_of(expected[0]));
  CHECK(public_key_of(from_wireguard).public_key == copy_of(expected[0]));
  CHECK(key_in(public_text("age", key)).public_key == copy_of(expected[0]));
}

TEST_CASE("a secret key that cannot be written is refused with the reason") {
  CHECK(refusal_of("ssh", fresh_secret(suite_of("curve25519"))) ==
        "the ssh format cannot hold a key on curve25519; use pem, der, age, wg or line");
  CHECK(
      refusal_of("line", {.suite = &suite_of("p256"), .secret = SecretKey(32)}).starts_with("the secret key is zero"));
}

}  // namespace
}  // namespace ellig::test
