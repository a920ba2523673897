# The core is all headers.
add_library(ellig_core INTERFACE)
target_include_directories(ellig_core INTERFACE . core/include)

set(ELLIG_CT "" CACHE STRING "Poison secrets for a constant-time checker: valgrind or msan")
if(ELLIG_CT)
  # It leaves out the table generators, which would need a standard library that is instrumented too.
  set(checked $<NOT:$<BOOL:$<TARGET_PROPERTY:ELLIG_GENERATOR>>>)
  string(TOUPPER ${ELLIG_CT} checker)
  set(sanitizer $<$<STREQUAL:${checker},MSAN>:-fsanitize=memory>)
  target_compile_options(ellig_core INTERFACE "$<${checked}:-DELLIG_CT_${checker};${sanitizer}>")
  # MemorySanitizer reports every secret that a scatter stores, wherever it goes.
  target_compile_options(ellig_core INTERFACE $<$<STREQUAL:${checker},MSAN>:-fno-vectorize>)
  target_link_options(ellig_core INTERFACE $<${checked}:${sanitizer}>)
endif()

# add_group(TARGET GROUP PATTERN...) adds sources. Those of a group share their anonymous namespace in a unity build.
function(add_group target group)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  target_sources(${target} PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${ELLIG_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()

# The engine with its kernels and their self-test: all that the program and the C interface share. It needs only libsodium.
add_library(ellig_engine STATIC backend/dispatch.cpp)
add_group(ellig_engine engine random.cpp secret.cpp engine/*.cpp suite/*.cpp self_test/*.cpp)
target_include_directories(ellig_engine PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_options(ellig_engine PRIVATE -fPIC -fvisibility=hidden)
target_link_libraries(ellig_engine PUBLIC $<BUILD_INTERFACE:ellig_core>
  PRIVATE $<BUILD_INTERFACE:PkgConfig::sodium> $<BUILD_INTERFACE:Threads::Threads>)
include(backend/backends.cmake)
include(suite/suites.cmake)
include(c/interface.cmake)

# What only the program uses.
add_library(ellig_lib STATIC)
add_group(ellig_lib audit audit/*.cpp)
add_group(ellig_lib digest digest/*.cpp engines.cpp fatal.cpp versions.cpp)
add_group(ellig_lib keyfile keyfile/*.cpp)
add_group(ellig_lib seal seal/*.cpp text/*.cpp)
target_include_directories(ellig_lib PUBLIC include)
# OpenSSL's macros record their caller's file, and the program must not depend on where it was built.
target_compile_options(ellig_lib PRIVATE -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
target_link_libraries(ellig_lib PUBLIC ellig_engine PRIVATE PkgConfig::sodium PkgConfig::utf8proc OpenSSL::Crypto Threads::Threads)
