// OpenSSH's public keys: the lines of authorized_keys and known_hosts in sshd(8), and allowed_signers in ssh-keygen(1).
#include "keyfile/ssh.hpp"

namespace ellig {
namespace {

using namespace keyfile;
using namespace ssh;

struct SshLine {
  std::string_view leading;  // a marker, hosts or principals, and options
  std::string_view type;
  std::string_view digits;
  std::string_view comment;
};

std::optional<SshLine> split_ssh_line(std::string_view line) {
  for (std::string_view rest = line; !rest.empty();) {
    const std::string_view field = take_field(rest);
    const auto begins_with = [&](std::string_view prefix) { return text::starts_with_ignoring_case(field, prefix); };
    if (rest.empty() || begins_with("#")) break;
    std::string_view comment = rest;
    const std::string_view digits = text::take_word(comment);
    const bool is_type = begins_with("ssh-") || begins_with("ecdsa-sha2-") || begins_with("sk-");
    if (is_type && digits.starts_with("AAAA")) return SshLine{{line.data(), field.data()}, field, digits, comment};
  }
  return std::nullopt;
}

constexpr std::string_view certificate_suffix = "-cert-v01@openssh.com";

const Suite& suite_of_type(std::string_view type, const KeyReader& reader) {
  if (const Suite* suite = suite_with(reader, &KeyFileNames::ssh_type, type)) return *suite;
  if (type.ends_with(certificate_suffix))
    throw KeyError("this is an SSH certificate; give the key's own .pub file", Cause::unusable);
  const bool is_name = type.size() < 40 && contains(type, "-");  // which the digits of a secret are not
  refuse_unsupported(type == "ssh-rsa" ? "an RSA key"
                                       : "an SSH key of type " + std::string(is_name ? type : "unknown"));
}

std::optional<Encoding> ssh_encoding(const Suite& suite) {
  const KeyFileNames& names = suite.key_files;
  return only_if(!names.ssh_type.empty(), names.ssh_curve.empty() ? Encoding::standard : Encoding::uncompressed);
}

// What follows the type of a key, or the nonce of a certificate.
Key take_point(Fields& fields, const Suite& suite) {
  Key key{.suite = &suite};
  fields.require(suite.key_files.ssh_curve.empty() || take_name(fields) == suite.key_files.ssh_curve);
  set_public_key(key, bytes_of(take_name(fields)));
  fields.require(key.encoding == ssh_encoding(suite));  // or another spelling could escape a revocation
  return key;
}

Key read_ssh(std::string_view record, const KeyReader& reader) {
  if (begins_pem(record)) return formats::pem.read(record, reader);
  const SshLine line = split_ssh_line(record).value();
  // `cat` does this when the first of two files lacks its final newline.
  if (contains(line.comment, " AAAA")) throw KeyError("two SSH keys share this line; put a newline between them");
  const SshOptions options = read_options(line.leading);
  const SecretBytes bytes = decode_base64(line.digits, damaged_key);
  Fields fields(bytes, damaged_key);
  // The type is written twice, which tells damage from a type that we lack.
  std::string_view type = take_name(fields);
  fields.require(text::equals_ignoring_case(line.type, type));
  // As in OpenSSH, revoking a certificate revokes its key.
  const bool revokes_certificate = options.is_revoked && type.ends_with(certificate_suffix);
  if (revokes_certificate) {
    type.remove_suffix(certificate_suffix.size());
    take_string(fields);
  }
  Key key = take_point(fields, suite_of_type(type, reader));
  if (!revokes_certificate) fields.require_end();
  key.ssh_options = options;
  return key;
}

std::optional<Half> recognise_ssh(std::string_view record) {
  if (text::starts_with_ignoring_case(record, "-----BEGIN OPENSSH PRIVATE")) return Half::secret_key;
  return only_if(split_ssh_line(record).has_value(), Half::public_key);
}

SecretText write_ssh(const Key& key, std::string_view passphrase) {
  if (key.secret) return write_secret(key, passphrase);
  SecretText line;
  append(line, key.suite->key_files.ssh_type);
  line.push_back(' ');
  append_base64(line, public_key_of(key));
  return line;
}

}  // namespace

constexpr Format formats::ssh{.name = "ssh",
                              .holds = Format::Holds::keys,
                              .can_encrypt = true,
                              .recognise = recognise_ssh,
                              .read = read_ssh,
                              .encoding = ssh_encoding,
                              .write = write_ssh};

Key keyfile::ssh::take_public_key(Fields& fields, const KeyReader& reader) {
  const Suite& suite = suite_of_type(take_name(fields), reader);
  return take_point(fields, suite);
}

SecretBytes keyfile::ssh::public_key_of(const Key& key) {
  const KeyFileNames& names = key.suite->key_files;
  SecretBytes encoded;
  put_name(encoded, names.ssh_type);
  if (!names.ssh_curve.empty()) put_name(encoded, names.ssh_curve);
  put_string(encoded, key.public_key);
  return encoded;
}

}  // namespace ellig
