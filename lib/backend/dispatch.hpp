// Which back ends run on this CPU.
#pragma once

#include <string_view>

namespace ellig {

struct Backend {
  std::string_view name;      // "avx2 (vpclmulqdq)"
  std::string_view family;    // "avx2", as the user chooses it
  std::string_view features;  // all that its code may use, between spaces
  bool is_lone;               // it computes one record at a time

  [[nodiscard]] bool runs_here() const;
};

}  // namespace ellig
