// What a record can hold, and how it can be written.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ellig/keyfile.hpp"
#include "group/grouper.hpp"

namespace ellig::cli {

enum class Format : uint8_t { hex, base64, raw, pem, der, ssh, age, wg, xy, npub, fingerprint, nsec, line };

inline constexpr auto format_names = std::to_array<std::string_view>(
    {"hex", "base64", "raw", "pem", "der", "ssh", "age", "wg", "xy", "npub", "fingerprint", "nsec", "line"});
constexpr std::string_view name(Format format) { return format_names.at(static_cast<size_t>(format)); }

// With its article: "a public key".
std::string_view describe(Kind kind);

constexpr bool is_point(Kind kind) { return kind == Kind::public_key || kind == Kind::point; }
constexpr bool is_signature(Kind kind) { return kind == Kind::signature || kind == Kind::hidden_signature; }
constexpr bool is_ciphertext(Kind kind) { return kind == Kind::ciphertext || kind == Kind::hidden_ciphertext; }
constexpr bool is_binary(Format format) { return format == Format::raw || format == Format::der; }

// Whether a format holds values of this kind at all, and whether it does on this curve.
bool suits(Format format, Kind kind);
bool suits(Format format, Kind kind, const Suite& suite);

// The library's name for a format that says what it holds.
std::optional<KeyFormat> key_format(Format format);

// "a, b or c": the curves for which this holds.
std::string curves_where(const std::function<bool(const Suite&)>& holds);

// Under --keep-going, whether an SSH or PEM key on this curve sets the run's curve. Scripts rely on the others being
// passed over.
inline bool leads_mixed_lists(const Suite& suite) { return suite.sealing.has_version_1; }

// What bytes of some size are taken for.
struct Shape {
  Kind kind;
  Encoding encoding = Encoding::standard;

  bool operator==(const Shape&) const = default;
};

// What the records of an input should be, whatever their curve turns out to be.
struct Expected {
  Kind kind;
  std::optional<Format> format = {};
  std::optional<Kind> also = {};           // another kind, for a record that plainly is one
  std::optional<size_t> size = {};         // of hidden keys, if only one will do
  bool audited = false;                    // hidden keys may have any size that an audit takes
  bool of_any_size = false;                // or any one size at all, that of --size or of the first few
  Encoding encoding = Encoding::standard;  // of raw points; x-only keys are read only if this says so
  bool is_pair = false;                    // each line goes on with a peer, which is parsed on its own
  bool doubts_clamped = false;             // base64 that could be a WireGuard secret is refused

  // What a refusal may suggest, once it has checked that it would work.
  bool offers_hidden_key = false;
  bool offers_bare = false;
  bool offers_keep_going = false;
  std::string_view remedy = {};  // for a value that is something else

  [[nodiscard]] bool takes(Kind other) const { return other == kind || other == also; }

  // Nothing unless values of this size are expected.
  [[nodiscard]] std::optional<Shape> shape_of(size_t bytes, const Suite& suite) const;
  [[nodiscard]] std::string sizes(const Suite& suite) const;  // "32 or 64"
  [[nodiscard]] size_t raw_size(const Suite& suite) const;

  [[nodiscard]] Syntax syntax(const Suite& suite) const;
};

// The one curve of a run.
struct Curve {
  const Suite* suite;
  std::string origin = {};  // "-c", or the file of the key that named it; empty if it is only the default

  // The curve once a key from `source` has been seen, which may have named one.
  [[nodiscard]] Curve after(const Suite* named, std::string_view source) const {
    return origin.empty() && named != nullptr ? Curve{named, std::string(source)} : *this;
  }

  // What to say of a key on another curve.
  [[nodiscard]] std::string conflict_with(const Suite& other) const;
};

}  // namespace ellig::cli
