#include "ellig/keyfile.hpp"

#include "keyfile/der.hpp"
#include "support/catch.hpp"
#include "support/records.hpp"

namespace ellig::test {
namespace {

using Cause = KeyFault::Cause;

Key fresh_secret(const Suite& suite, uint64_t seed = 1) {
  return {.suite = &suite, .secret = SecretKey(seeded_engine(suite, seed).keygen(1).secrets[0])};
}

Key public_key_of(const Key& secret, Encoding encoding = Encoding::standard) {
  const Keys key = Engine(*secret.suite).pubkey(one<SecretKeys>(*secret.secret), encoding);
  return {.suite = secret.suite, .public_key = copy_of(key[0]), .encoding = encoding};
}

std::string written(KeyFormat format, const Key& key) { return std::string(text_of(write_key(format, key))); }

KeyOrFault read(std::string_view record) { return read_key(recognise_key(record).value(), record); }
Key key_in(std::string_view record) { return std::get<Key>(read(record)); }
KeyFault fault_in(std::string_view record) { return std::get<KeyFault>(read(record)); }
std::string from_hex(const std::string& digits) { return std::string(text_of(unhex(digits))); }
bool says(const KeyFault& fault, std::string_view part) { return fault.message.find(part) != std::string::npos; }

std::string base64_of(ByteView bytes) {
  std::string digits(text::base64_size(bytes.size()), '?');
  text::to_base64(bytes, digits);
  return digits;
}

// The hex of an element, from its tag and contents in hex.
std::string element(uint8_t tag, const std::string& contents) {
  return hex_of(keyfile::der::element(static_cast<keyfile::der::Tag>(tag), {unhex(contents)}));
}

TEST_CASE("every key is recognised and read back from each format that can hold it") {
  const Suite& suite = suite_of(GENERATE(from_range(suite_names())));
  const Key secret = fresh_secret(suite);
  for (const KeyFormat format : {KeyFormat::pem, KeyFormat::der, KeyFormat::secret_line}) {
    const std::string record = written(format, secret);
    REQUIRE(recognise_key(record) == format);
    CHECK(key_in(record).suite == &suite);
    CHECK(hex_of(key_in(record).secret.value()) == hex_of(*secret.secret));
    CHECK(holds_secret_key(bytes_of(record)));
  }
  REQUIRE(public_encoding(KeyFormat::pem, suite));
  for (const KeyFormat format : {KeyFormat::pem, KeyFormat::der, KeyFormat::ssh, KeyFormat::age}) {
    const auto encoding = public_encoding(format, suite);
    if (!encoding) {
      CHECK_THROWS_AS(write_key(format, public_key_of(secret)), std::invalid_argument);
      continue;
    }
    const std::string record = written(format, public_key_of(secret, *encoding));
    REQUIRE(recognise_key(record) == format);
    CHECK_FALSE(key_in(record).secret);
    CHECK(is_key_pair(secret, key_in(record)));
    CHECK_FALSE(is_key_pair(fresh_secret(suite, 2), key_in(record)));
    CHECK_FALSE(holds_secret_key(bytes_of(record)));
  }
}

TEST_CASE("only the suites that are given are looked up") {
  const Key secret = fresh_secret(all_suites()[0]);
  const auto others = all_suites().subspan(1);
  CHECK(std::get<KeyFault>(read_key(KeyFormat::pem, written(KeyFormat::pem, secret), {}, others)).cause ==
        Cause::unsupported);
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
    CHECK(std::holds_alternative<Key>(read(file(digits, element(0xa1, element(3, "00" + prefix + pair))))) == is_right);
  }

