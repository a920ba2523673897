# Always compiled, so that it is linted and cannot rot; it checks something only under a checker.
add_executable(ct_check ct_check.cpp)
target_link_libraries(ct_check PRIVATE ellig_test_kernels ellig_cli)
target_compile_options(ct_check PRIVATE -O0)

# A division takes a time that depends on its operands, and valgrind and MemorySanitizer do not see one.
# ML-KEM's kernels need none.
get_property(backends GLOBAL PROPERTY ELLIG_BACKENDS_FOR_ring)
list(TRANSFORM backends REPLACE ".+" "$<TARGET_OBJECTS:kernel_mlkem_\\0>" OUTPUT_VARIABLE objects)
add_library(planted_division OBJECT planted_division.cpp)
add_dependencies(ct_check planted_division)
add_test(NAME ct_no_division COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/divisions.py
  ${CMAKE_OBJDUMP} $<TARGET_OBJECTS:planted_division> ${objects})
set_tests_properties(ct_no_division PROPERTIES LABELS "ct;native")

# With ELLIG_CT, the checker is valgrind or MemorySanitizer. Without it, the kernels are those that are released, and
# the checker is the tracer, which runs the same program under the name ct_trace.
set(program ct_check)
set(complaint "uninitiali[sz]ed.value")
set(vectors avx512)
if(ELLIG_CT STREQUAL "valgrind")
  set(checker valgrind --quiet --error-exitcode=1 --suppressions=${CMAKE_CURRENT_SOURCE_DIR}/libraries.supp)
  set(vectors avx2)
elseif(NOT ELLIG_CT)
  find_package(zydis 4 QUIET)
  if(NOT zydis_FOUND OR NOT ELLIG_ARCHITECTURE STREQUAL "x86_64")
    return()
  endif()
  add_subdirectory(tracer EXCLUDE_FROM_ALL)
  add_executable(ct_trace EXCLUDE_FROM_ALL ct_check.cpp)
  target_link_libraries(ct_trace PRIVATE ellig_test_kernels ellig_cli traced_main)
  target_compile_options(ct_trace PRIVATE -O0)
  set_target_properties(ct_trace PROPERTIES EXPORT_COMPILE_COMMANDS OFF)  # or clang-tidy would read it twice
  add_dependencies(ct_trace tracer_test)

  set(program ct_trace)
  set(complaint "a secret decides")
  set(checker env LD_BIND_NOW=1)  # the tracer cannot follow registers through the dynamic linker's XSAVE
  set(only_on_request CONFIGURATIONS trace)
  add_test(NAME ct_tracer COMMAND ${checker} $<TARGET_FILE:tracer_test> ${only_on_request})
  set_tests_properties(ct_tracer PROPERTIES LABELS ct)
  count_skips(ct_tracer)
endif()

function(must_pass name)
  add_test(NAME ct_${name} COMMAND ${checker} $<TARGET_FILE:${program}> ${ARGN} ${only_on_request})
  set_tests_properties(ct_${name} PROPERTIES LABELS ct SKIP_REGULAR_EXPRESSION skipped:)
endfunction()

# Through a shell, since CTest would take the checker's abort for a failure whatever it printed.
function(must_catch fault where)
  add_test(NAME ct_catches_${fault} COMMAND sh -c "\"$@\"; true" sh ${checker} $<TARGET_FILE:${program}> ${fault} ${only_on_request})
  set_tests_properties(ct_catches_${fault} PROPERTIES LABELS ct SKIP_REGULAR_EXPRESSION skipped: PASS_REGULAR_EXPRESSION "${complaint}.*${where}")
endfunction()

must_pass(even_curves curves 0)
must_pass(odd_curves curves 1)
must_pass(kems kems)
if(ELLIG_EMULATE)
  # One suite for each field. The code above the field is the same on every back end, and is checked on the real ones.
  foreach(suite bn254-g1 p256 secp256k1 curve25519 curve1174 gls254 mlkem768)
    must_pass(emulated_${suite} one ${suite} "avx512, emulated")
  endforeach()
endif()
must_catch(rejection plant)
must_catch(branch plant)
must_catch(index plant)
# These reach into OpenSSL and libsodium. MemorySanitizer cannot see there, and the tracer has no suppressions for the
# places where they branch on whether a chunk is authentic.
if(ELLIG_CT STREQUAL "valgrind")
  must_pass(files files)
  must_pass(chunks chunks)
  must_catch(late plant)
  if(NOT ELLIG_ARCHITECTURE STREQUAL "other" AND NOT ELLIG_EMULATE)
    must_pass(32_bits narrow)
  endif()
endif()

# One kernel is compiled again, with a copy of roots.hpp that branches on a secret where vectors go in pairs.
if(ELLIG_ARCHITECTURE STREQUAL "x86_64")
  set(header ${PROJECT_SOURCE_DIR}/lib/core/field/roots.hpp)
  set(line "result[i + 1] = powers[1];")
  file(READ ${header} honest)
  string(REPLACE "${line}" "${line} if (lane_count<typename F::L> > 1 && lane_of(is_odd(result[i]).bit(), 0) == 1) asm volatile(\"nop\");"
    leaky "${honest}")
  if(leaky STREQUAL honest)
    message(FATAL_ERROR "${header} no longer has the line after which the leak is planted")
  endif()
  file(CONFIGURE OUTPUT leaky/core/field/roots.hpp CONTENT "@leaky@" @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})

  add_kernel(${program} leaky_decode ${vectors} leaky_decode.cpp -iquote${CMAKE_CURRENT_BINARY_DIR}/leaky)
  set_target_properties(kernel_leaky_decode PROPERTIES EXCLUDE_FROM_ALL ON)
  target_compile_definitions(${program} PRIVATE ELLIG_LEAKY_KERNEL="${vectors}")
  must_catch(paired decode)
  must_pass(reaches_the_leak_only_in_pairs paired 3)
endif()
