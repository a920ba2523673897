find_package(Catch2 REQUIRED)
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

# A program that passes but has skipped some cases exits with 77, and lists them in this file.
set(skips ${PROJECT_BINARY_DIR}/Testing/skipped.txt)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/CTestCustom.cmake @ONLY CONTENT [=[
set(CTEST_CUSTOM_PRE_TEST "\"@CMAKE_COMMAND@\" -E rm -f \"@skips@\"")
set(CTEST_CUSTOM_POST_TEST "\"@CMAKE_COMMAND@\" \"-DLIST=@skips@\" -P \"@CMAKE_CURRENT_SOURCE_DIR@/support/skips.cmake\"")
]=])
function(count_skips name)
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT_MODIFICATION ELLIG_SKIPS=set:${skips})
endfunction()

# A file of unittest's cases, in the current folder.
function(python_test name script)
  add_test(NAME ${name} COMMAND ${Python3_EXECUTABLE} -B ${PROJECT_SOURCE_DIR}/tests/support/run_unittest.py ${script}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  count_skips(${name})
endfunction()

# Tests are compiled for a short build, not for their own speed.
function(ellig_test name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE ellig_test_support)
  target_compile_options(${name} PRIVATE -O0)
  add_test(NAME ${name} COMMAND ${name})
  count_skips(${name})
endfunction()

add_subdirectory(support)
add_subdirectory(lib)
add_subdirectory(proofs)
add_subdirectory(ct)
add_subdirectory(cli)
add_subdirectory(fuzz)
add_subdirectory(bench)
add_subdirectory(docs)