  const std::string on_secp256k1 = element(0x30, "06072a8648ce3d0201" + element(6, "2b8104000a"));
  const std::string wrapped = element(0x30, "020100" + on_secp256k1 + element(4, hex_of(bytes_of(file(digits)))));
  CHECK(says(fault_in(from_hex(wrapped)), "two curves"));
}

TEST_CASE("an OpenSSH secret must match all three copies of its public key") {
  const Key key = fresh_secret(suite_of("ed25519"));
  const std::string right = hex_of(public_key_of(key).public_key), wrong(64, '1');
  const auto string = [](const std::string& contents) {
    return "000000" + hex_of(Bytes{static_cast<uint8_t>(contents.size() / 2)}) + contents;
  };
  const auto name = [&](std::string_view word) { return string(hex_of(bytes_of(word))); };
  const auto file = [&](const std::string& first, const std::string& second, const std::string& third) {
    const std::string secret_part =
        "0102030401020304" + name("ssh-ed25519") + string(second) + string(hex_of(*key.secret) + third) + name("");
    const Bytes body = unhex(hex_of(bytes_of("openssh-key-v1")) + "00" + name("none") + name("none") + name("") +
                             "00000001" + string(name("ssh-ed25519") + string(first)) + string(secret_part));
    return "-----BEGIN OPENSSH PRIVATE KEY-----\n" + base64_of(body) + "\n-----END OPENSSH PRIVATE KEY-----";
  };
  CHECK(key_in(file(right, right, right)).secret);
  CHECK(says(fault_in(file(wrong, right, right)), "differ"));
  CHECK(says(fault_in(file(right, right, wrong)), "differ"));
  CHECK(says(fault_in(file(wrong, wrong, wrong)), "does not match"));
}

TEST_CASE("what comes before an SSH key is understood") {
  const Key key = public_key_of(fresh_secret(suite_of("ed25519")));
  const std::string line = written(KeyFormat::ssh, key);
  for (const std::string leading : {"", "ssh-gateway,10.0.0.1 ", "|1|c2FsdA==|aGFzaA== ", "ann@example.org\t"}) {
    CHECK(key_in(leading + line + " a comment").public_key == key.public_key);
    CHECK_FALSE(key_in(leading + line).has_ssh_options);
  }
  for (const std::string leading : {"restrict,pty ", R"(ann namespaces="a b" )", "@cert-authority *.example.org ",
                                    R"(command="echo \" ssh-ed25519 AAAA #" )", "*@example.org Cert-Authority "}) {
    CHECK(key_in(leading + line).public_key == key.public_key);
    CHECK(key_in(leading + line).has_ssh_options);
  }
  CHECK(fault_in("ssh-new AAAAB3NzaC1uZXc=").cause == Cause::unsupported);
  CHECK(fault_in("ssh-ed25519 AAAAB3NzaC1uZXc=").cause == Cause::damaged);
  CHECK(fault_in("@revoked " + line).cause == Cause::revoked);
  CHECK(fault_in("@revoked * " + line).cause == Cause::revoked);
  CHECK(says(fault_in(line + " ann" + line), "two SSH keys"));
  for (const std::string& leading :
       {hex_of(key.public_key), hex_of(key.public_key).substr(1), std::string("#"), base64_of(key.public_key)}) {
    CHECK_FALSE(recognise_key(leading + "\t" + line));
  }
}

TEST_CASE("a block that has lost its END line does not swallow the next") {
  const std::string key = written(KeyFormat::pem, fresh_secret(all_suites()[0]));
  CHECK(fault_in("-----BEGIN EC PARAMETERS-----\nBgUrgQQACg==\n-----END EC PARAMETERS-----").cause ==
        Cause::parameters);
  CHECK(fault_in("-----BEGIN EC PARAMETERS-----\nBgUrgQQACg==\n" + key).cause == Cause::damaged);
  CHECK(fault_in("-----BEGIN RSA PUBLIC KEY-----\nAAAA\n" + key).cause == Cause::damaged);
}

TEST_CASE("an encrypted key is locked without a passphrase") {
  const Key key = fresh_secret(suite_of("gls254"));
  const SecretText der = write_encrypted_key(KeyFormat::der, key, "a");
  CHECK(fault_in(text_of(der)).cause == Cause::locked);
  CHECK(holds_secret_key(bytes_of(text_of(der))));
  const KeyOrFault unlocked = read_key(KeyFormat::der, text_of(der), [] { return SecretText{'a'}; });
  CHECK(hex_of(*std::get<Key>(unlocked).secret) == hex_of(*key.secret));
}

TEST_CASE("an unclamped WireGuard secret is read only when asked for") {
  const std::string unclamped = base64_of(Bytes(32, 0xff)), clamped = base64_of(Bytes(32, 0x48));
  CHECK(read_wireguard_secret(clamped));
  CHECK_FALSE(read_wireguard_secret(unclamped));
  Key same = read_wireguard_secret(unclamped, Clamping::optional).value();
  const Key expected = public_key_of(same);
  same.secret->front() = 0xf8;
  same.secret->back() = 0x7f;
  CHECK(is_key_pair(same, expected));
}

TEST_CASE("secret keys are seen in the files that people keep them in") {
  const std::string line = written(KeyFormat::secret_line, fresh_secret(all_suites()[0]));
  const std::string clamped = base64_of(Bytes(32, 0x48)), unclamped = base64_of(Bytes(32, 0xff));
  std::string utf16 = "\xff\xfe";
  for (const char c : line) utf16 += {c, '\0'};
  for (const std::string& file : std::vector<std::string>{
           "aa\tbb\t" + line + "\n", utf16, clamped + "\r\n", "[Interface]\nPrivateKey = " + clamped,
           "# created\nAGE-SECRET-KEY-1QQ\n", "Bag Attributes\n-----BEGIN RSA PRIVATE KEY-----\n",
           "-----BEGIN PGP PRIVATE KEY BLOCK-----", "PuTTY-User-Key-File-3: ssh-rsa", R"({"kty":"OKP","d":"AA"})",
           "untrusted comment: minisign encrypted secret key\nRW", from_hex("3006020100020105"),
           from_hex("0a300a30030601000303000000"
                    "0d0a3006020100020105"),
           clamped + "\tlaptop\n", "[Interface]\n  privatekey\t= " + unclamped, from_hex("94580460000000160900")}) {
    CAPTURE(file);
    CHECK(holds_secret_key(bytes_of(file)));
  }
  for (const std::string& file : std::vector<std::string>{
           "", "\n", "my private key is elsewhere", "top-secret: no", clamped + "\n" + unclamped,
           R"({"kty":"OKP","x":"AA"})", from_hex("98330460000000160900"), from_hex("300a30030601000303000000")}) {
    CAPTURE(file);
    CHECK_FALSE(holds_secret_key(bytes_of(file)));
  }
}

TEST_CASE("foreign formats are named") {
  using Case = std::pair<std::string, std::string>;
  for (const auto& [text, what] : std::vector<Case>{
           {R"({"kty":"OKP"})", "JWK"},
           {"{", "JWK"},
           {"untrusted comment: minisign public key", "minisign"},
           {"RW" + std::string(54, 'Q'), "minisign"},
           {"-----BEGIN SSH SIGNATURE-----", "SSH signature"},
           {"-----BEGIN PGP PUBLIC KEY BLOCK-----", "GPG"},
           {from_hex("98330460000000160900"), "GPG"},
           {"age-encryption.org/v1\n-> X25519", "encrypted with age"},
           {"age1pq1" + std::string(100, 'q'), "post-quantum"},
       }) {
    CAPTURE(text);
    CHECK(recognise_foreign(text).value().what.find(what) != std::string_view::npos);
  }
  CHECK_FALSE(recognise_foreign("RW" + std::string(41, 'Q') + "="));
  CHECK(says(fault_in("AGE-SECRET-KEY-PQ-1" + std::string(58, 'Q')), "post-quantum"));
  CHECK(fault_in("age1yubikey1" + std::string(59, 'q')).cause == Cause::unsupported);
}

TEST_CASE("one wrong character in an age key is always damage") {
  const std::string recipient = written(KeyFormat::age, public_key_of(fresh_secret(suite_of("curve25519"))));
  for (size_t at = 0; at < recipient.size(); ++at) {
    for (int byte = 0; byte < 256; ++byte) {
      std::string damaged = recipient;
      damaged[at] = static_cast<char>(byte);
      const KeyOrFault result = read_key(KeyFormat::age, damaged);
      const auto* fault = std::get_if<KeyFault>(&result);
      REQUIRE((std::tolower(byte) == recipient[at] ? fault == nullptr : fault && fault->cause == Cause::damaged));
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
