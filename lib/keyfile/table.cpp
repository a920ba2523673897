// The table of formats, and the one place that decides which of them a record is in.
#include "keyfile/formats.hpp"

namespace ellig {

namespace formats {
extern const Format age, npub, nsec, fingerprint;

// These hold bare values, which the program reads and writes in batches.
constexpr Format hex{"hex", Format::Holds::any_value}, base64{"base64", Format::Holds::any_value};
constexpr Format raw{.name = "raw", .holds = Format::Holds::any_value, .is_binary = true};
constexpr Format xy{"xy", Format::Holds::points};

// The first that recognises a record gets it.
constexpr std::array table{&hex,  &base64, &raw,       &pem, &der,         &age,        &npub,
                           &nsec, &ssh,    &wireguard, &xy,  &fingerprint, &secret_line};
}  // namespace formats

namespace {

using text::starts_with_ignoring_case;

// A format that ellig refuses, but can name.
struct Foreign {
  enum Holds : uint8_t { no_key, key, secret };

  std::array<std::string_view, 3> prefixes;
  Holds holds;
  std::string_view description;
};

// The first that matches counts.
constexpr auto foreign_formats = std::to_array<Foreign>({
    {{"-----BEGIN RSA PRIVATE", "-----BEGIN DSA PRIVATE"},
     Foreign::secret,
     "an RSA key or a DSA key, which ellig does not support"},
    {{"-----BEGIN CERTIFICATE REQUEST", "-----BEGIN NEW CERTIFICATE REQUEST"},
     Foreign::no_key,
     "a certificate request; take its key out with 'openssl req -pubkey -noout -in FILE'"},
    {{"-----BEGIN PKCS7"},
     Foreign::no_key,
     "a PKCS#7 bundle; take its certificates out with 'openssl pkcs7 -print_certs -in FILE'"},
    {{"-----BEGIN SSH SIGNATURE"}, Foreign::no_key, "an SSH signature; check it with 'ssh-keygen -Y verify'"},
    {{"-----BEGIN PGP PRIVATE"}, Foreign::secret, "an OpenPGP (GPG) key, which ellig does not support"},
    {{"-----BEGIN PGP PUBLIC"}, Foreign::key, "an OpenPGP (GPG) key, which ellig does not support"},
    {{"-----BEGIN PGP "}, Foreign::no_key, "an OpenPGP (GPG) message or signature; give it to gpg"},
    {{"-----BEGIN AGE ", "age-encryption.org/"},
     Foreign::no_key,
     "a file encrypted with age; decrypt it first, with 'age -d'"},
    {{"LS0tLS1CRUdJTiBDRVJU", "LS0tLS1CRUdJTiBQVUJM"},
     Foreign::no_key,
     "PEM inside base64; decode it with 'base64 -d'"},
    {{"LS0tLS1CRUdJTi"}, Foreign::secret, "PEM inside base64; decode it with 'base64 -d'"},
    {{"b3BlbnNzaC1rZXktdjE"}, Foreign::secret, "an OpenSSH secret key that has lost its BEGIN line"},
    {{"---- BEGIN SSH2 PUBLIC"}, Foreign::no_key, "an SSH key in RFC 4716; convert it with 'ssh-keygen -i -f FILE'"},
    {{"---- BEGIN SSH2 "}, Foreign::secret, "an SSH key in ssh.com's format; convert it with 'ssh-keygen -i -f FILE'"},
    {{"PuTTY-User-Key-File"},
     Foreign::secret,
     "a PuTTY key; convert it with 'puttygen FILE -O private-openssh-new -o NEW'"},
    {{"AGE-PLUGIN-"}, Foreign::secret, "the key of an age plugin, which ellig does not support"},
    {{"ncryptsec1"}, Foreign::secret, "an encrypted Nostr key; export it as an nsec"},
    {{"== ed25519v1-secret"}, Foreign::secret, "a key in Tor's own format, which ellig does not read"},
    {{"untrusted comment: minisign encrypted", "untrusted comment: rsign enc", "untrusted comment: signify secret"},
     Foreign::secret,
     "a minisign or signify key, which ellig does not read"},
    {{"untrusted comment:"}, Foreign::no_key, "a minisign or signify file, which ellig does not read"},
    {{"PrivateKey ", "PrivateKey=", "PrivateKey\t"}, Foreign::secret, "a WireGuard setting; give just the key after ="},
    {{"[Interface]", "[Peer]", "PublicKey "}, Foreign::no_key, "a WireGuard configuration; give just the key after ="},
    {{"SHA256:"}, Foreign::no_key, "the fingerprint of a key; give the key itself"},
    {{"{"}, Foreign::no_key, "JSON, such as a JSON Web Key (JWK); convert the key to PEM"},
});

// One public key in 16 is clamped too, so in a list every line must be.
bool is_list_of_wireguard_secrets(std::string_view text) {
  bool has_any = false;
  while (!text.empty()) {
    const std::string_view column = text::first_column(text::trim(text::take_line(text)));
    if (!column.empty() && !is_clamped_base64(column)) return false;
    has_any |= !column.empty();
  }
  return has_any;
}

}  // namespace

std::span<const Format* const> all_formats() { return formats::table; }

bool Format::suits(Kind kind) const {
  if (holds == Holds::any_value) return kind != Kind::secret_key;  // a secret key must say that it is one
  if (holds == Holds::points) return kind == Kind::public_key || kind == Kind::point;
  if (kind == Kind::signature) return this == &formats::der;
  return (kind == Kind::public_key && holds != Holds::secret_keys) ||
         (kind == Kind::secret_key && holds != Holds::public_keys);
}

bool Format::suits(Kind kind, const Suite& suite) const {
  if (!suits(kind)) return false;
  if (holds == Holds::points) return suite.keys.coordinates.has_value();
  if (kind == Kind::signature && this == &formats::der) return suite.signature && suite.signature->has_der;
  return encoding == nullptr || encoding(suite);
}

std::string formats_where(const std::function<bool(const Format&)>& holds) {
  std::vector<std::string_view> names;
  for (const Format* format : all_formats()) {
    if (holds(*format)) names.push_back(format->name);
  }
  return text::join(names, ", ", " or ");
}

std::string formats_that_suit(Kind kind, const Suite& suite) {
  return formats_where(
      [&](const Format& each) { return each.suits(kind, suite) || each.suits(kind, exchange_suite(suite)); });
}

Classification classify(std::string_view record) {
  const auto matches = [&](std::string_view prefix) {
    return !prefix.empty() && starts_with_ignoring_case(record, prefix);
  };
  for (const auto& [prefixes, holds, description] : foreign_formats) {
    if (std::ranges::any_of(prefixes, matches))
      return {.foreign = description, .is_secret = holds == Foreign::secret, .is_key = holds != Foreign::no_key};
  }
  for (const Format* format : all_formats()) {
    const std::optional<Half> half = format->recognise != nullptr ? format->recognise(record) : std::nullopt;
    if (half) return {.format = format, .is_secret = half == Half::secret_key, .is_key = true};
  }
  return {};
}

bool holds_secret_key(std::string_view contents) {
  constexpr size_t npos = std::string_view::npos, shortest_marker = 9, longest_marker = 100;
  // In DER, the key may follow certificates and stray newlines.
  for (size_t size = 0; size <= contents.size(); size = der_element_size(bytes_of(contents)).value_or(npos)) {
    for (contents.remove_prefix(size); text::find_any_of(contents.substr(0, 1), "\r\n") == 0;)
      contents.remove_prefix(1);
    if (!begins_der(contents) || classify(contents).is_secret) break;
  }
  const auto has = [&](std::string_view marker) { return text::find_ignoring_case(contents, marker) != npos; };
  const auto begins_secret = [&] { return classify(contents.substr(0, longest_marker)).is_secret; };
  if (begins_secret() || has(" PRIVATE KEY-----") || (has("\"kty\"") && has("\"d\""))) return true;
  if (is_list_of_wireguard_secrets(contents)) return true;
  // In text, it may be any word, or a value as in NAME="KEY". Text ends at the first NUL.
  for (contents = contents.substr(0, text::find(contents, '\0')); !contents.empty();) {
    const size_t size = std::min(text::find_any_of(contents, " \t\r\n\"'=,;"), contents.size() - 1);
    if (size >= shortest_marker && begins_secret()) return true;
    contents.remove_prefix(size + 1);
  }
  return false;
}

void keyfile::refuse_unsupported(std::string_view what) {
  throw KeyError("this is " + std::string(what) + ", which ellig does not support", Cause::unusable);
}

}  // namespace ellig
