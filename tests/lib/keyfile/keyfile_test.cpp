#include "lib/keyfile/keys.hpp"
#include "support/catch.hpp"

namespace ellig::test {
namespace {

TEST_CASE("every key is classified, and read back, in each format that can hold it") {
  const Suite& suite = suite_of(GENERATE(from_range(suite_names(Among::all))));
  const Key secret = fresh_secret(suite);
  for (const Format* format : all_formats()) {
    CAPTURE(suite.name, format->name);
    if (format->recognise == nullptr) continue;
    if (format->suits(Kind::secret_key, suite)) {
      const std::string record = secret_text(format->name, secret);
      CHECK((classify(record).is_secret && holds_secret_key(record) && format->recognise(record) == Half::secret_key));
      CHECK((key_in(record).suite == &suite && key_in(record).secret == secret.secret));
    }
    if (format->suits(Kind::public_key, suite)) {
      const std::string record = public_text(format->name, secret);
      CHECK((classify(record).format == format && !classify(record).is_secret && !holds_secret_key(record)));
      CHECK_FALSE(key_in(record).secret);
      CHECK(are_halves(secret, key_in(record)));
      CHECK_FALSE(are_halves(fresh_secret(suite, 2), key_in(record)));
    }
  }
}

TEST_CASE("only the suites that are given are looked up") {
  const std::string record = secret_text("pem", fresh_secret(all_suites()[0]));
  const KeyReader reader{.engine_for = shared_engine, .suites = all_suites().subspan(1)};
  CHECK_THROWS_AS(reader.read(formats::pem, record), KeyError);
}

TEST_CASE("DER lengths are right on both sides of 128 and 256") {
  using Case = std::pair<size_t, std::string>;
  for (const auto& [size, start] : {Case{127, "047f"}, {128, "048180"}, {255, "0481ff"}, {256, "04820100"}}) {
    const std::string contents(2 * size, '7');
    REQUIRE(element(4, contents) == start + contents);
    CHECK(der_element_size(unhex(start)) == start.size() / 2 + size);
    CHECK_FALSE(der_element_size(unhex(start.substr(0, start.size() - 2))));
  }
  CHECK(der_element_size(unhex("30800401000000ff")) == 7);
  CHECK_FALSE(der_element_size(unhex("3080040100")));
  CHECK(der_element_size(unhex("30850100000000")) == SIZE_MAX);
}

TEST_CASE("the longer forms of PKCS#8 are read, and its halves must match") {
  const Key key = fresh_secret(suite_of("ed25519"));
  const std::string secret = hex_of(*key.secret), algorithm = "300506032b6570";
  const std::string fields = algorithm + "04220420" + secret;
  const std::string right = "00" + hex_of(public_key_of(key).public_key);
  const std::string wrong = "00" + hex_of(public_key_of(fresh_secret(*key.suite, 2)).public_key);
  for (const std::string& form : {
           "3080020100" + fields + "0000",
           "30840000002e020100" + fields,
           element(0x30, "020100308006032b657000002480040204200420" + secret + "0000"),
           element(0x30, "020101" + fields + element(0x81, right)),
           element(0x30, "020101" + fields + "a000" + element(0xa1, element(3, right))),
       }) {
    CAPTURE(form);
    CHECK(hex_of(key_in(from_hex(form)).secret.value()) == secret);
  }
  CHECK(says(fault_in(from_hex(element(0x30, "020101" + fields + element(0x81, wrong)))), "does not match"));
  CHECK(says(fault_in(from_hex(element(0x30, "020101" + fields + element(0xa1, element(3, wrong))))), "not match"));
}

TEST_CASE("BER may cut a public key into pieces, and pad the length of a version") {
  const std::string algorithm = element(0x30, "06032b6570"), half(32, '7');
  const std::string pieces = element(0x23, element(3, "00" + half) + element(3, "00" + half));
  CHECK(hex_of(key_in(from_hex(element(0x30, algorithm + pieces))).public_key) == half + half);
  const std::string secret = element(0x30, "02810100" + algorithm + element(4, element(4, half + half)));
  CHECK(hex_of(key_in(from_hex(secret)).secret.value()) == half + half);
}

TEST_CASE("an EC secret may have lost or gained leading zeros, and its halves must match") {
  const Suite& suite = suite_of("p256");
  const std::string curve = element(0xa0, element(6, hex_of(bytes_of(suite.key_files.named_curve))));
  const auto file = [&](const std::string& scalar, const std::string& more = "") {
    return from_hex(element(0x30, "020101" + element(4, scalar) + curve + more));
  };
  const std::string digits(62, '5');
  for (const char* zeros : {"", "00", "0000"}) CHECK(hex_of(*key_in(file(zeros + digits)).secret) == "00" + digits);
  CHECK(says(fault_in(file("0100" + digits)), "32 bytes"));

  const std::string point = hex_of(public_key_of(key_in(file(digits))).public_key);
  const std::string other_sign = (point.starts_with("02") ? "03" : "02") + point.substr(2);
  CHECK(key_in(file(digits, element(0xa1, element(3, "00" + point)))).secret);
  CHECK(says(fault_in(file(digits, element(0xa1, element(3, "00" + other_sign)))), "does not match"));

  // X9.62's hybrid form must give y's parity rightly.
  const std::string pair = hex_of(public_key_of(key_in(file(digits)), Encoding::uncompressed).public_key).substr(2);
  for (const std::string prefix : {"06", "07"}) {
    const bool is_right = (prefix == "06") == point.starts_with("02");
    const std::string record = file(digits, element(0xa1, element(3, "00" + prefix + pair)));
    CHECK((is_right ? key_in(record).secret.has_value() : says(fault_in(record), "does not match")));
  }

  const std::string on_secp256k1 = element(0x30, "06072a8648ce3d0201" + element(6, "2b8104000a"));
  const std::string wrapped = element(0x30, "020100" + on_secp256k1 + element(4, hex_of(bytes_of(file(digits)))));
  CHECK(says(fault_in(from_hex(wrapped)), "two curves"));
}

TEST_CASE("Java 11's X25519 keys are read, and no other extra element is") {
  const std::string bytes(64, '5'), x25519 = "06032b656e", p256 = "06072a8648ce3d020106082a8648ce3d030107";
  CHECK(hex_of(key_in(from_hex("302e0201003007" + x25519 + "05000420" + bytes)).secret.value()) == bytes);
  CHECK(hex_of(key_in(from_hex("302c3007" + x25519 + "0500032100" + bytes)).public_key) == bytes);
  const auto file = [&](const std::string& algorithm, const std::string& point) {
    return from_hex(element(0x30, element(0x30, algorithm) + element(3, "00" + point)));
  };
  CHECK(key_in(file(p256, "02" + bytes)).suite == &suite_of("p256"));
  for (const std::string extra : {"05000500", "050100", "020101", "06032b656e", "00"}) {
    CHECK(fault_in(file(x25519 + extra, bytes)).cause == Cause::malformed);
    CHECK(fault_in(file(p256 + extra, "02" + bytes)).cause == Cause::malformed);
    const std::string secret = element(4, element(4, bytes) + extra);
    CHECK(fault_in(from_hex(element(0x30, "020100" + element(0x30, x25519) + secret))).cause == Cause::malformed);
  }
}

TEST_CASE("DER is read from one line of base64 or hex, where a secret is still a secret") {
  const Key key = fresh_secret(suite_of(GENERATE(from_range(suite_names(Among::all)))));
  const Half half = GENERATE(Half::public_key, Half::secret_key);
  const std::string der = half == Half::secret_key ? secret_text("der", key) : public_text("der", key);
  const std::string hex = hex_of(bytes_of(der));
  std::string with_colons = "30";
  for (size_t at = 2; at < hex.size(); at += 2) with_colons += ":" + hex.substr(at, 2);
  for (const std::string& line : {base64_of(bytes_of(der)), hex, "0x" + hex, with_colons, "0x" + with_colons}) {
    CAPTURE(line);
    REQUIRE(classify(line + "\tlaptop").format == &formats::der);
    CHECK(key_in(line).secret == key_in(der).secret);
    CHECK(key_in(line).public_key == key_in(der).public_key);
    const std::string cut = line.substr(0, line.size() - 4);
    CHECK(says(fault_in(cut), "cut short"));
    for (const std::string& file : {line, cut, "# mine\r\nKEY=" + line + "\r\n", R"({"key":")" + line + "\"}"}) {
      CHECK(holds_secret_key(file) == (half == Half::secret_key));
    }
  }
}

TEST_CASE("Nostr's keys are those of NIP-19's example") {
  const std::string npub = "npub10elfcs4fr0l0r8af98jlmgdh9c8tcxjvz9qkw038js35mp4dma8qzvjptg";
  const std::string nsec = "nsec1vl029mgpspedva04g90vltkh6fvh240zqtv9k0t9af8935ke9laqsnlfe5";
  CHECK(hex_of(key_in(npub).public_key) == "7e7e9c42a91bfef19fa929e5fda1b72e0ebc1a4c1141673e2794234d86addf4e");
  CHECK(key_in("nostr:" + npub).encoding == Encoding::x_only);
  CHECK(hex_of(key_in(nsec).secret.value()) == "67dea2ed018072d675f5415ecfaed7d2597555e202d85b3d65ea4e58d2d92ffa");
  CHECK(public_text("npub", key_in(nsec)) == npub);
  CHECK(secret_text("nsec", key_in(nsec)) == nsec);
  const std::string cut = nsec.substr(0, 60);
  CHECK(says(fault_in(cut), "Nostr key is damaged"));
  for (const std::string& file : {nsec, cut, "nostr:" + nsec, "key: '" + nsec + "'"}) CHECK(holds_secret_key(file));
  CHECK_FALSE(holds_secret_key(npub));
}

TEST_CASE("a key that asks for too much work is refused before its passphrase is asked for") {
  const std::string pkcs5 = "2a864886f70d0105", salt = element(4, "0102030405060708");
  const auto named = [](const std::string& identifier, const std::string& parameters) {
    return element(0x30, element(6, identifier) + element(0x30, parameters));
  };
  const auto pbes2 = [&](const std::string& derivation, const std::string& counts) {
    const std::string aes = element(0x30, element(6, "60864801650304012a") + element(4, std::string(32, '1')));
    return named(pkcs5 + "0d", named(derivation, salt + counts) + aes);
  };
  const auto is_within_limits = [](const std::string& file) {
    struct Asked {};
    try {
      const KeyError fault = fault_in(file, []() -> SecretText { throw Asked(); });
      CHECK(says(fault, "limit"));
      CHECK(fault_in(file).cause == Cause::locked);
      return false;
    } catch (const Asked&) {
      return true;
    }
  };
  const auto allows = [&](const std::string& algorithm) {
    return is_within_limits(from_hex(element(0x30, algorithm + element(4, std::string(128, '2')))));
  };
  for (const std::string count : {"05f5e100", "05f5e101", "8f4240", "010000000000000001"}) {
    CAPTURE(count);
    for (const std::string& algorithm :
         {pbes2(pkcs5 + "0c", element(2, count)), named(pkcs5 + "03", salt + element(2, count)),
          named("2a864886f70d010c0103", salt + element(2, count))}) {
      CHECK(allows(algorithm) == (count == "05f5e100" || count == "8f4240"));
    }
  }
  const auto scrypt = [&](const std::string& n, const std::string& p) {
    return pbes2("2b06010401da47040b", element(2, n) + "020108" + element(2, p));
  };
  CHECK(allows(scrypt("4000", "0400")));
  CHECK_FALSE(allows(scrypt("4000", "0401")));
  CHECK_FALSE(allows(scrypt("008000", "01")));
  CHECK_FALSE(allows(scrypt("2000000000000000", "01")));

  const std::string block = secret_text("ssh", fresh_secret(suite_of("ed25519")), "a");
  std::string digits = block.substr(block.find('\n'), block.rfind('\n') - block.find('\n'));
  std::erase(digits, '\n');
  SecretBytes body = keyfile::decode_base64(digits, "");
  for (const unsigned rounds : {10'000U, 10'001U}) {
    body[65] = static_cast<uint8_t>(rounds >> 8U);
    body[66] = static_cast<uint8_t>(rounds);
    CHECK(is_within_limits(std::string(text_of(keyfile::armoured("OPENSSH PRIVATE KEY", body)))) == (rounds == 10'000));
  }
}

TEST_CASE("a passphrase is tried as it is, composed and decomposed") {
  const auto forms = [](std::string_view words) {
    std::vector<std::string> all;
    for (const SecretText& form : text::unicode_forms_vartime(words)) all.emplace_back(text_of(form));
    return all;
  };
  using Forms = std::vector<std::string>;
  CHECK(forms("plain") == Forms{"plain"});
  CHECK(forms("caf\xe9") == Forms{"caf\xe9"});
  CHECK(forms("\ufb01") == Forms{"\ufb01"});  // a ligature has only a compatibility form
  CHECK(forms("\u00e9") == Forms{"\u00e9", "e\u0301"});
  CHECK(forms("e\u0301\ud55c") == Forms{"e\u0301\ud55c", "\u00e9\ud55c", "e\u0301\u1112\u1161\u11ab"});
}

TEST_CASE("a block that has lost its END line is an error") {
  const std::string key = secret_text("pem", fresh_secret(all_suites()[0]));
  CHECK(says(fault_in(key.substr(0, key.rfind('\n'))), "no END line"));
  CHECK(says(fault_in("-----BEGIN CERTIFICATE-----\nAAAA\n" + key), "no END line"));
  CHECK(says(fault_in("-----BEGIN EC PARAMETERS-----\nBgUrgQQACg==\n-----END EC PARAMETERS-----"), "holds no key"));
}

TEST_CASE("an encrypted key is locked without a passphrase") {
  const Key key = fresh_secret(suite_of("gls254"));
  const std::string der = secret_text("der", key, "a");
  CHECK(fault_in(der).cause == Cause::locked);
  CHECK(holds_secret_key(der));
  CHECK(key_in(der, typed("a")).secret == key.secret);
}

TEST_CASE("base64 is clamped only if all five bits are") {
  CHECK(is_clamped_base64(base64_of(Bytes(32, 0x48))));
  CHECK_FALSE(is_clamped_base64(base64_of(Bytes(33, 0x48))));
  for (size_t bit = 0; bit < 256; ++bit) {
    Bytes bytes(32, 0x48);
    bytes[bit / 8] ^= static_cast<uint8_t>(1U << bit % 8);
    CHECK(is_clamped_base64(base64_of(bytes)) == (bit > 2 && bit < 254));
  }
}

TEST_CASE("secret keys are seen in the files that people keep them in") {
  const std::string line = written("line", fresh_secret(all_suites()[0]));
  const std::string clamped = base64_of(Bytes(32, 0x48)), unclamped = base64_of(Bytes(32, 0xff));
  for (const std::string& file : std::vector<std::string>{
           "aa\tbb\t" + line + "\n", clamped + "\r\n", "[Interface]\nPrivateKey = " + clamped,
           "# created\nAGE-SECRET-KEY-1" + std::string(40, 'Q'), "Bag Attributes\n-----BEGIN RSA PRIVATE KEY-----\n",
           "-----BEGIN PGP PRIVATE KEY BLOCK-----", "PuTTY-User-Key-File-3: ssh-rsa", R"({"kty":"OKP","d":"AA"})",
           "untrusted comment: minisign encrypted secret key\nRW", from_hex("3006020100020105"),
           from_hex("0a300a30030601000303000000"
                    "0d0a3006020100020105"),
           clamped + "\tlaptop\n", "[Interface]\n  privatekey\t= " + unclamped,
           "KEY=" + base64_of(bytes_of("-----BEGIN PRIVATE KEY-----"))}) {
    CAPTURE(file);
    CHECK(holds_secret_key(file));
  }
  for (const std::string& file :
       std::vector<std::string>{"", "\n", "my private key is elsewhere", "top-secret: no", clamped + "\n" + unclamped,
                                R"({"kty":"OKP","x":"AA"})", base64_of(bytes_of("-----BEGIN CERTIFICATE-----")),
                                from_hex("300a30030601000303000000")}) {
    CAPTURE(file);
    CHECK_FALSE(holds_secret_key(file));
  }
}

TEST_CASE("foreign formats are named") {
  using Case = std::pair<std::string, std::string>;
  for (const auto& [text, what] : std::vector<Case>{
           {R"({"kty":"OKP"})", "JWK"},
           {"{", "JWK"},
           {"untrusted comment: minisign public key", "minisign"},
           {"-----BEGIN SSH SIGNATURE-----", "SSH signature"},
           {"-----BEGIN PGP PUBLIC KEY BLOCK-----", "GPG"},
           {"age-encryption.org/v1\n-> X25519", "encrypted with age"},
           {"ncryptsec1" + std::string(100, 'q'), "Nostr"},
           {base64_of(bytes_of("-----BEGIN CERTIFICATE-----")), "base64 -d"},
       }) {
    CAPTURE(text);
    CHECK(contains(classify(text).foreign, what));
  }
  CHECK(fault_in("age1yubikey1" + std::string(59, 'q')).cause == Cause::unusable);
}

TEST_CASE("one wrong character in an age key is always damage") {
  const std::string recipient = written("age", public_key_of(fresh_secret(suite_of("curve25519"))));
  for (size_t at = 0; at < recipient.size(); ++at) {
    for (int byte = 0; byte < 256; ++byte) {
      std::string damaged = recipient;
      damaged[at] = static_cast<char>(byte);
      if (std::tolower(byte) == recipient[at]) {
        REQUIRE(key_in(damaged).public_key == key_in(recipient).public_key);
      } else {
        REQUIRE((!classify(damaged).is_key || fault_in(damaged).cause == Cause::malformed));
      }
    }
  }
}

TEST_CASE("ECDSA signatures go to strict DER and back") {
  const std::string r = "80" + std::string(62, '1'), s = std::string(62, '0') + "7f";
  const std::string der = "3026022100" + r + "02017f";
  CHECK(hex_of(signature_to_der(unhex(r + s))) == der);
  CHECK(hex_of(signature_from_der(unhex(der), 64).value()) == r + s);
  for (const std::string& other : {der + "00", "308126" + der.substr(4), "30250220" + r + "02017f",
                                   "3026022101" + r + "02017f", "3027022100" + r + "0202007f", std::string()}) {
    CAPTURE(other);
    CHECK_FALSE(signature_from_der(unhex(other), 64));
  }
}

TEST_CASE("decimal numbers stop at 2^256") {
  const std::string largest = "115792089237316195423570985008687907853269984665640564039457584007913129639935";
  CHECK(hex_of(text::from_decimal_vartime("000" + largest).value()) == std::string(64, 'f'));
  CHECK_FALSE(text::from_decimal_vartime(largest.substr(0, largest.size() - 1) + "6"));
  CHECK_FALSE(text::from_decimal_vartime("-1"));
  CHECK(text::to_decimal_vartime({}) == "0");
}

}  // namespace
}  // namespace ellig::test
