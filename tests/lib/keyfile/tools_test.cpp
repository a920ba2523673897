// Keys to and from the programs that own their formats, and the commands that our messages advise.
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "lib/keyfile/keys.hpp"
#include "support/catch.hpp"

namespace ellig::test {
namespace {

// A shell in a scratch folder.
class Shell {
 public:
  Shell() { REQUIRE(mkdtemp(folder_.data()) != nullptr); }
  Shell(const Shell&) = delete;
  Shell& operator=(const Shell&) = delete;
  ~Shell() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
  }

  void write(const std::string& name, const std::string& contents) const {
    std::ofstream(folder_ + "/" + name, std::ios::binary) << contents;
    std::filesystem::permissions(folder_ + "/" + name, std::filesystem::perms::owner_all);
  }

  // Gives standard output, without a final newline.
  std::string operator()(const std::string& script) const {
    CAPTURE(script);
    const std::string command = "set -e; exec </dev/null; cd '" + folder_ + "'; " + script;
    // NOLINTNEXTLINE(bugprone-command-processor, cert-env33-c): the scripts are our own
    FILE* pipe = popen(command.c_str(), "r");
    REQUIRE(pipe != nullptr);
    std::string output;
    for (int byte = 0; (byte = fgetc(pipe)) != EOF;) output += static_cast<char>(byte);
    REQUIRE(pclose(pipe) == 0);
    if (output.ends_with('\n')) output.pop_back();
    return output;
  }

  [[nodiscard]] bool lacks(const std::string& tool) const {
    const bool is_missing = (*this)("command -v " + tool + " || :").empty();
    if (is_missing) test::note_skip("needs " + tool);
    return is_missing;
  }

  // Runs the command that stands between the quotes of some advice.
  [[nodiscard]] std::string follow(std::string_view advice, const std::string& more = "") const {
    advice = advice.substr(0, advice.rfind('\''));
    return (*this)(std::string(advice.substr(advice.rfind('\'') + 1)) + " " + more);
  }

  // The same for the advice on the file named FILE.
  [[nodiscard]] std::string follow_advice(const std::string& more = "") const {
    return follow(classify((*this)("cat FILE")).foreign, more);
  }

