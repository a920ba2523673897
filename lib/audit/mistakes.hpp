// The known ways to make hidden keys wrongly. Each round-trips correctly, so only statistics reveal it.
#pragma once

#include <string_view>

namespace ellig::audit {

struct Mistake {
  std::string_view id;
  std::string_view title;
  std::string_view advice;
};

// An id that the catalogue lacks is a std::invalid_argument.
const Mistake& mistake_named(std::string_view id);

}  // namespace ellig::audit
