# The library's tests. All have the label `library`.
add_custom_target(library_tests)
function(library_test name)
  ellig_test(${name} ${ARGN})
  add_dependencies(library_tests ${name})
  target_link_libraries(${name} PRIVATE ellig_test_kernels)
  set_tests_properties(${name} PROPERTIES LABELS library)
endfunction()

# The cases of a program that are hidden behind a tag, which becomes their label.
function(tagged_test name program tag)
  add_test(NAME ${name} COMMAND ${program} [${tag}])
  count_skips(${name})
  set_tests_properties(${name} PROPERTIES LABELS "library;${tag}")
endfunction()

add_subdirectory(answers)
add_subdirectory(c)
add_subdirectory(field)

library_test(engine_test engine/keys_test.cpp engine/self_test_test.cpp engine/signatures_test.cpp engine/together_test.cpp
  hash/hashes_test.cpp)
tagged_test(stack_is_wiped engine_test native)
if(CMAKE_CROSSCOMPILING)
  tagged_test(self_test_of_the_port engine_test ports)
endif()

library_test(kernel_test kernel/agreement_test.cpp)
tagged_test(kernels_agree_at_every_size kernel_test slow)

library_test(map_test map/elligator_test.cpp map/sampler_test.cpp map/svdw_test.cpp map/weierstrass_test.cpp)
set_source_files_properties(map/sampler_test.cpp PROPERTIES COMPILE_OPTIONS -O1)
library_test(extra_suite_test extra_suite_test.cpp)

library_test(kem_test kem/distribution_test.cpp kem/kem_test.cpp)
set_source_files_properties(kem/distribution_test.cpp PROPERTIES COMPILE_OPTIONS -O1)

library_test(audit_test audit/audit_test.cpp audit/faults_test.cpp audit/lattice_test.cpp audit/search_test.cpp)
tagged_test(audit_of_large_samples audit_test slow)
if(ELLIG_EMULATE)
  tagged_test(audit_of_each_kernel audit_test kernels)
endif()

library_test(keyfile_test keyfile/convert_test.cpp keyfile/kem_test.cpp keyfile/keyfile_test.cpp keyfile/ssh_test.cpp keyfile/tools_test.cpp)

library_test(seal_test seal/kem_test.cpp seal/recovery_test.cpp seal/seal_test.cpp)
tagged_test(sealed_headers_pass_the_audit seal_test slow)

add_test(NAME a_missing_piece_is_one_error COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/missing_pieces.py
  ${PROJECT_SOURCE_DIR}/lib ${CMAKE_CXX_COMPILER} ${ELLIG_FIRST_ERROR})
set_tests_properties(a_missing_piece_is_one_error PROPERTIES LABELS native)

# These look at object code, so they mean nothing in an instrumented build.
get_property(sealed GLOBAL PROPERTY ELLIG_SEALED_KERNELS)
set(kernels ${sealed})
list(FILTER kernels EXCLUDE REGEX "_probe\\.o$")
add_test(NAME core_is_freestanding
  COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/core_includes.py ${PROJECT_SOURCE_DIR} ${CMAKE_NM} ${kernels})
set_tests_properties(core_is_freestanding PROPERTIES LABELS native)

# A dynamic initialiser in a kernel would run on every CPU, and any other global symbol could be shared.
if(sealed)
  add_test(NAME kernels_are_sealed COMMAND ${CMAKE_NM} ${sealed})
  set_tests_properties(kernels_are_sealed PROPERTIES FAIL_REGULAR_EXPRESSION "_GLOBAL__sub_I; [TWVu] _Z")
endif()
if(ELLIG_ARCHITECTURE STREQUAL "x86_64")
  find_program(ELLIG_GNU_AS as REQUIRED)
  find_program(ELLIG_GNU_OBJDUMP objdump REQUIRED)
  add_test(NAME kernels_use_only_tested_features COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/kernel/instructions.py
    ${ELLIG_GNU_OBJDUMP} ${ELLIG_GNU_AS} ${PROJECT_BINARY_DIR}/lib/registry.cpp ${kernels})
  set_tests_properties(kernels_use_only_tested_features PROPERTIES LABELS native)
endif()
