# The files are arranged as cli/commands is: one or a few for each command, seal/ for seal and open, and common/ for
# what several commands share. Each file is one test, so common/test_input.py is cli_common_input.
# Words in a file's name become its labels:
#   slow     left out of the quick tests
#   native   needs the real kernel and CPU, so it runs under neither an emulator nor a sanitizer
#   threads  also run under ThreadSanitizer
#   peers    needs other implementations
list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
foreach(script ${scripts})
  string(REGEX REPLACE "test_(.*)\\.py$" "\\1" name ${script})
  string(REPLACE "/" "_" name ${name})
  string(REGEX MATCHALL "slow|native|threads|peers" labels ${name})
  python_test(cli_${name} ${script})
  set_tests_properties(cli_${name} PROPERTIES LABELS "${labels}" ENVIRONMENT "ELLIG=${emulator} '$<TARGET_FILE:ellig>'")
endforeach()
