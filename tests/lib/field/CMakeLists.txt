library_test(field_test fields_test.cpp linear_test.cpp)

set(backends portable portable_binary)
if(ELLIG_ARCHITECTURE STREQUAL "x86_64")
  list(APPEND backends avx2 avx2_pclmul avx2_vpclmul avx2_one_record mulx avx512 avx512_binary avx512_one_record avx512_four)
  list(APPEND backends emulated_prime emulated_binary prime_32 binary_32)
elseif(ELLIG_ARCHITECTURE STREQUAL "aarch64")
  list(APPEND backends neon pmull pmull_one_record)
endif()

foreach(backend ${backends})
  get_property(folder GLOBAL PROPERTY ELLIG_${backend}_FOLDER)
  if(folder IN_LIST ELLIG_WITHOUT)
    continue()
  endif()
  add_kernel(field_test ${backend}_probe ${backend} probe.cpp -I${PROJECT_SOURCE_DIR}/tests)
  register(probes ellig::test::Probe ${backend}_probe ${backend})
endforeach()
file(CONFIGURE OUTPUT probes.cpp @ONLY CONTENT [=[
#include "lib/field/probe.hpp"
@DECLARATIONS@
std::vector<ellig::test::ProbeKernel> ellig::test::probe_kernels() { return {@probes@}; }
]=])
target_sources(field_test PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/probes.cpp)
