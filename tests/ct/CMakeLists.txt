# Always compiled, so that it is linted and cannot rot; it checks something only in a build with ELLIG_CT.
add_executable(ct_check ct_check.cpp)
target_link_libraries(ct_check PRIVATE ellig_test_kernels)
if(NOT ELLIG_CT)
  return()
endif()

if(ELLIG_CT STREQUAL "valgrind")
  set(checker valgrind --quiet --error-exitcode=1 --suppressions=${CMAKE_CURRENT_SOURCE_DIR}/libraries.supp)
endif()
add_test(NAME ct COMMAND ${checker} $<TARGET_FILE:ct_check>)
set_tests_properties(ct PROPERTIES LABELS ct)
foreach(fault branch index)
  # Through a shell, since CTest would take the checker's abort for a failure whatever it printed.
  add_test(NAME ct_catches_${fault} COMMAND sh -c "\"$@\"; true" sh ${checker} $<TARGET_FILE:ct_check> ${fault})
  set_tests_properties(ct_catches_${fault} PROPERTIES LABELS ct PASS_REGULAR_EXPRESSION "uninitiali[sz]ed.value")
endforeach()
