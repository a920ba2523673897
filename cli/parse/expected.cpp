#include "parse/expected.hpp"

#include "diagnostics.hpp"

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

std::string curves_where(const std::function<bool(const Suite&)>& holds) {
  std::vector<std::string_view> names;
  for (const Suite& suite : all_suites()) {
    if (holds(suite)) names.push_back(suite.name);
  }
  return text::join(names, ", ", " or ");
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
  const bool fits = kind == Kind::hidden_key && !size ? suite.hidden.allow(bytes) : bytes == raw_size(suite);
  return bytes != 0 && (fits || any_size) ? std::optional(Shape{kind}) : std::nullopt;
}

std::string Expected::sizes(const Suite& suite) const {
  if (any_size) return "whole";
  std::vector<std::string> all;
  for (size_t bytes = 1; bytes <= 2 * raw_size(suite) + 1; ++bytes) {
    if (shape_of(bytes, suite)) all.push_back(std::to_string(bytes));
  }
  return text::join(all, ", ", " or ");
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
  Syntax syntax{.size = raw_size(suite), .stride = raw_size(suite), .whole_chains = is_option};
  if (format == &formats::raw) syntax.style = Style::raw;
  if (format == &formats::der && kind == Kind::signature) syntax.style = Style::der;
  if (takes(Kind::public_key) || (kind == Kind::point && format != &formats::xy)) syntax.content = Content::public_keys;
  if (kind == Kind::secret_key) syntax.content = Content::secret_keys;
  if (is_signature(kind)) syntax.content = Content::signatures;
  return syntax;
}

Curve Curve::after(const Suite* named, std::string_view source) const {
  if (named == nullptr || (named == suite && !origin.empty())) return *this;
  if (origin.empty()) return {named, std::string(source)};
  throw InputError(concat({"this key is on ", named->name, ", but the run is on ", suite->name, " because of ", origin,
                           "; a run has one curve"}));
}

}  // namespace ellig::cli
