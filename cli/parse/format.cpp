#include "parse/format.hpp"

#include <algorithm>

#include "diagnostics.hpp"
#include "ellig/audit.hpp"

namespace ellig::cli {
namespace {

const PointSizes& point_sizes(Kind kind, const Suite& suite) {
  return kind == Kind::point && suite.bare_map ? suite.bare_map->points : suite.keys;
}

}  // namespace

std::string_view describe(Kind kind) {
  constexpr auto kinds =
      std::to_array<std::string_view>({"a secret key", "a public key", "a point", "a hidden key", "a signature",
                                       "a hidden signature", "a shared secret", "a ciphertext", "a hidden ciphertext"});
  return kinds.at(static_cast<size_t>(kind));
}

bool suits(Format format, Kind kind) {
  if (format == Format::hex || format == Format::base64) return true;
  if (format == Format::raw) return kind != Kind::secret_key;
  if (format == Format::xy) return is_point(kind);
  if (format == Format::npub || format == Format::fingerprint) return kind == Kind::public_key;
  if (format == Format::nsec || format == Format::line) return kind == Kind::secret_key;
  return kind == Kind::public_key || kind == Kind::secret_key || (kind == Kind::signature && format == Format::der);
}

bool suits(Format format, Kind kind, const Suite& suite) {
  if (format == Format::xy) return point_sizes(kind, suite).coordinates.has_value();
  if (format == Format::wg) return suite.key_files.is_x25519;
  if (format == Format::der && kind == Kind::signature) return suite.signature && suite.signature->has_der;
  const std::optional<KeyFormat> own = key_format(format);
  return !own || public_encoding(*own, suite);
}

std::optional<KeyFormat> key_format(Format format) {
  switch (format) {
    case Format::pem: return KeyFormat::pem;
    case Format::der: return KeyFormat::der;
    case Format::ssh: return KeyFormat::ssh;
    case Format::age: return KeyFormat::age;
    case Format::npub:
    case Format::nsec: return KeyFormat::nostr;
    case Format::fingerprint: return KeyFormat::fingerprint;
    case Format::line: return KeyFormat::secret_line;
    default: return std::nullopt;
  }
}

std::string curves_where(const std::function<bool(const Suite&)>& holds) {
  std::vector<std::string_view> names;
  for (const Suite& suite : all_suites()) {
    if (holds(suite)) names.push_back(suite.name);
  }
  return join(names, ", ", " or ");
}

std::optional<Shape> Expected::shape_of(size_t bytes, const Suite& suite) const {
  if (is_point(kind)) {
    const Encoding x_only = encoding == Encoding::x_only ? encoding : Encoding::standard;
    for (const Encoding each : {Encoding::standard, Encoding::uncompressed, x_only}) {
      if (point_sizes(kind, suite)[each] == bytes) return Shape{kind, each};
    }
    return std::nullopt;
  }
  if (also && is_ciphertext(*also) && bytes == Expected{*also}.raw_size(suite)) return Shape{*also};
  bool fits = bytes == raw_size(suite);
  if (kind == Kind::hidden_key && !size) {
    fits = suite.hidden.allow(bytes) || (audited && std::ranges::count(audited_sizes(suite), bytes) != 0);
  }
  return fits ? std::optional(Shape{kind}) : std::nullopt;
}

std::string Expected::sizes(const Suite& suite) const {
  std::vector<std::string> all;
  for (size_t bytes = 1; bytes <= 2 * raw_size(suite) + 1; ++bytes) {
    if (shape_of(bytes, suite)) all.push_back(std::to_string(bytes));
  }
  return join(all, ", ", " or ");
}

size_t Expected::raw_size(const Suite& suite) const {
  switch (kind) {
    case Kind::secret_key: return suite.secret_size;
    case Kind::hidden_key: return size.value_or(suite.hidden.encoded);
    case Kind::signature: return suite.signature ? suite.signature->size : 0;
    case Kind::hidden_signature: return suite.signature ? suite.signature->hidden_size : 0;
    case Kind::ciphertext: return suite.kem ? suite.kem->ciphertext_size : 0;
    case Kind::hidden_ciphertext: return suite.kem ? suite.kem->hidden_ciphertext_size : 0;
    default: return point_sizes(kind, suite)[encoding].value_or(point_sizes(kind, suite).standard);
  }
}

Syntax Expected::syntax(const Suite& suite) const {
  Syntax syntax{.layout = {.size = raw_size(suite), .stride = raw_size(suite)}, .expects_pem = format == Format::pem};
  if (format == Format::raw) syntax.layout.style = Style::raw;
  if (format == Format::der && kind == Kind::signature) syntax.layout.style = Style::der;
  if (is_point(kind) || also == Kind::public_key) syntax.content = Content::public_keys;
  if (kind == Kind::secret_key) syntax.content = Content::secret_keys;
  if (is_signature(kind)) syntax.content = Content::signatures;
  return syntax;
}

std::string Curve::conflict_with(const Suite& other) const {
  const std::string conflict = concat({"this key is on ", other.name, ", but the run is on ", suite->name});
  if (origin.empty()) return concat({conflict, "; add -c ", other.name});
  return concat({conflict, " because of ", origin, "; a run has one curve"});
}

}  // namespace ellig::cli
