// The cases of known_answers.txt, for tests that want exceptional records.
#pragma once

#include <fstream>

#include "support/catch.hpp"
#include "support/records.hpp"

namespace ellig::test {

struct KnownAnswer {
  Bytes input;
  std::string result;
};

// Those with one input and no options.
inline std::vector<KnownAnswer> known_answers(std::string_view operation, const Suite& suite) {
  std::ifstream file(ELLIG_SOURCE_DIR "/tests/lib/answers/known_answers.txt");
  const std::string start = std::string(operation) + ' ' + std::string(suite.name) + ' ';
  std::vector<KnownAnswer> cases;
  for (std::string line; std::getline(file, line);) {
    const size_t end = line.find(" = ");
    if (!line.starts_with(start) || line.find(' ', start.size()) != end) continue;
    cases.push_back({unhex(line.substr(start.size(), end - start.size())), line.substr(end + 3)});
  }
  REQUIRE(!cases.empty());
  return cases;
}

}  // namespace ellig::test
