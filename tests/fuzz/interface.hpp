#pragma once

#include <string_view>

namespace ellig::fuzz {

struct Outcome {
  std::string_view function;
  int status;
};

// Makes one call of the C interface, with the lengths, null pointers and contents that the data chooses. Throws if the
// call breaks a promise of ellig.h.
Outcome call_interface(std::string_view data);

}  // namespace ellig::fuzz
