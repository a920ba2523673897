#include "audit/places.hpp"

#include <algorithm>
#include <set>

namespace ellig {
namespace audit {
namespace {

// The sizes below `length` of the suite's hidden strings and, if it is a curve, of any curve's plain keys.
std::set<size_t> key_sizes(const Suite& suite, size_t length) {
  std::set sizes{suite.hidden.encoded, suite.hidden.representative.value_or(suite.hidden.encoded)};
  if (suite.kem) sizes.insert(suite.kem->hidden_ciphertext_size);
  for (const Suite& other : all_suites()) {
    if (!suite.kem && !other.kem) sizes.insert(other.audit.plain_size);
  }
  return {sizes.begin(), sizes.lower_bound(length)};
}

}  // namespace

bool is_audited_size(const Suite& suite, size_t size) { return std::ranges::count(audited_sizes(suite), size) > 0; }

const Suite* curve_of(const Suite& suite) {
  if (!suite.kem) return &suite;
  return suite.kem->hybrid ? suite_named(suite.kem->hybrid->curve) : nullptr;
}

std::vector<KeyPlace> end_places(const Suite& suite, size_t length) {
  std::vector<KeyPlace> places;
  for (const Suite* each : {suite.kem ? &suite : nullptr, curve_of(suite)}) {
    if (each == nullptr || is_audited_size(*each, length)) continue;
    for (const size_t size : key_sizes(*each, length))
      places.insert(places.end(), {{each, 0, size}, {each, length - size, size}});
  }
  return places;
}

std::vector<KeyPlace> places_to_screen(const Suite& suite, size_t length) {
  std::vector<KeyPlace> places;
  const Suite* curve = curve_of(suite);
  if (curve == nullptr) return places;
  for (const size_t size : key_sizes(*curve, length)) {
    for (size_t offset = 0; offset + size <= length; ++offset) places.push_back({curve, offset, size});
  }
  return places;
}

}  // namespace audit

std::vector<size_t> audited_sizes(const Suite& suite) {
  if (suite.kem) {
    const std::set sizes{suite.keys.standard, suite.hidden.encoded, suite.kem->ciphertext_size,
                         suite.kem->hidden_ciphertext_size};
    return {sizes.begin(), sizes.end()};
  }
  const size_t longest = suite.hidden.encoded;
  const std::set sizes{suite.hidden.representative.value_or(longest), suite.audit.plain_size, suite.keys.standard,
                       longest};
  return {sizes.begin(), sizes.upper_bound(longest)};
}

bool KeyPlace::fits_hidden_key() const {
  return suite->hidden.allow(size) || (suite->kem && size == suite->kem->hidden_ciphertext_size);
}

}  // namespace ellig
