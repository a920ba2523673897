#include "records/format.hpp"

#include <algorithm>
#include <array>

#include "suggest.hpp"

namespace ellig::cli {
namespace {

constexpr std::array<std::string_view, 9> format_names{"hex", "base64", "raw", "pem", "der", "ssh", "age", "wg", "xy"};

bool suits(Format format, Kind kind) {
  switch (format) {
    case Format::hex:
    case Format::base64: return true;
    case Format::raw: return kind != Kind::secret_key;
    case Format::xy: return is_point(kind);
    default: return kind == Kind::public_key || kind == Kind::secret_key;
  }
}

std::string_view explain(Status status) {
  switch (status) {
    case Status::not_canonical: return "its encoding is not canonical";
    case Status::not_on_curve: return "it is not on the curve";
    case Status::identity: return "it is the identity";
    case Status::low_order: return "it has low order";
    case Status::mixed_order: return "it has mixed order";
    default: return "it is zero, or not below the group's order";
  }
}

}  // namespace

std::string_view describe(Kind kind) {
  constexpr std::array<std::string_view, 7> kinds{"a secret key",   "a public key", "a point",
                                                  "a hidden key",   "a signature",  "a hidden signature",
                                                  "a shared secret"};
  return kinds.at(static_cast<size_t>(kind));
}

std::string_view name(Format format) { return format_names.at(static_cast<size_t>(format)); }

std::optional<Format> chosen_format(const Arguments& arguments, const Option& option, Kind kind) {
  const auto word = arguments.text(option);
  if (!word) return std::nullopt;
  const auto* found = std::ranges::find_if(format_names, [&](std::string_view known) {
    return word->size() == known.size() && text::starts_with(*word, known);
  });
  if (found == format_names.end()) throw InputError(complain_of_unknown("format", *word, format_names));
  const auto format = static_cast<Format>(found - format_names.begin());
  if (!suits(format, kind)) throw InputError(concat({option.name, " ", *found, " is no format for ", describe(kind)}));
  return format;
}

std::optional<Curve> curve_of(Format format) {
  if (format == Format::ssh) return Curve::ed25519;
  if (format == Format::age || format == Format::wg) return Curve::curve25519;
  return std::nullopt;
}

void require_format_on(Format format, Curve curve) {
  if (const auto own = curve_of(format); own && own != curve) {
    throw InputError(concat({"the ", name(format), " format holds only ", name(*own), " keys, but the run is on ",
                             name(curve), "; if the keys are on ", name(*own), ", say -c ", name(*own)}));
  }
  if (format == Format::xy && curve == Curve::gls254) throw InputError("gls254 has no xy format; use hex");
}

void require_bare_forms(Curve curve) {
  if (curve == Curve::gls254) throw InputError("gls254 has no bare forms; leave out --bare");
}

std::optional<KeyFormat> key_format(Format format) {
  switch (format) {
    case Format::pem: return KeyFormat::pem;
    case Format::der: return KeyFormat::der;
    case Format::ssh: return KeyFormat::ssh;
    case Format::age: return KeyFormat::age;
    default: return std::nullopt;
  }
}

std::string complain_of(Kind kind, Curve curve, Status status) {
  if (status == Status::no_bare_encoding) return "this point has no bare encoding, like about half of all points";
  return concat({"this is not ", describe(kind), " on ", name(curve), ": ", explain(status)});
}

}  // namespace ellig::cli
