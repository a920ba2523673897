#include "records/misfit.hpp"

#include <algorithm>

namespace ellig::cli {
namespace {

using std::to_string;

bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

bool consists_of(std::string_view text, std::string_view characters) {
  return !text.empty() && text.find_first_not_of(characters) == std::string_view::npos;
}

[[noreturn]] void refuse(const Expected& expected, std::string_view finding, std::string_view remedy = "") {
  const std::string cause = concat({"expected ", describe(expected.kind), ", but ", finding});
  throw InputError(with_remedy(cause, remedy.empty() ? expected.remedy : remedy));
}

// Returns if the text is no more than a wrong value.
void refuse_foreign(std::string_view text, const Expected& expected) {
  const auto begins = [&](std::string_view prefix) { return text::starts_with(text, prefix); };
  if (text.size() >= 4 && 2 * static_cast<size_t>(std::ranges::count(text, '\0')) + 1 >= text.size() &&
      !consists_of(text, {"\0", 1})) {
    refuse(expected, "this looks like UTF-16 or UTF-32 that ellig cannot recognise", "save it as UTF-8");
  }
  if (contains(text, "\x1b[0m")) refuse(expected, "this text has a terminal's colour codes", "save it without colour");
  if (looks_binary(text)) {
    const std::string remedy = "if it is raw bytes, give --from raw, or turn it into hex with 'xxd -p -c 0'";
    refuse(expected, "this is binary data",
           expected.kind == Kind::secret_key ? "" : with_remedy(remedy, expected.remedy));
  }
  if (contains(text, "\r")) refuse(expected, "lines here end in a lone CR", "convert them with: tr '\\r' '\\n'");
  if (text == "-") {
    refuse(expected, "this is the - that --keep-going prints for a record that failed", "drop that line");
  }
  if (begins("-----END ")) refuse(expected, "this PEM block has lost its BEGIN line", "copy the whole block again");
  if (begins("---- BEGIN SSH2") || begins("PuTTY-User-Key-File")) {
    refuse(expected, "this SSH key is not in OpenSSH's format", "convert it with 'ssh-keygen -i -f FILE' or puttygen");
  }
  if (begins("ssh-")) refuse(expected, "this SSH key is damaged", "it must read 'ssh-ed25519 AAAA...' on one line");
  if (begins("[Interface]") || begins("[Peer]") || begins("PrivateKey") || begins("PublicKey")) {
    refuse(expected, "this is a WireGuard configuration", "give just the key that follows the = sign");
  }
  if (begins("\"") || begins("'")) refuse(expected, "this is in quotes", "remove them");
  if (std::ranges::any_of(bytes_of(text), [](uint8_t byte) { return byte >= 0x80; })) {
    refuse(expected, "this text has a character that is not ASCII");
  }
}

std::string_view remedy_for_size(size_t digits, size_t size, const Expected& expected) {
  const bool is_wrapped = (digits == 60 && size == 30) || (digits == 76 && size == 57) || (digits == 64 && size == 48);
  if (is_wrapped) return "if the value is wrapped over lines, write it on one, as 'base64 -w0' and 'xxd -p -c 0' do";
  if (expected.kind == Kind::signature && size == 96) return "if it is in hidden form, give --hidden";
  if (expected.kind == Kind::hidden_signature && size == 64) return "an ordinary one has that size";
  const bool is_signature = expected.kind == Kind::signature || expected.kind == Kind::hidden_signature;
  return is_signature && (size == 48 || size == 64 || size == 96) ? "if it is on another curve, give -c" : "";
}

}  // namespace

void refuse_key(bool is_secret, const Expected& expected) {
  if (is_secret) {
    refuse(expected, "this is a secret key",
           is_point(expected.kind) ? "'ellig pubkey' gives its public key" : "keep it to yourself");
  }
  if (expected.kind == Kind::secret_key) refuse(expected, "this is a public key", "give the secret key's file");
  refuse(expected, "this is a public key", expected.kind == Kind::hidden_key ? "'ellig encode' hides one" : "");
}

void refuse_format(const Expected& expected) {
  refuse(expected, concat({"this is not in the ", name(*expected.format), " format"}),
         "leave out --from to have it recognised");
}

void refuse_short_raw(size_t size, const Expected& expected) {
  refuse(expected, concat({"the last record has only ", to_string(size), " of ", to_string(expected.size), " bytes"}),
         "the input is cut short, or has a newline at its end, or is not raw records of that size");
}

void refuse_bare_secret(std::string_view text) {
  const Expected expected{Kind::secret_key};
  refuse_foreign(text, expected);
  Secret<Bytes32> bytes;
  if (text::from_base64(text, bytes) == bytes.size()) {
    refuse(expected, "this base64 is not clamped as WireGuard's secrets are", "it may be a public key");
  }
  refuse(expected, "this does not say that it is one",
         "use PEM, DER, OpenSSH, age, WireGuard or ellig-secret:CURVE:HEX");
}

void refuse_digits(std::string_view text, std::optional<size_t> size, const Expected& expected) {
  refuse_foreign(text, expected);
  const std::string wanted = expected.size == 0 ? "32 or 64" : to_string(expected.size);
  if (size) {
    refuse(expected, concat({"this value has ", to_string(*size), *size == 1 ? " byte" : " bytes", ", not ", wanted}),
           remedy_for_size(text.size(), *size, expected));
  }
  if (expected.format) refuse_format(expected);
  if (is_all_hex(text)) {
    const size_t digits = text.size() - (text::starts_with(text, "0x") ? 2 : 0);
    refuse(expected, concat({"this has ", to_string(digits), " hex digits, and ", wanted, " bytes take two each"}));
  }
  if (consists_of(text, "0123456789 ,:()[]-")) {
    refuse(expected, "this is neither hex nor two decimal numbers below 2^256");
  }
  if (contains(text, " ") || contains(text, ",") || contains(text, ";")) {
    refuse(expected, "this line holds other text, or more than one value");
  }
  refuse(expected, concat({"this is not ", wanted, " bytes in hex or base64, nor a key in a format that ellig reads"}));
}

bool is_all_hex(std::string_view text) {
  if (text::starts_with(text, "0x")) text.remove_prefix(2);
  return consists_of(text, "0123456789abcdefABCDEF");
}

bool resembles_value(std::string_view argument) {
  constexpr size_t shortest = 32;
  Secret<Bytes32> bytes;
  argument = text::trim(argument);
  return argument.size() >= shortest &&
         (consists_of(argument, "0123456789abcdefABCDEFx ,:()[]\n") || argument.ends_with('=') ||
          recognise_key(argument) ||
          (!argument.starts_with('/') && text::from_base64(argument, bytes) == bytes.size()));
}

}  // namespace ellig::cli
