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

add_library(ellig_lib STATIC backend/dispatch.cpp)
set_target_properties(ellig_lib PROPERTIES UNITY_BUILD ${ELLIG_UNITY} UNITY_BUILD_MODE GROUP)

# The folders of a group share their anonymous namespace in a unity build.
function(add_group group)
  list(TRANSFORM ARGN APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  target_sources(ellig_lib PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
endfunction()
add_group(engine . engine suite self_test)
add_group(audit audit)
add_group(keyfile keyfile)
add_group(seal seal text)

target_include_directories(ellig_lib PUBLIC include)
# OpenSSL's macros record their caller's file, and the program must not depend on where it was built.
target_compile_options(ellig_lib PRIVATE -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
target_link_libraries(ellig_lib PUBLIC ellig_core PRIVATE PkgConfig::sodium PkgConfig::utf8proc OpenSSL::Crypto Threads::Threads)
include(backend/backends.cmake)
include(suite/suites.cmake)
