# Catch2 with its main(), behind catch.hpp, which hides the difference between versions 2 and 3.
add_library(ellig_test_support STATIC main.cpp)
target_include_directories(ellig_test_support PUBLIC ..)
target_link_libraries(ellig_test_support PUBLIC Catch2::Catch2 ellig_lib)
target_compile_definitions(ellig_test_support PUBLIC ELLIG_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(ellig_test_support PRIVATE -O0)

add_library(ellig_test_kernels STATIC kernels.cpp ${CMAKE_CURRENT_BINARY_DIR}/emulated.cpp)
target_include_directories(ellig_test_kernels PUBLIC ..)
target_link_libraries(ellig_test_kernels PUBLIC ellig_lib PkgConfig::sodium OpenSSL::Crypto)

# Without its instructions, the AVX-512 back end computes the same in plain C++.
backend(emulated_prime NAME "avx512, emulated" LANES avx512::PrimeLanes FLAGS -Wno-psabi)
backend(emulated_binary NAME "avx512, emulated" LANES avx512::BinaryLanes FLAGS -Wno-psabi)
backend(emulated_ring NAME "avx512, emulated" LANES avx512::RingLanes HEADER ring FLAGS -Wno-psabi)

option(ELLIG_EMULATE "Also test every curve on emulated AVX-512, which is slow to compile and to run" OFF)
foreach(field prime binary ring)
  get_property(curves GLOBAL PROPERTY ELLIG_CURVES_OVER_${field})
  set(backends "")
  if(ELLIG_EMULATE)
    list(APPEND backends emulated_${field})
  elseif(ELLIG_CT STREQUAL "valgrind" AND NOT ELLIG_ARCHITECTURE STREQUAL "other" AND NOT field STREQUAL "ring")
    list(APPEND backends ${field}_32)
  endif()
  foreach(curve ${curves})
    set(kernels "")
    foreach(backend ${backends})
      add_curve_kernel(ellig_test_kernels ${curve} ${backend})
      register(kernels "const ellig::Operations*" ${curve}_${backend} ${backend})
    endforeach()
    if(backends)
      get_property(path GLOBAL PROPERTY ELLIG_PATH_OF_${curve})
      string(APPEND DECLARATIONS "#include \"${path}/suites.hpp\"\n")
      string(APPEND additions "  registry.add(${curve}::suites, {${kernels}});\n")
    endif()
  endforeach()
endforeach()
file(CONFIGURE OUTPUT emulated.cpp @ONLY CONTENT [=[
#include "suite/registry.hpp"
@DECLARATIONS@
namespace ellig::test {
void add_emulated_kernels([[maybe_unused]] Registry& registry) {
@additions@}
}
]=])
