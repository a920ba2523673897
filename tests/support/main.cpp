#define CATCH_CONFIG_RUNNER
#include <cstdlib>
#include <fstream>

#include "support/catch.hpp"

namespace {
bool has_skipped = false;
}

void ellig::test::note_skip(const std::string& reason) {
  WARN("skipped: " + reason);
  has_skipped = true;
  if (const char* list = std::getenv("ELLIG_SKIPS"))
    std::ofstream(list, std::ios::app) << Catch::getResultCapture().getCurrentTestName() << ": " << reason << '\n';
}

int main(int argc, char** argv) {
  constexpr int skipped = 77;
  if (Catch::Session().run(argc, argv) != 0) return 1;  // it gives the number of failures, which may be 77
  return has_skipped ? skipped : 0;
}
