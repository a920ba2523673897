find_package(Catch2 REQUIRED)
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

# Tests are compiled for a short build, not for their own speed.
function(ellig_test name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE ellig_test_support)
  target_compile_options(${name} PRIVATE -O0)
  add_test(NAME ${name} COMMAND ${name})
endfunction()

add_subdirectory(support)
add_subdirectory(lib)
add_subdirectory(ct)
add_subdirectory(cli)
add_subdirectory(fuzz)
add_subdirectory(bench)
add_subdirectory(docs)
