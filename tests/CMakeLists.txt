find_package(Catch2 REQUIRED)

# Catch2 with its main(), behind support/catch.hpp, which hides the difference between versions 2 and 3.
add_library(ellig_test_support STATIC support/main.cpp)
target_include_directories(ellig_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(ellig_test_support PUBLIC Catch2::Catch2 ellig_lib)
target_compile_definitions(ellig_test_support PUBLIC ELLIG_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# Tests are compiled for a short build, not for their own speed.
function(ellig_test name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE ellig_test_support)
  target_compile_options(${name} PRIVATE -O0)
  add_test(NAME ${name} COMMAND ${name})
endfunction()
target_compile_options(ellig_test_support PRIVATE -O0)

add_subdirectory(lib)
add_subdirectory(ct)
add_subdirectory(cli)
add_subdirectory(fuzz)
add_subdirectory(bench)
add_subdirectory(docs)
