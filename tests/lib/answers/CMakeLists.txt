add_executable(answer answer.cpp internals.cpp)
target_link_libraries(answer PRIVATE ellig_test_kernels)
add_dependencies(library_tests answer)
set_source_files_properties(answer.cpp PROPERTIES COMPILE_OPTIONS -O0)

# One test for each file. The words in its name give its labels.
list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
foreach(script ${scripts})
  string(REGEX REPLACE "^test_(.*)\\.py$" "answers_\\1" name ${script})
  string(REGEX MATCHALL "slow|peers" labels ${name})
  python_test(${name} ${script})
  set_tests_properties(${name} PROPERTIES LABELS "library;${labels}"
    ENVIRONMENT "ELLIG_ANSWER=${emulator} '$<TARGET_FILE:answer>'")
endforeach()
