// The cases of known_answers.txt.
#pragma once

#include <fstream>
#include <iterator>
#include <sstream>

#include "support/catch.hpp"
#include "support/records.hpp"

namespace ellig::test {

inline std::vector<Fields> known_answers(std::string_view operation, Curve curve) {
  std::ifstream file(ELLIG_SOURCE_DIR "/tests/lib/engine/known_answers.txt");
  const std::string start = std::string(operation) + ' ' + std::string(name(curve)) + ' ';
  std::vector<Fields> cases;
  for (std::string line; std::getline(file, line);) {
    if (!line.starts_with(start)) continue;
    std::istringstream words(line.substr(start.size()));
    cases.emplace_back(std::istream_iterator<std::string>(words), std::istream_iterator<std::string>());
  }
  REQUIRE(!cases.empty());
  return cases;
}

// One field of every case in which it has this many bytes.
template <class T>
std::vector<T> field_of(const std::vector<Fields>& cases, size_t field) {
  std::vector<T> records;
  for (const Fields& fields : cases) {
    if (fields[field].size() == 2 * sizeof(T))
      std::memcpy(&records.emplace_back(), unhex(fields[field]).data(), sizeof(T));
  }
  return records;
}

}  // namespace ellig::test
