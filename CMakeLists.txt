cmake_minimum_required(VERSION 3.22)
project(ellig VERSION 0.4.0 DESCRIPTION "Hide public keys and encrypted files as random-looking strings" LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

option(ELLIG_TESTS "Build the tests and the benchmark" OFF)
option(ELLIG_WERROR "Treat warnings as errors" OFF)
option(ELLIG_HARDEN "Build with the usual defences against memory errors; sanitizers want this off" ON)
option(ELLIG_STATIC "Link everything statically" OFF)
set(is_built_once ON)
if(ELLIG_TESTS)
  set(is_built_once OFF)
endif()
option(ELLIG_UNITY "Compile each folder as one file: faster at first, and slower after an edit" ${is_built_once})

add_compile_options(-Wall -Wextra -Wshadow -Wconversion $<$<BOOL:${ELLIG_WERROR}>:-Werror>)
if(CMAKE_SIZEOF_VOID_P EQUAL 4)
  add_compile_definitions(_FILE_OFFSET_BITS=64)
  add_compile_options(-Wno-psabi)  # notes on how GCC 6 passed 64-bit arguments
endif()

if(ELLIG_HARDEN)
  include(packaging/hardening.cmake)
endif()
# This lets the kernels be compiled once. They refer to no data outside ellig, and the shared library exports none of
# their symbols, so the code that suits the program suits it too.
add_compile_options(-fPIE)
if(ELLIG_STATIC)
  set(CMAKE_FIND_LIBRARY_SUFFIXES .a)
  set(OPENSSL_USE_STATIC_LIBS ON)
  add_link_options(-static-pie)
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium>=1.0.18)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
find_package(OpenSSL 3.0 REQUIRED COMPONENTS Crypto)
find_package(Threads REQUIRED)

add_subdirectory(lib)
add_subdirectory(cli)
add_subdirectory(packaging)

if(ELLIG_TESTS)
  enable_testing()
  add_compile_options(-U_FORTIFY_SOURCE)  # it needs optimisation, and tests are compiled without
  add_subdirectory(tests)
endif()
