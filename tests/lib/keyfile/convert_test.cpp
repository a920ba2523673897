#include <map>

#include "lib/keyfile/keys.hpp"
#include "support/catch.hpp"

namespace ellig::test {
namespace {

std::string names_that_fit(const Key& key, Half half) {
  std::string names;
  for (const KeyFormat format : formats_that_fit(key, half)) names.append(format_name(format, half)).append(" ");
  return names;
}

std::string refusal_of(const Key& key, KeyFormat format, Half half) try {
  return "no refusal of " + converted(key, format, half);
} catch (const InputError& error) {
  return error.what();
}

TEST_CASE("each key fits the formats of its curve, and comes back from them") {
  const std::map<std::string, std::pair<std::string, std::string>> further{{"curve25519", {"age wg ", "age wg "}},
                                                                           {"ed25519", {"ssh age wg ", "ssh age wg "}},
                                                                           {"p256", {"ssh ", "ssh "}},
                                                                           {"secp256k1", {"npub ", "nsec "}},
                                                                           {"xwing", {"age ", "age "}}};
  const std::string name = GENERATE(from_range(suite_names(Among::all)));
  const auto [for_public, for_secret] =
      further.contains(name) ? further.at(name) : std::pair<std::string, std::string>();
  const Key key = fresh_secret(suite_of(name));
  CHECK(names_that_fit(public_key_of(key), Half::public_key) == "pem der " + for_public + "fingerprint ");
  CHECK(names_that_fit(key, Half::secret_key) == "pem der " + for_secret + "line ");
  CHECK(names_that_fit(public_key_of(key), Half::secret_key).empty());

  for (const KeyFormat format : formats_that_fit(key, Half::secret_key)) {
    const std::string record = converted(key, format, Half::secret_key);
    CAPTURE(name, record);
    CHECK(holds_secret_key(bytes_of(record)));
    const Key back = format == KeyFormat::wireguard ? read_wireguard_secret(record).value() : key_in(record);
    CHECK((back.suite != key.suite || format == KeyFormat::wireguard || back.secret == key.secret));
    CHECK_FALSE(back.was_encrypted);
    const KeyFormat open = format == KeyFormat::secret_line ? KeyFormat::pem : format;
    CHECK(converted(back, open, Half::public_key) == converted(public_key_of(key), open, Half::public_key));
  }
}

TEST_CASE("no sign is invented, and a refusal names what would fit") {
  const Key secret = fresh_secret(suite_of("secp256k1"));
  const Key npub = public_key_of(secret, Encoding::x_only);
  CHECK(names_that_fit(npub, Half::public_key) == "npub ");
  CHECK(refusal_of(npub, KeyFormat::pem, Half::public_key) ==
        "this key is x alone, and the pem format needs the sign of y, which ellig will not invent; it fits npub");
  CHECK(refusal_of(fresh_secret(suite_of("curve25519")), KeyFormat::ssh, Half::secret_key) ==
        "the ssh format cannot hold a key on curve25519; it fits pem, der, age, wg and line");
  CHECK(refusal_of(npub, KeyFormat::nostr, Half::secret_key) == "this is a public key, which holds no secret");
}

TEST_CASE("what is no key is not converted") {
  const Suite& suite = suite_of("p256");
  CHECK(refusal_of({.suite = &suite, .secret = SecretKey(32)}, KeyFormat::secret_line, Half::secret_key)
            .starts_with("the secret key is zero"));
  CHECK(refusal_of({.suite = &suite_of("curve25519"), .public_key = Bytes(32)}, KeyFormat::age, Half::public_key) ==
        "this is no public key on curve25519");
  Key mixed = fresh_secret(suite);
  mixed.public_key = public_key_of(fresh_secret(suite, 2)).public_key;
  CHECK(refusal_of(mixed, KeyFormat::ssh, Half::secret_key).ends_with("does not match its secret half"));
  CHECK_THROWS_AS(write_key(KeyFormat::ssh, fresh_secret(suite)), std::invalid_argument);
  CHECK_THROWS_AS(write_key(KeyFormat::pem, fresh_secret(suite)), std::invalid_argument);
  CHECK_THROWS_AS(write_encrypted_key(KeyFormat::age, fresh_secret(all_suites()[0]), "a"), std::invalid_argument);
  CHECK_THROWS_AS(write_encrypted_key(KeyFormat::ssh, mixed, ""), InputError);
}

}  // namespace
}  // namespace ellig::test
