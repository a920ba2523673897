# The tests of the arithmetic, and the kernels that exist only for them.
add_library(ellig_test_kernels STATIC ../support/kernels.cpp)
target_include_directories(ellig_test_kernels PUBLIC ${PROJECT_SOURCE_DIR}/lib ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(ellig_test_kernels PUBLIC ellig_lib PkgConfig::sodium OpenSSL::Crypto)
if(ELLIG_ARCHITECTURE STREQUAL "x86_64")
  add_kernel(ellig_test_kernels emulated_prime "avx512, emulated" avx512/prime.cpp -Wno-psabi)
  add_kernel(ellig_test_kernels emulated_binary "avx512, emulated" avx512/binary.cpp -Wno-psabi)
endif()

ellig_test(engine_test engine/known_answers_test.cpp)
target_link_libraries(engine_test PRIVATE ellig_test_kernels)
