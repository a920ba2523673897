if(CMAKE_CROSSCOMPILING)
  return()
endif()
find_package(Python3 REQUIRED COMPONENTS Interpreter)

foreach(check examples flags)
  add_test(NAME docs_${check} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${check}.py)
  # The checks find the program on the PATH. ELLIG tells `tests/run only` what to build for them.
  set_tests_properties(docs_${check} PROPERTIES ENVIRONMENT ELLIG=$<TARGET_FILE:ellig>
    ENVIRONMENT_MODIFICATION PATH=path_list_prepend:$<TARGET_FILE_DIR:ellig>)
endforeach()
