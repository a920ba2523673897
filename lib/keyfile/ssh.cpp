// OpenSSH: the lines of sshd(8)'s authorized_keys, and the secret keys of its PROTOCOL.key.
#include <algorithm>

#include "keyfile/formats.hpp"

namespace ellig::keyfile {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view ed25519_type = "ssh-ed25519";
constexpr const char* damaged = "the SSH key is damaged";

bool is_key_type(std::string_view word) {
  return std::ranges::any_of(std::array{"ssh-"sv, "ecdsa-sha2-"sv, "sk-ssh-"sv, "sk-ecdsa-"sv},
                             [&](std::string_view prefix) { return text::starts_with(word, prefix); });
}

// The line from the first blank outside double quotes, in which \" stands for a quote.
std::string_view after_options(std::string_view line) {
  bool quoted = false;
  do {
    std::string_view word = text::take_word(line);
    for (size_t at = 0; (at = text::find(word, "\"")) != std::string_view::npos; word.remove_prefix(at + 1)) {
      if (at == 0 || !text::starts_with(word.substr(at - 1), "\\")) quoted = !quoted;
    }
  } while (quoted && !line.empty());
  return line;
}

// The word after the key's type. Options may come first, or the host names of known_hosts.
std::string_view encoded_key(std::string_view line) {
  for (std::string_view rest : {line, after_options(line)}) {
    if (!is_key_type(text::take_word(rest))) continue;
    const std::string_view word = text::take_word(rest);
    if (text::starts_with(word, "AAAA")) return word;
  }
  return {};
}

size_t take_number(Fields& fields) { return big_endian(fields.take_public(4)); }
Fields take_string(Fields& fields) { return {fields.take(take_number(fields)), damaged}; }
std::string_view take_name(Fields& fields) { return text_of(fields.take_public(take_number(fields))); }

Key take_public_key(Fields& fields) {
  const std::string_view type = take_name(fields);
  if (type.ends_with("-cert-v01@openssh.com")) {
    throw InputError("this is an SSH certificate; give the key's own .pub file");
  }
  if (type.starts_with("sk-")) refuse_unsupported("an SSH key for a security token");
  if (type.starts_with("ecdsa-")) refuse_unsupported("an ECDSA key");
  if (type == "ssh-rsa") refuse_unsupported("an RSA key");
  if (type == "ssh-dss") refuse_unsupported("a DSA key");
  fields.require(type == ed25519_type);
  return Fields(fields.take_public(take_number(fields)), damaged).key(Curve::ed25519, false);
}

}  // namespace

bool is_ssh_line(std::string_view record) { return !encoded_key(record).empty(); }

Key read_ssh_line(std::string_view line) {
  const std::string_view digits = encoded_key(line);
  const SecretBytes bytes = decode_base64(digits, damaged);
  Fields fields(bytes, damaged);
  Key key = take_public_key(fields);
  fields.require(fields.rest().empty());
  const std::string_view comment(digits.end(), line.end());
  if (comment.find("ssh-ed25519 AAAA") != std::string_view::npos) {
    throw InputError("two SSH keys share this line; put a newline between them");
  }
  return key;
}

Key read_ssh_secret(ByteView bytes) {
  constexpr auto magic = "openssh-key-v1\0"sv;
  Fields file(bytes, damaged);
  file.require(text_of(file.take_public(magic.size())) == magic);
  const std::string_view cipher = take_name(file);
  take_string(file);  // the key derivation
  take_string(file);  // and its options
  file.require(take_number(file) == 1);
  Fields public_part = take_string(file);
  const Bytes32 public_key = take_public_key(public_part).bytes;
  if (cipher != "none") {
    throw InputError(
        "this OpenSSH secret key is encrypted, which ellig cannot read; for the public key use its .pub file, "
        "or else remove the passphrase from a copy with 'ssh-keygen -p -f COPY'");
  }

  Fields secret_part = take_string(file);
  const size_t check = take_number(secret_part);
  file.require(take_number(secret_part) == check && take_public_key(secret_part).bytes == public_key);
  Fields pair = take_string(secret_part);
  const Fields seed(pair.take(sizeof(Bytes32)), damaged);
  file.require(std::ranges::equal(pair.take_public(sizeof(Bytes32)), public_key));
  return seed.key(Curve::ed25519, true);
}

SecretText write_ssh_line(const Bytes32& key) {
  SecretText encoded;
  for (const std::string_view field : {ed25519_type, text_of(key)}) {
    encoded.insert(encoded.end(), {0, 0, 0, static_cast<char>(field.size())});
    append(encoded, field);
  }
  SecretText line(ed25519_type.begin(), ed25519_type.end());
  line.push_back(' ');
  append_base64(line, bytes_of(text_of(encoded)));
  return line;
}

}  // namespace ellig::keyfile
