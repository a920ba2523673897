// libFuzzer's way in to the invariants that ELLIG_CHECK names.
#include <cstdint>

#include "fuzz/invariants.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  ellig::fuzz::ELLIG_CHECK({reinterpret_cast<const char*>(data), size});
  return 0;
}
