// What a record can hold, and how it can be spelt.
#pragma once

#include <optional>
#include <string_view>

#include "arguments.hpp"
#include "ellig/keyfile.hpp"

namespace ellig::cli {

enum class Kind : uint8_t { secret_key, public_key, point, hidden_key, signature, hidden_signature, shared_secret };

enum class Format : uint8_t { hex, base64, raw, pem, der, ssh, age, wg, xy, verdict };  // the last is "ok" or "bad"

// With its article: "a public key".
std::string_view describe(Kind kind);
std::string_view name(Format format);

constexpr bool is_point(Kind kind) { return kind == Kind::public_key || kind == Kind::point; }
constexpr bool is_key(Kind kind) { return is_point(kind) || kind == Kind::secret_key; }
constexpr bool is_binary(Format format) { return format == Format::raw || format == Format::der; }

// The format that --from or --to gives, which must suit the kind.
std::optional<Format> chosen_format(const Arguments& arguments, const Option& option, Kind kind);

// The one curve whose keys a format holds, if there is just one.
std::optional<Curve> curve_of(Format format);
void require_format_on(Format format, Curve curve);
void require_bare_forms(Curve curve);

// The library's name for a format that says what it holds.
std::optional<KeyFormat> key_format(Format format);

// Why the engine refused a record.
std::string complain_of(Kind kind, Curve curve, Status status);

}  // namespace ellig::cli
