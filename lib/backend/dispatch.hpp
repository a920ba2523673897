// Which back ends run on this CPU.
#pragma once

#include <string_view>

namespace ellig {

struct Backend {
  std::string_view name;      // "avx2 (vpclmulqdq)"
  std::string_view family;    // "avx2", as the user chooses it
  std::string_view features;  // all that its code may use, between spaces
  bool is_for_one_record;     // it has no lanes that one record would leave idle

  [[nodiscard]] bool runs_here() const;
};

}  // namespace ellig
