// What a command expects its records to be, and on which curve.
#pragma once

#include "split/splitter.hpp"

namespace ellig::cli {

// With its article: "a public key".
std::string_view describe(Kind kind);

constexpr bool is_point(Kind kind) { return kind == Kind::public_key || kind == Kind::point; }
constexpr bool is_signature(Kind kind) { return kind == Kind::signature || kind == Kind::hidden_signature; }
constexpr bool is_ciphertext(Kind kind) { return kind == Kind::ciphertext || kind == Kind::hidden_ciphertext; }

// "a, b or c": the curves for which this holds.
std::string curves_where(const std::function<bool(const Suite&)>& holds);

// What bytes of some size are taken for.
struct Shape {
  Kind kind;
  Encoding encoding = Encoding::standard;

  bool operator==(const Shape&) const = default;
};

// This holds whatever the curve turns out to be.
struct Expected {
  Kind kind;
  const Format* format = nullptr;          // that of --from
  std::optional<Kind> also = {};           // a second kind, for a record that plainly is one
  std::optional<size_t> size = {};         // of hidden keys, if only one will do
  Encoding encoding = Encoding::standard;  // of raw points; x-only keys are read only if this says so
  bool any_size = false;                   // text may have any number of bytes
  bool is_pair = false;                    // each line goes on with a peer, which is parsed separately
  bool is_option = false;                  // such as -r, which has no --from, and takes only the first key of a chain
  bool refuses_clamped = false;            // because the value will be published, and may be a WireGuard secret
  std::string_view hint = {};              // the command's advice for a bare value that it cannot use
  std::string_view raw_hint = {};          // and for binary input, if --from raw is not enough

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

  // The curve after a key from `source`, which may have named one. A conflict is an InputError.
  [[nodiscard]] Curve after(const Suite* named, std::string_view source) const;
};

}  // namespace ellig::cli