 private:
  std::string folder_ = std::filesystem::temp_directory_path() / "ellig.XXXXXX";
};

std::string secret_as(std::string_view format, const Key& key, std::string_view passphrase = "") {
  return secret_text(format, key, passphrase) + (format == "der" ? "" : "\n");
}

// With each length that an SSH integer can have, from 30 bytes to 33.
std::vector<Key> ssh_keys() {
  std::vector keys{fresh_secret(suite_of("ed25519"))};
  for (const std::string start : {"00007f", "0080", "007f", "7f", "80"}) {
    keys.push_back(
        {.suite = &suite_of("p256"), .secret = SecretKey(unhex(start + std::string(64 - start.size(), '3')))});
  }
  return keys;
}

TEST_CASE("ssh-keygen reads our secret keys, and finds the same public key and fingerprint") {
  const Shell sh;
  if (sh.lacks("ssh-keygen")) return;
  for (Key key : ssh_keys()) {
    key.comment = "ann's laptop";
    sh.write("k", secret_as("ssh", key));
    CHECK(sh("ssh-keygen -y -f k | tee k.pub") == public_text("ssh", key) + " ann's laptop");
    CHECK(sh("ssh-keygen -l -f k.pub | cut -d ' ' -f 2") == public_text("fingerprint", key));
    sh("ssh-keygen -q -Y sign -f k -n a < k.pub > signature; ssh-keygen -Y check-novalidate -n a -s signature < k.pub");
  }
  const Key key = fresh_secret(suite_of("p256"));
  sh.write("k", secret_as("ssh", key, "open sesame"));
  CHECK(sh("ssh-keygen -y -P 'open sesame' -f k") == public_text("ssh", key));
}

TEST_CASE("PuTTY reads our SSH keys, and the advice on its own brings them back") {
  const Shell sh;
  if (sh.lacks("puttygen")) return;
  for (const Key& key : ssh_keys()) {
    sh.write("k", secret_as("ssh", key));
    sh("puttygen k -C mine -o FILE");
    const Key back = key_in(sh.follow_advice("&& cat NEW"));
    CHECK((back.secret == key.secret && back.comment == "mine"));
  }
}

TEST_CASE("OpenSSL reads our secret keys, and its public key has our fingerprint") {
  const Shell sh;
  if (sh.lacks("openssl")) return;
  for (const std::string name : {"curve25519", "ed25519", "p256", "secp256k1"}) {
    const Key key = fresh_secret(suite_of(name));
    for (const char* format : {"pem", "der"}) {
      sh.write("k", secret_as(format, key, name == "p256" ? "sesame" : ""));
      CHECK(sh("openssl pkey -in k -passin pass:sesame -pubout | tee k.pub") == public_text("pem", key));
    }
    if (!key.suite->key_files.ssh_type.empty()) continue;
    CHECK("SHA256:" + sh("openssl pkey -pubin -in k.pub -outform der | openssl sha256 -binary | base64 | tr -d =") ==
          public_text("fingerprint", key));
  }
}

TEST_CASE("age and WireGuard read our secret keys, and find the same public key") {
  const Shell sh;
  const Key key = fresh_secret(suite_of(GENERATE("curve25519", "ed25519")), GENERATE(1U, 2U));
  sh.write("age", secret_as("age", key));
  sh.write("wg", secret_as("wg", key));
  if (!sh.lacks("age-keygen")) CHECK(sh("age-keygen -y age") == public_text("age", key));
  if (!sh.lacks("wg")) CHECK(sh("wg pubkey < wg") == public_text("wg", key));
}

TEST_CASE("an encrypted key opens whichever way its accent is typed") {
  const Shell sh;
  if (sh.lacks("openssl") || sh.lacks("ssh-keygen")) return;
  const Key key = fresh_secret(suite_of("p256"));
  const std::string right = GENERATE("caf\u00e9", "cafe\u0301");
  sh.write("k", secret_as("pem", key));
  sh.write("s", secret_as("ssh", key));
  for (const std::string& file : {sh("openssl pkcs8 -topk8 -in k -passout pass:" + right),
                                  sh("openssl pkey -traditional -aes128 -in k -passout pass:" + right),
                                  sh("ssh-keygen -q -p -a 1 -f s -N " + right + " > /dev/null; cat s")}) {
    for (const char* words : {"caf\u00e9", "cafe\u0301"}) {
      const Key back = key_in(file, typed(words));
      CHECK(back.secret == key.secret);
    }
    CHECK(says(fault_in(file, typed("caf\u00e8")), "wrong passphrase"));
  }
}

TEST_CASE("to revoke a certificate revokes its key") {
  const Shell sh;
  if (sh.lacks("ssh-keygen")) return;
  const Key key = fresh_secret(suite_of(GENERATE("ed25519", "p256")));
  sh.write("k.pub", public_text("ssh", key));
  const std::string line = sh("ssh-keygen -q -t ed25519 -N '' -f ca; ssh-keygen -q -s ca -I ann k.pub; cat k-cert.pub");
  CHECK(fault_in(line).cause == Cause::unusable);
  CHECK(are_halves(key, key_in("@revoked * " + line)));
}

TEST_CASE("the advice on OpenSSH's other files works") {
  const Shell sh;
  if (sh.lacks("ssh-keygen")) return;
  const Key key = fresh_secret(suite_of("ed25519"));
  sh.write("k", secret_as("ssh", key));
  sh("ssh-keygen -e -f k > FILE");
  CHECK(are_halves(key, key_in(sh.follow_advice())));

  sh("cp -p k FILE; ssh-keygen -p -a 1 -Z chacha20-poly1305@openssh.com -N sesame -f FILE");
  const KeyError fault = fault_in(sh("cat FILE"), typed("sesame"));
  const std::string changed = sh.follow(fault.what(), "-a 1 -P sesame -N sesame > /dev/null; cat FILE");
  CHECK(key_in(changed, typed("sesame")).secret == key.secret);
}

TEST_CASE("the advice on OpenSSL's other files works") {
  const Shell sh;
  if (sh.lacks("openssl")) return;
  const Key key = fresh_secret(suite_of("p256"));
  const auto block_in = [](const std::string& text) { return text.substr(text.find("-----BEGIN")); };
  sh.write("k", secret_as("pem", key));
  sh("openssl req -new -key k -subj /CN=a -out FILE");
  CHECK(are_halves(key, key_in(sh.follow_advice())));

  sh("openssl req -x509 -key k -subj /CN=a -out c; openssl crl2pkcs7 -nocrl -certfile c -out FILE");
  CHECK(are_halves(key, key_in(block_in(sh.follow_advice()))));

  const std::string bundle = sh("openssl pkcs12 -export -inkey k -in c -passout pass: | tee FILE; echo");
  CHECK(key_in(block_in(sh.follow(fault_in(bundle).what(), "-passin pass: -noenc"))).secret == key.secret);

  const std::string unnamed = sh("openssl pkey -in k -ec_param_enc explicit | tee FILE");
  CHECK(key_in(sh.follow(fault_in(unnamed).what())).secret == key.secret);
}

TEST_CASE("the advice on other programs' signatures and messages works") {
  const Shell sh;
  sh.write("text", "hello");
  const Key key = fresh_secret(suite_of("ed25519"));
  if (!sh.lacks("ssh-keygen")) {
    sh.write("k", secret_as("ssh", key));
    sh.write("signers", "ann " + public_text("ssh", key) + "\n");
    sh("ssh-keygen -q -Y sign -f k -n file < text > FILE");
    CHECK(sh.follow_advice("-f signers -I ann -n file -s FILE < text").starts_with("Good"));
  }
  if (!sh.lacks("age")) {
    sh.write("k", secret_as("age", key));
    sh("age -e -i k text > FILE");
    CHECK(sh.follow_advice("-i k FILE") == "hello");
  }
}

}  // namespace
}  // namespace ellig::test
