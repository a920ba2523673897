// What we do not read, and what to say of each.
#include "keyfile/formats.hpp"

namespace ellig {
namespace {

using namespace std::string_view_literals;

struct Entry {
  std::array<std::string_view, 6> beginnings;  // in any letter case; ? is any byte, and \n is also the end
  ForeignFormat format;
  size_t line_size = 0;  // if the beginning alone could be base64 of ours
};

constexpr std::string_view make_one = "'ellig keygen' makes a key that ellig can use";

constexpr std::array table{
    Entry{{"-----BEGIN RSA "}, {"an RSA key, which ellig does not support", make_one, true}},
    Entry{{"-----BEGIN DSA PRIVATE", "-----BEGIN DSA PUBLIC"},
          {"a DSA key, which ellig does not support", make_one, true}},
    Entry{{"-----BEGIN CERTIFICATE REQUEST", "-----BEGIN NEW CERTIFICATE REQUEST"},
          {"a certificate request", "take its key out with 'openssl req -pubkey -noout -in FILE'"}},
    Entry{{"-----BEGIN PKCS7"}, {"a PKCS#7 bundle", "take its certificates out with 'openssl pkcs7 -print_certs'"}},
    Entry{{"-----BEGIN X509 CRL"}, {"a list of revoked certificates", ""}},
    Entry{{"-----BEGIN SSH SIGNATURE", "SSHSIG\0\0"sv}, {"an SSH signature", "check it with 'ssh-keygen -Y verify'"}},
    Entry{{"-----BEGIN PGP SIGN", "\x88?\x04\0\x16"sv, "\x89??\x04\0\x01"sv},
          {"an OpenPGP (GPG) signature", "check it with 'gpg --verify'"}},
    Entry{{"-----BEGIN PGP MESSAGE", "\x84\x5e\x03", "\x85?\x0c\x03", "\x8c\x0d\x04?\x03"},
          {"an OpenPGP (GPG) message", "decrypt it with 'gpg -d'"}},
    Entry{{"-----BEGIN PGP ", "\x98\x33\x04????\x16", "\x99??\x04????\x01", "\x94?\x04????\x16", "\x95??\x04????\x01"},
          {"an OpenPGP (GPG) key, which ellig does not support", make_one, true}},
    Entry{{"-----BEGIN AGE ", "age-encryption.org/"}, {"a file encrypted with age", "decrypt it first, with 'age -d'"}},
    Entry{{"age1pq1", "age1tagpq1", "age-secret-key-pq-"},
          {"a post-quantum age key, which ellig does not support", make_one, true}},
    Entry{{"age-plugin-"}, {"the key of an age plugin, which ellig does not support", make_one, true}},
    Entry{{"-----END "}, {"the end of a PEM block that has lost its BEGIN line", "copy the whole block again"}},
    Entry{{"---- BEGIN SSH2"},
          {"an SSH key that is not in OpenSSH's format", "convert it with 'ssh-keygen -i -f FILE'"}},
    Entry{{"PuTTY-User-Key-File"},
          {"a PuTTY key, which is not in OpenSSH's format", "convert it with 'puttygen FILE -O private-openssh-new'"}},
    Entry{{"ssh-ed25519", "ssh-rsa", "ssh-dss", "ecdsa-sha2-"},
          {"a damaged SSH key", "it must read 'TYPE AAAA...' on one line"}},
    Entry{{"SHA256:"}, {"the fingerprint of an SSH key", "give the key itself"}},
    Entry{{"[Interface]", "[Peer]", "PrivateKey ", "PrivateKey=", "PublicKey ", "PublicKey="},
          {"a WireGuard configuration", "give just the key that follows the = sign"}},
    Entry{{"{\"", "{ \"", "{\n", "{\r\n", "\"kty\""}, {"JSON, such as a JSON Web Key (JWK)", "convert the key to PEM"}},
    Entry{{"untrusted comment:", "trusted comment:"}, {"a minisign or signify file, which ellig does not read", ""}},
    Entry{{"RW"}, {"a minisign or signify key, which ellig does not read", ""}, 56},
    Entry{{"== ed25519v1-"}, {"a key in Tor's own format, which ellig does not read", ""}},
};

bool begins_as(std::string_view text, std::string_view pattern) {
  if (pattern.ends_with('\n') && text.size() + 1 == pattern.size()) pattern.remove_suffix(1);
  if (pattern.empty() || text.size() < pattern.size()) return false;
  unsigned differences = 0;
  for (size_t i = 0; i < pattern.size(); ++i) {
    const bool is_letter = (pattern[i] | 0x20) >= 'a' && (pattern[i] | 0x20) <= 'z';
    differences |= static_cast<uint8_t>(text[i] ^ pattern[i]) & (pattern[i] == '?' ? 0U : is_letter ? 0xdfU : 0xffU);
  }
  return declassify(differences == 0);  // whether a marker is there
}

}  // namespace

std::optional<ForeignFormat> recognise_foreign(std::string_view text) {
  const size_t line_size = text::trim(text.substr(0, text::find(text, '\n'))).size();
  for (const Entry& entry : table) {
    if (entry.line_size != 0 && entry.line_size != line_size) continue;
    if (std::ranges::any_of(entry.beginnings, [&](auto pattern) { return begins_as(text, pattern); })) {
      return entry.format;
    }
  }
  return std::nullopt;
}

void keyfile::refuse_unsupported(std::string_view what) {
  throw Refusal(Cause::unsupported,
                "this is " + std::string(what) + ", which ellig does not support; " + std::string(make_one));
}

void keyfile::refuse_if_foreign(std::string_view text) {
  const auto format = recognise_foreign(text);
  if (!format) return;
  const std::string advice = format->advice.empty() ? "" : "; " + std::string(format->advice);
  throw Refusal(format->is_key ? Cause::unsupported : Cause::no_key, "this is " + std::string(format->what) + advice);
}

}  // namespace ellig
