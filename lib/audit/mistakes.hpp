// The known ways to make hidden keys wrongly. Each round-trips correctly, so only statistics reveal it.
#pragma once

#include <string_view>

namespace ellig::audit {

struct Mistake {
  std::string_view id;
  std::string_view title;
  std::string_view advice;
};

// Throws std::invalid_argument for an id that the catalogue lacks.
const Mistake& mistake_named(std::string_view id);

}  // namespace ellig::audit
