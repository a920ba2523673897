// What we do not read, and what to say of each.
#include "keyfile/formats.hpp"

namespace ellig {
namespace {

using namespace std::string_view_literals;

struct Entry {
  std::array<std::string_view, 6> beginnings;  // in any letter case; ? is any byte, and \n is also the end
  ForeignFormat format;
  bool (*fits)(std::string_view line) = nullptr;  // if the beginning alone could be a value of ours
};

constexpr std::string_view make_one = "'ellig keygen' makes a key that ellig can use";

bool has_size_of_minisign_key(std::string_view line) { return line.size() == 56; }

// Its version, 1 in two bytes, and then x.
bool is_stratum_key(std::string_view line) {
  std::array<uint8_t, 2 + sizeof(Bytes32)> bytes;
  return line.size() == 51 && text::from_base58_check(line, bytes) && bytes[0] == 1 && bytes[1] == 0;
}

bool is_broken_der_text(std::string_view line) {
  return !keyfile::start_of_der_text(line).empty() && !keyfile::is_der_text(line);
}

constexpr std::array table{
    Entry{{"-----BEGIN RSA "}, {"an RSA key, which ellig does not support", make_one, true}},
    Entry{{"-----BEGIN DSA PRIVATE", "-----BEGIN DSA PUBLIC"},
          {"a DSA key, which ellig does not support", make_one, true}},
    Entry{{"-----BEGIN CERTIFICATE REQUEST", "-----BEGIN NEW CERTIFICATE REQUEST"},
          {"a certificate request", "take its key out with 'openssl req -pubkey -noout -in FILE'"}},
    Entry{{"-----BEGIN PKCS7"},
          {"a PKCS#7 bundle", "take its certificates out with 'openssl pkcs7 -print_certs -in FILE'"}},
    Entry{{"-----BEGIN X509 CRL"}, {"a list of revoked certificates", ""}},
    Entry{{"-----BEGIN SSH SIGNATURE", "SSHSIG\0\0"sv}, {"an SSH signature", "check it with 'ssh-keygen -Y verify'"}},
    Entry{{"-----BEGIN PGP SIGN", "\x88?\x04\0\x16"sv, "\x89??\x04\0\x01"sv},
          {"an OpenPGP (GPG) signature", "check it with 'gpg --verify'"}},
    Entry{{"-----BEGIN PGP MESSAGE", "\x84\x5e\x03", "\x85?\x0c\x03", "\x8c\x0d\x04?\x03"},
          {"an OpenPGP (GPG) message", "decrypt it with 'gpg -d'"}},
    Entry{{"-----BEGIN PGP ", "\x98\x33\x04????\x16", "\x99??\x04????\x01", "\x94?\x04????\x16", "\x95??\x04????\x01"},
          {"an OpenPGP (GPG) key, which ellig does not support", make_one, true}},
    Entry{{"-----BEGIN AGE ", "age-encryption.org/"}, {"a file encrypted with age", "decrypt it first, with 'age -d'"}},
    Entry{{"age-plugin-"}, {"the key of an age plugin, which ellig does not support", make_one, true}},
    Entry{{"-----END "}, {"the end of a PEM block that has lost its BEGIN line", "copy the whole block again"}},
    Entry{{"---- BEGIN SSH2"},
          {"an SSH key that is not in OpenSSH's format", "convert it with 'ssh-keygen -i -f FILE'"}},
    Entry{{"PuTTY-User-Key-File"},
          {"a PuTTY key, which is not in OpenSSH's format",
           "convert it with 'puttygen FILE -O private-openssh-new -o NEW'"}},
    Entry{{"ssh-ed25519", "ssh-rsa", "ssh-dss", "ecdsa-sha2-"},
          {"a damaged SSH key", "it must read 'TYPE AAAA...' on one line"}},
    Entry{{"SHA256:"}, {"the fingerprint of an SSH key", "give the key itself"}},
    Entry{{"[Interface]", "[Peer]", "PrivateKey ", "PrivateKey=", "PublicKey ", "PublicKey="},
          {"a WireGuard configuration", "give just the key that follows the = sign"}},
    Entry{{"{\"", "{ \"", "{\n", "{\r\n", "\"kty\""}, {"JSON, such as a JSON Web Key (JWK)", "convert the key to PEM"}},
    Entry{{"untrusted comment:", "trusted comment:"}, {"a minisign or signify file, which ellig does not read", ""}},
    Entry{{"RW"}, {"a minisign or signify key, which ellig does not read", ""}, has_size_of_minisign_key},
    Entry{{"== ed25519v1-"}, {"a key in Tor's own format, which ellig does not read", ""}},
    Entry{{"ncryptsec1"}, {"an encrypted Nostr key, which ellig does not read", "export it as an nsec"}},
    Entry{{"nprofile1"}, {"a Nostr profile", "give its npub"}},
    Entry{{"9"},
          {"a Stratum V2 public key, in base58",
           "take its x out with 'base58 -dc FILE | tail -c 32 | xxd -p -c 32', and give -c secp256k1 --x-only"},
          is_stratum_key},
    Entry{{"?"},
          {"a secret key in base58, as Stratum V2 writes it",
           "convert it with '{ printf ellig-secret:secp256k1:; base58 -dc FILE | xxd -p -c 32; }'"},
          keyfile::is_stratum_secret},
    Entry{{"?"},
          {"a key in DER, as base64 or hex, that is damaged or cut short", "all of it must be on one line"},
          is_broken_der_text},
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
  const std::string_view line = text::trim(text.substr(0, text::find(text, '\n')));
  for (const Entry& entry : table) {
    const bool begins_so = std::ranges::any_of(entry.beginnings, [&](auto start) { return begins_as(text, start); });
    if (begins_so && (entry.fits == nullptr || entry.fits(line))) return entry.format;
  }
  return std::nullopt;
}

bool keyfile::is_stratum_secret(std::string_view word) {
  Secret<Bytes32> secret;
  return word.size() >= 48 && word.size() <= 50 && text::from_base58_check(word, secret);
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
