// OpenSSH's public keys: the lines of authorized_keys and known_hosts in sshd(8), and allowed_signers in ssh-keygen(1).
#include "keyfile/ssh.hpp"

namespace ellig::keyfile {
namespace {

using namespace std::string_view_literals;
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
  Secret<std::array<uint8_t, 128>> bytes;
  constexpr size_t nearly_a_key = 28;
  if (starts_with_ignoring_case(field, "0x")) field.remove_prefix(2);
  if (text::from_hex(field.substr(0, 2 * nearly_a_key), std::span(bytes).first(nearly_a_key))) return true;
  if (field.size() >= 3 * nearly_a_key && text::find(field, ':') == 2) return true;
  return text::from_base64(field, bytes).value_or(0) >= sizeof(Bytes32);
}

// Options with a value have it in quotes. The others are told from names of hosts and people by this list.
bool is_options(std::string_view field) {
  const std::string listed = "," + std::string(field) + ",";
  const auto has = [&](std::string_view part) { return text::find_ignoring_case(listed, part) != npos; };
  return std::ranges::any_of(std::array{"=\""sv, ",@"sv, ",cert-authority,"sv, ",restrict,"sv, ",verify-required,"sv,
                                        ",no-touch-required,"sv, "-forwarding,"sv, ",pty,"sv, ",no-pty,"sv,
                                        "user-rc,"sv, ",namespaces="sv, ",valid-after="sv, ",valid-before="sv},
                             has);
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
  constexpr size_t shortest_key = 68;
  while (!comment.empty()) {
    const std::string_view word = text::take_word(comment);
    if (word.size() >= shortest_key && word.starts_with("AAAA")) return true;
  }
  return false;
}

[[noreturn]] void refuse_type(std::string_view type) {
  if (type.ends_with("-cert-v01@openssh.com")) {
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

}  // namespace

Key ssh::take_public_key(Fields& fields, const Reading& reading) {
  const std::string_view type = take_name(fields);
  Key key{.suite = reading.suite_with(&KeyFileNames::ssh_type, type)};
  if (key.suite == nullptr) refuse_type(type);
  const std::string_view curve = key.suite->key_files.ssh_curve;
  fields.require(curve.empty() || take_name(fields) == curve);
  set_public_key(key, bytes_of(take_name(fields)));
  return key;
}

bool is_ssh_line(std::string_view record) { return split(record).has_value(); }

Key read_ssh_line(std::string_view line, const Reading& reading) {
  const std::optional<Line> parts = split(line);
  if (!parts) throw Refusal(Cause::damaged, ssh::damaged);
  if (holds_another_key(parts->comment)) {
    throw Refusal(Cause::damaged, "two SSH keys share this line; put a newline between them");
  }
  bool has_options = false;
  for (std::string_view rest = parts->leading; !rest.empty();) {
    const std::string_view field = take_field(rest);
    if (begins_with_any(field, {"@revoked"})) throw Refusal(Cause::revoked, "this SSH key is marked @revoked");
    has_options |= is_options(field);
  }
  const SecretBytes bytes = decode_base64(parts->digits, ssh::damaged);
  Fields fields(bytes, ssh::damaged);
  // The type is written twice, which tells damage from a type that we lack.
  if (Fields ahead = fields; !text::equals_ignoring_case(parts->type, ssh::take_name(ahead))) {
    throw Refusal(Cause::damaged, "the SSH key is damaged: it is not of the type that its line says");
  }
  Key key = ssh::take_public_key(fields, reading);
  fields.require(fields.rest().empty());
  key.has_ssh_options = has_options;
  return key;
}

SecretText write_ssh_line(const Key& key) {
  const KeyFileNames& names = key.suite->key_files;
  SecretText encoded;
  for (const std::string_view field : {names.ssh_type, names.ssh_curve, text_of(key.public_key)}) {
    if (field.empty()) continue;
    encoded.insert(encoded.end(), {0, 0, static_cast<char>(field.size() >> 8U), static_cast<char>(field.size())});
    append(encoded, field);
  }
  SecretText line(names.ssh_type.begin(), names.ssh_type.end());
  line.push_back(' ');
  append_base64(line, bytes_of(text_of(encoded)));
  return line;
}

}  // namespace ellig::keyfile
