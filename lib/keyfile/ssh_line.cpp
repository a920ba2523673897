// OpenSSH's public keys: the lines of authorized_keys and known_hosts in sshd(8), and allowed_signers in ssh-keygen(1).
#include "keyfile/ssh.hpp"

namespace ellig::keyfile {
namespace {

using namespace ssh;
using text::starts_with_ignoring_case;
constexpr size_t npos = std::string_view::npos;

bool begins_with_any(std::string_view word, std::initializer_list<std::string_view> prefixes) {
  return std::ranges::any_of(prefixes, [&](auto prefix) { return starts_with_ignoring_case(word, prefix); });
}

// Up to the first blank outside double quotes, in which \" stands for a quote.
std::string_view take_field(std::string_view& line) {
  const char* start = nullptr;
  bool quoted = false;
  do {
    std::string_view word = text::take_word(line);
    if (start == nullptr) start = word.data();
    for (size_t at = 0; (at = text::find(word, '"')) != npos; word.remove_prefix(at + 1)) {
      if (at == 0 || !starts_with_ignoring_case(word.substr(at - 1), "\\")) quoted = !quoted;
    }
  } while (quoted && !line.empty());
  return {start, line.data()};
}

// A line that begins with a key of its own, whole or not, is that key's, whatever a later column says.
bool is_bare_value(std::string_view field) {
  constexpr size_t nearly_a_key = 28, longest_label = 63;  // in bytes; and in characters, of a host's name
  Secret<std::array<uint8_t, 2 * nearly_a_key>> start;
  if (starts_with_ignoring_case(field, "0x")) field.remove_prefix(2);
  for (const size_t size : {2 * nearly_a_key, 3 * nearly_a_key - 1}) {
    if (field.size() >= size && text::from_written_hex(field.substr(0, size), start)) return true;
  }
  // A long name without dots is base64 too, but it has no + / or =, and rarely both cases and the length of a key.
  SecretBytes bytes(field.size());
  const size_t size = text::from_base64(field, bytes).value_or(0);
  const bool has_length_of_key = size <= sizeof(Bytes32) + 1 || field.size() > longest_label;
  return size >= sizeof(Bytes32) && (text::has_any_of(field, "+/=") || (has_length_of_key && is_mixed_case(field)));
}

struct Line {
  std::string_view leading;  // a marker, hosts or principals, and options
  std::string_view type;
  std::string_view digits;
  std::string_view comment;
};

std::optional<Line> split(std::string_view line) {
  for (std::string_view rest = line; !rest.empty();) {
    const std::string_view field = take_field(rest);
    if (rest.empty() || starts_with_ignoring_case(field, "#") || is_bare_value(field)) break;
    std::string_view comment = rest;
    const std::string_view digits = text::take_word(comment);
    if (begins_with_any(field, {"ssh-", "ecdsa-sha2-", "sk-ssh-", "sk-ecdsa-"}) && begins_with_any(digits, {"AAAA"})) {
      return Line{{line.data(), field.data()}, field, digits, comment};
    }
  }
  return std::nullopt;
}

// As when `cat` has joined two files, the first of which lacked a final newline.
bool holds_another_key(std::string_view comment) {
  constexpr size_t shortest_blob = 68;
  while (!comment.empty()) {
    const std::string_view word = text::take_word(comment);
    if (word.size() >= shortest_blob && word.starts_with("AAAA")) return true;
  }
  return false;
}

constexpr std::string_view certificate_suffix = "-cert-v01@openssh.com";

[[noreturn]] void refuse_type(std::string_view type) {
  if (type.ends_with(certificate_suffix)) {
    throw Refusal(Cause::unsupported, "this is an SSH certificate; give the key's own .pub file");
  }
  if (type.starts_with("sk-")) refuse_unsupported("an SSH key for a security token");
  for (const auto& [known, what] : std::array<std::pair<std::string_view, std::string_view>, 5>{{
           {"ssh-rsa", "an RSA key"},
           {"ssh-dss", "a DSA key"},
           {"ssh-ed448", "an Ed448 key"},
           {"ecdsa-sha2-nistp384", "an ECDSA key on P-384"},
           {"ecdsa-sha2-nistp521", "an ECDSA key on P-521"},
       }}) {
    if (type == known) refuse_unsupported(what);
  }
  refuse_unsupported("an SSH key of an unknown type");
}

// What follows the type of a key, or the nonce of a certificate.
Key take_point(Fields& fields, const Suite& suite) {
  Key key{.suite = &suite};
  fields.require(suite.key_files.ssh_curve.empty() || take_name(fields) == suite.key_files.ssh_curve);
  set_public_key(key, bytes_of(take_name(fields)));
  return key;
}

// As in OpenSSH, to revoke a certificate is to revoke its key.
[[noreturn]] void refuse_revoked(Fields fields, const Reading& reading) {
  std::string_view type = take_name(fields);
  if (type.ends_with(certificate_suffix)) {
    type.remove_suffix(certificate_suffix.size());
    take_string(fields);
  }
  const Suite* suite = reading.suite_with(&KeyFileNames::ssh_type, type);
  throw Revocation(suite != nullptr ? std::optional(take_point(fields, *suite)) : std::nullopt);
}

}  // namespace

Key ssh::take_public_key(Fields& fields, const Reading& reading) {
  const std::string_view type = take_name(fields);
  const Suite* suite = reading.suite_with(&KeyFileNames::ssh_type, type);
  if (suite == nullptr) refuse_type(type);
  return take_point(fields, *suite);
}

SecretBytes ssh::public_key_of(const Key& key) {
  if (!has_public_key(key, KeyFormat::ssh)) throw std::invalid_argument("the secret needs its public key");
  const KeyFileNames& names = key.suite->key_files;
  SecretBytes encoded;
  put_name(encoded, names.ssh_type);
  if (!names.ssh_curve.empty()) put_name(encoded, names.ssh_curve);
  put_string(encoded, key.public_key);
  return encoded;
}

bool is_ssh_line(std::string_view record) { return split(record).has_value(); }

Key read_ssh_line(std::string_view line, const Reading& reading) {
  const std::optional<Line> parts = split(line);
  if (!parts) throw Refusal(Cause::damaged, damaged_key);
  if (holds_another_key(parts->comment)) {
    throw Refusal(Cause::damaged, "two SSH keys share this line; put a newline between them");
  }
  SshOptions options;
  bool is_revoked = false;
  for (std::string_view rest = parts->leading; !rest.empty();) {
    const std::string_view field = take_field(rest);
    is_revoked |= starts_with_ignoring_case(field, "@revoked");
    read_options(field, options);
  }
  const SecretBytes bytes = decode_base64(parts->digits, damaged_key);
  Fields fields(bytes, damaged_key);
  // The type is written twice, which tells damage from a type that we lack.
  if (Fields ahead = fields; !text::equals_ignoring_case(parts->type, take_name(ahead))) {
    throw Refusal(Cause::damaged, "the SSH key is damaged: it is not of the type that its line says");
  }
  if (is_revoked) refuse_revoked(fields, reading);
  Key key = take_public_key(fields, reading);
  fields.require_end();
  key.ssh_options = std::move(options);
  return key;
}

std::optional<Encoding> ssh_encoding(const Suite& suite) {
  const KeyFileNames& names = suite.key_files;
  return only_if(!names.ssh_type.empty(), names.ssh_curve.empty() ? Encoding::standard : Encoding::uncompressed);
}

SecretText write_ssh(const Key& key) {
  if (key.secret) return write_secret(key, "");
  SecretText line;
  append(line, key.suite->key_files.ssh_type);
  line.push_back(' ');
  append_base64(line, public_key_of(key));
  return line;
}

SecretText encrypt_ssh(const Key& key, std::string_view passphrase) { return write_secret(key, passphrase); }

}  // namespace ellig::keyfile
