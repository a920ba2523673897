find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

# One test for each file. The words in its name give its labels.
list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
foreach(script ${scripts})
  string(REGEX REPLACE "^test_(.*)\\.py$" "\\1" name ${script})
  string(REGEX MATCHALL "slow|native|threads|peers" labels ${name})
  python_test(cli_${name} ${script})
  set_tests_properties(cli_${name} PROPERTIES LABELS "${labels}" ENVIRONMENT "ELLIG=${emulator} '$<TARGET_FILE:ellig>'")
endforeach()
