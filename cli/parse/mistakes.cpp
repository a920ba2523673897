#include "parse/mistakes.hpp"

#include <algorithm>

#include "diagnostics.hpp"
#include "group/prose.hpp"

namespace ellig::cli {
namespace {

using std::string_view;
using std::to_string;

Mistake mistake(const Expected& expected, string_view finding, string_view remedy = "") {
  return {{remedy.empty() ? Cause::no_key : Cause::damaged,
           with_remedy(concat({"expected ", describe(expected.kind), ", but ", finding}), remedy)}};
}

bool has_stray_return(string_view line) { return contains(line, "\r") && !looks_binary(line); }

bool begins_as_der_in_base64(string_view text) {
  Secret<std::array<uint8_t, 18>> start;
  return text::from_base64(text.substr(0, text::base64_size(start.size())), start) == start.size() &&
         recognise_key(text_of(start)) == KeyFormat::der;
}

bool is_half_zeros(string_view text) {
  const auto zeros = static_cast<size_t>(std::ranges::count(text, '\0'));
  return text.size() >= 4 && 2 * zeros + 1 >= text.size() && zeros < text.size();
}

// What happens to text between one program and the next. The first that applies is reported.
struct Mishap {
  bool (*applies)(string_view text);
  string_view finding;
  string_view remedy;
};

constexpr auto mishaps = std::to_array<Mishap>({
    {begins_as_der_in_base64, "this is part of the base64 of a PEM block that has lost its BEGIN line",
     "copy the whole block again"},
    {is_half_zeros, "this looks like UTF-16 or UTF-32 that ellig cannot recognise", "save it as UTF-8"},
    {[](string_view text) { return contains(text, "\x1b[0m"); }, "this text has a terminal's colour codes",
     "save it without colour"},
    {has_stray_return, "lines here end in a lone CR", "convert them with: tr '\\r' '\\n'"},
    {[](string_view text) { return text == "-"; }, "this is the - that --keep-going prints for a record that failed",
     "drop that line"},
    {[](string_view text) { return contains(text, ",ellig-secret:") || contains(text, ";ellig-secret:"); },
     "this is a line from keygen whose tabs have been replaced", "put them back"},
    {looks_binary,
     "this is binary data; if it is raw bytes, give --from raw, or make it hex with: xxd -p | tr -d '\\n'", ""},
    {[](string_view text) { return text.starts_with('"') || text.starts_with('\''); }, "this is in quotes",
     "remove them"},
    {[](string_view text) { return std::ranges::any_of(bytes_of(text), [](uint8_t byte) { return byte >= 0x80; }); },
     "this text has a character that is not ASCII", ""},
});

Mistake unmarked_secret(string_view text, const Expected& expected) {
  if (read_wireguard_secret(text, Clamping::optional)) {
    return mistake(expected, "this base64 is not clamped as WireGuard's secrets are",
                   "it may be a public key; if it is a secret, 'ellig pubkey --from wg' takes it");
  }
  return mistake(expected, "this does not say that it is one",
                 "use PEM, DER, OpenSSH, age, Nostr, WireGuard or ellig-secret:CURVE:HEX");
}

std::string what_else(string_view text, string_view sizes) {
  if (is_all_hex(text)) {
    const size_t digits = text.size() - (text::starts_with_ignoring_case(text, "0x") ? 2 : 0);
    return concat({"this has ", to_string(digits), " hex digits, and ", sizes, " bytes take two each"});
  }
  if (consists_of(text, "0123456789 ,:()[]-")) return "this is neither hex nor two decimal numbers below 2^256";
  if (text::has_any_of(text, " ,;")) return "this line holds other text, or more than one value";
  return concat({"this is not ", sizes, " bytes in hex or base64, nor a key in a format that ellig reads"});
}

}  // namespace

Mistake wrong_key(bool is_secret, const Expected& expected) {
  if (is_secret) {
    return mistake(expected, "this is a secret key",
                   is_point(expected.kind) ? "'ellig pubkey' gives its public key" : "keep it to yourself");
  }
  if (expected.kind == Kind::secret_key) return mistake(expected, "this is a public key", "give the secret key's file");
  return mistake(expected, "this is a public key", expected.kind == Kind::hidden_key ? "'ellig encode' hides one" : "");
}

Mistake wrong_format(const Expected& expected) {
  return mistake(expected, concat({"this is not in the ", name(*expected.format), " format"}),
                 "leave out --from to have it recognised");
}

Mistake wrong_scheme(const Expected& expected, const Suite& suite) {
  const std::string others = curves_where([](const Suite& each) { return each.signature && each.signature->has_der; });
  return {{Cause::damaged, concat({"this is an ECDSA signature, not ", describe(expected.kind), " on ", suite.name,
                                   "; ellig has ECDSA only on ", others})}};
}

Mistake short_raw(size_t size, const Expected& expected, const Suite& suite) {
  return mistake(
      expected,
      concat({"the last record has only ", to_string(size), " of ", to_string(expected.raw_size(suite)), " bytes"}),
      "the input is cut short, or has a newline at its end, or is not raw records of that size");
}

Mistake several_keys() {
  return {{Cause::damaged, "this line holds more than one key or signature; put each on a line of its own"}};
}

Mistake diagnose(string_view text, ByteView bytes, const Expected& expected, const Suite& suite) {
  if (const std::optional<ForeignFormat> foreign = recognise_foreign(text); foreign && !has_stray_return(text)) {
    const Cause cause = foreign->is_key ? Cause::unsupported : Cause::damaged;
    return {{cause, mistake(expected, concat({"this is ", foreign->what}), foreign->advice).message}};
  }
  const bool is_raw_secret = expected.kind == Kind::secret_key && looks_binary(text) && !is_half_zeros(text);
  if (is_raw_secret) return mistake(expected, "this is binary data");
  for (const Mishap& mishap : mishaps) {
    if (mishap.applies(text)) return mistake(expected, mishap.finding, mishap.remedy);
  }
  if (expected.kind == Kind::secret_key) return unmarked_secret(text, expected);
  const std::string sizes = expected.sizes(suite);
  if (bytes.empty()) return expected.format ? wrong_format(expected) : mistake(expected, what_else(text, sizes));
  Mistake wrong_size = mistake(
      expected,
      concat({"this value has ", to_string(bytes.size()), bytes.size() == 1 ? " byte" : " bytes", ", not ", sizes}),
      is_wrapped(text, text.size(), expected.raw_size(suite))
          ? "if it is wrapped over lines, join them with: tr -d '\\n'"
          : "");
  wrong_size.bytes.assign(bytes.begin(), bytes.end());
  return wrong_size;
}

bool resembles_value(string_view argument) {
  argument = text::trim(argument);
  if (argument.size() < sizeof(Bytes32)) return false;
  SecretBytes bytes(argument.size());
  const size_t size = argument.starts_with('/') ? 0 : text::from_base64(argument, bytes).value_or(0);
  return consists_of(argument, "0123456789abcdefABCDEFx ,:()[]\n") || argument.ends_with('=') ||
         recognise_key(argument) || recognise_foreign(argument) ||
         std::ranges::any_of(all_suites(), [&](const Suite& suite) { return size == suite.keys.standard; });
}

}  // namespace ellig::cli
