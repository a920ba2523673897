# The library's tests, and the kernels that exist only for them.
add_library(ellig_test_kernels STATIC ../support/kernels.cpp)
target_include_directories(ellig_test_kernels PUBLIC ${PROJECT_SOURCE_DIR}/lib ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(ellig_test_kernels PUBLIC ellig_lib PkgConfig::sodium OpenSSL::Crypto)
if(ELLIG_ARCHITECTURE STREQUAL "x86_64")
  add_kernel(ellig_test_kernels emulated_prime "avx512, emulated" avx512/prime.cpp -Wno-psabi)
  add_kernel(ellig_test_kernels emulated_binary "avx512, emulated" avx512/binary.cpp -Wno-psabi)
endif()

ellig_test(engine_test engine/keys_test.cpp engine/known_answers_test.cpp engine/public_vectors_test.cpp
  engine/signatures_test.cpp hash/hashes_test.cpp)
add_test(NAME stack_is_wiped COMMAND engine_test [native])
set_tests_properties(stack_is_wiped PROPERTIES LABELS native)

ellig_test(kernel_test kernel/agreement_test.cpp)
add_test(NAME kernels_agree_at_every_size COMMAND kernel_test [slow])
set_tests_properties(kernels_agree_at_every_size PROPERTIES LABELS slow)

ellig_test(arithmetic_test field/fields_test.cpp map/elligator_test.cpp map/svdw_test.cpp)
function(add_probe symbol kernel)
  add_kernel(arithmetic_test ${symbol}_probe probe ${CMAKE_CURRENT_SOURCE_DIR}/field/probe.cpp -I${PROJECT_SOURCE_DIR}/tests
    -DELLIG_KERNEL=${kernel} "-DELLIG_LANES=\"kernel/${kernel}/lanes.hpp\"" ${ARGN})
endfunction()
add_probe(portable portable)
if(ELLIG_ARCHITECTURE STREQUAL "x86_64")
  add_probe(pclmul avx2 ${ELLIG_AVX2} -mpclmul -DELLIG_HAS_LONE_LANES)
  add_probe(avx2 avx2 ${ELLIG_AVX2} -mpclmul -mvpclmulqdq)
  add_probe(avx512 avx512 ${ELLIG_AVX512} -mvpclmulqdq -mgfni)
  add_probe(emulated avx512 -Wno-psabi)
elseif(ELLIG_ARCHITECTURE STREQUAL "aarch64")
  add_probe(pmull pmull ${ELLIG_PMULL} -DELLIG_HAS_LONE_LANES)
endif()

foreach(test engine_test kernel_test arithmetic_test)
  target_link_libraries(${test} PRIVATE ellig_test_kernels)
endforeach()

# A dynamic initialiser in a kernel would run on every CPU, and any other global symbol could be shared.
get_property(sealed GLOBAL PROPERTY ELLIG_SEALED_KERNELS)
if(sealed)
  add_test(NAME kernels_are_sealed COMMAND ${CMAKE_NM} ${sealed})
  set_tests_properties(kernels_are_sealed PROPERTIES FAIL_REGULAR_EXPRESSION "_GLOBAL__sub_I; [TWVu] _Z")
endif()

ellig_test(audit_test audit/audit_test.cpp audit/faults_test.cpp)
target_link_libraries(audit_test PRIVATE ellig_test_kernels)

ellig_test(seal_test seal/seal_test.cpp keyfile/keyfile_test.cpp)
target_include_directories(seal_test PRIVATE ${PROJECT_SOURCE_DIR}/lib)
target_link_libraries(seal_test PRIVATE PkgConfig::sodium)
add_test(NAME sealed_headers_pass_the_audit COMMAND seal_test [slow])
set_tests_properties(sealed_headers_pass_the_audit PROPERTIES LABELS slow)
