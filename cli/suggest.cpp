#include "suggest.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <vector>

#include "diagnostics.hpp"

namespace ellig::cli {
namespace {

// Levenshtein's distance, from a word in any letter case to one in lower case.
size_t distance(std::string_view typed, std::string_view known) {
  std::vector<size_t> row(known.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const uint8_t letter : bytes_of(typed)) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i < row.size(); ++i) {
      const size_t replaced = diagonal + (std::tolower(letter) == known[i - 1] ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string complain_of_unknown(std::string_view what, std::string_view word, std::span<const std::string_view> known) {
  constexpr size_t longest_quoted = 24;  // a longer word may be a secret in the wrong place
  std::string message = concat({"unknown ", what});
  if (word.size() <= longest_quoted) message += concat({" '", word, "'"});

  const auto nearest = std::ranges::min_element(known, {}, [&](auto other) { return distance(word, other); });
  if (distance(word, *nearest) <= std::min<size_t>(2, word.size() / 2)) {
    return concat({message, "; did you mean '", *nearest, "'?"});
  }
  return concat({message, "; choose from ", join(known, ", ")});
}

}  // namespace ellig::cli
