#include "parse/mistakes.hpp"

#include <algorithm>

#include "diagnostics.hpp"
#include "split/text.hpp"

namespace ellig::cli {
namespace {

using Cause = KeyFault::Cause;
using std::to_string;

bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

bool has_lone_return(std::string_view line) { return contains(line, "\r") && !looks_binary(line); }

KeyFault mistake(const Expected& expected, std::string_view finding, std::string_view remedy = "") {
  return {remedy.empty() ? Cause::no_key : Cause::damaged,
          with_remedy(concat({"expected ", describe(expected.kind), ", but ", finding}), remedy)};
}

// What happens to text between one program and the next. The first that applies is reported.
struct Mishap {
  bool (*applies)(std::string_view text);
  std::string_view finding;
  std::string_view remedy;
};

constexpr std::array<Mishap, 8> mishaps{{
    {[](std::string_view text) {
       Secret<std::array<uint8_t, 18>> start;
       return text::from_base64(text.substr(0, text::base64_size(start.size())), start) == start.size() &&
              recognise_key(text_of(start)) == KeyFormat::der;
     },
     "this is the base64 of a PEM block that has lost its BEGIN line", "copy the whole block again"},
    {[](std::string_view text) {
       const auto zeros = static_cast<size_t>(std::ranges::count(text, '\0'));
       return text.size() >= 4 && 2 * zeros + 1 >= text.size() && zeros < text.size();
     },
     "this looks like UTF-16 or UTF-32 that ellig cannot recognise", "save it as UTF-8"},
    {[](std::string_view text) { return contains(text, "\x1b[0m"); }, "this text has a terminal's colour codes",
     "save it without colour"},
    {has_lone_return, "lines here end in a lone CR", "convert them with: tr '\\r' '\\n'"},
    {[](std::string_view text) { return text == "-"; },
     "this is the - that --keep-going prints for a record that failed", "drop that line"},
    {[](std::string_view text) { return (text.starts_with('"') || text.starts_with('\'')) && !looks_binary(text); },
     "this is in quotes", "remove them"},
    {[](std::string_view text) { return contains(text, ",ellig-secret:") || contains(text, ";ellig-secret:"); },
     "this is a line from keygen whose tabs have been replaced", "put them back"},
    {[](std::string_view text) {
       return !looks_binary(text) && std::ranges::any_of(bytes_of(text), [](uint8_t byte) { return byte >= 0x80; });
     },
     "this text has a character that is not ASCII", ""},
}};

// Nothing if the text is no more than a wrong value.
std::optional<KeyFault> recognise_mistake(std::string_view text, const Expected& expected) {
  if (const std::optional<ForeignFormat> foreign = recognise_foreign(text); foreign && !has_lone_return(text)) {
    const KeyFault fault = mistake(expected, concat({"this is ", foreign->what}), foreign->advice);
    return KeyFault{foreign->is_key ? Cause::unsupported : Cause::damaged, fault.message};
  }
  for (const Mishap& mishap : mishaps) {
    if (mishap.applies(text)) return mistake(expected, mishap.finding, mishap.remedy);
  }
  if (!looks_binary(text)) return std::nullopt;
  if (expected.kind == Kind::secret_key) return mistake(expected, "this is binary data");
  return mistake(expected,
                 "this is binary data; if it is raw bytes, give --from raw, or turn it into hex with 'xxd -p -c 0'");
}

std::string remedy_for_size(std::string_view text, size_t size, const Expected& expected, const Suite& suite) {
  if (is_wrapped(text, text.size(), expected.raw_size(suite))) {
    return "if the value is wrapped over lines, write it on one, as 'base64 -w0' and 'xxd -p -c 0' do";
  }
  if (expected.kind == Kind::signature && size == suite.signature->hidden_size)
    return "if it is in hidden form, give --hidden to verify";
  if (expected.kind == Kind::hidden_signature && size == suite.signature->size) return "an ordinary one has that size";
  if (expected.kind == Kind::public_key && size == suite.keys.x_only) return "if it is x alone, give --x-only";
  if (is_point(expected.kind) || expected.size) return "";
  const std::string others =
      curves_where([&](const Suite& other) { return expected.encoding_of(size, other).has_value(); });
  return others.empty() ? "" : "that is the size on " + others;
}

}  // namespace

KeyFault wrong_key(bool is_secret, const Expected& expected) {
  if (is_secret) {
    return mistake(expected, "this is a secret key",
                   is_point(expected.kind) ? "'ellig pubkey' gives its public key" : "keep it to yourself");
  }
  if (expected.kind == Kind::secret_key) return mistake(expected, "this is a public key", "give the secret key's file");
  return mistake(expected, "this is a public key", expected.kind == Kind::hidden_key ? "'ellig encode' hides one" : "");
}

KeyFault wrong_format(const Expected& expected) {
  return mistake(expected, concat({"this is not in the ", name(*expected.format), " format"}),
                 "leave out --from to have it recognised");
}

KeyFault wrong_scheme(const Expected& expected, const Suite& suite) {
  return {Cause::damaged, concat({"this is an ECDSA signature, not ", describe(expected.kind), " on ", suite.name,
                                  "; ellig has ECDSA only on ",
                                  curves_where([](const Suite& each) { return each.signature->has_der; })})};
}

KeyFault short_raw(size_t size, const Expected& expected, const Suite& suite) {
  return mistake(
      expected,
      concat({"the last record has only ", to_string(size), " of ", to_string(expected.raw_size(suite)), " bytes"}),
      "the input is cut short, or has a newline at its end, or is not raw records of that size");
}

KeyFault unmarked_secret(std::string_view text) {
  const Expected expected{Kind::secret_key};
  if (auto fault = recognise_mistake(text, expected)) return *fault;
  if (read_wireguard_secret(text, Clamping::optional)) {
    return mistake(expected, "this base64 is not clamped as WireGuard's secrets are",
                   "it may be a public key; if it is a secret, 'ellig pubkey --from wg' takes it");
  }
  return mistake(expected, "this does not say that it is one",
                 "use PEM, DER, OpenSSH, age, WireGuard or ellig-secret:CURVE:HEX");
}

KeyFault several_keys() {
  return {Cause::damaged, "this line holds more than one key or signature; put each on a line of its own"};
}

KeyFault wrong_digits(std::string_view text, std::optional<size_t> size, const Expected& expected, const Suite& suite) {
  if (auto fault = recognise_mistake(text, expected)) return *fault;
  const std::string wanted = expected.sizes(suite);
  if (size) {
    return mistake(expected,
                   concat({"this value has ", to_string(*size), *size == 1 ? " byte" : " bytes", ", not ", wanted}),
                   remedy_for_size(text, *size, expected, suite));
  }
  if (expected.format) return wrong_format(expected);
  if (is_all_hex(text)) {
    const size_t digits = text.size() - (text::starts_with_ignoring_case(text, "0x") ? 2 : 0);
    return mistake(expected,
                   concat({"this has ", to_string(digits), " hex digits, and ", wanted, " bytes take two each"}));
  }
  if (consists_of(text, "0123456789 ,:()[]-")) {
    return mistake(expected, "this is neither hex nor two decimal numbers below 2^256");
  }
  if (text.find_first_of(" ,;") != std::string_view::npos) {
    return mistake(expected, "this line holds other text, or more than one value");
  }
  return mistake(expected,
                 concat({"this is not ", wanted, " bytes in hex or base64, nor a key in a format that ellig reads"}));
}

bool resembles_value(std::string_view argument) {
  argument = text::trim(argument);
  if (argument.size() < sizeof(Bytes32)) return false;
  SecretBytes bytes(argument.size());
  const size_t size = argument.starts_with('/') ? 0 : text::from_base64(argument, bytes).value_or(0);
  return consists_of(argument, "0123456789abcdefABCDEFx ,:()[]\n") || argument.ends_with('=') ||
         recognise_key(argument) ||
         std::ranges::any_of(all_suites(), [&](const Suite& suite) { return size == suite.keys.standard; });
}

}  // namespace ellig::cli
