# The C interface. The engine's archive becomes libellig.a, and the shared library is linked from the same objects.
add_library(ellig_c OBJECT)
add_group(ellig_c c c/*.cpp)
target_include_directories(ellig_c PRIVATE include)
target_compile_definitions(ellig_c PRIVATE ELLIG_VERSION="${PROJECT_VERSION}")
target_compile_options(ellig_c PRIVATE -fPIC -fvisibility-inlines-hidden)
target_link_libraries(ellig_c PRIVATE ellig_core)

target_sources(ellig_engine PRIVATE $<TARGET_OBJECTS:ellig_c>)
set_target_properties(ellig_engine PROPERTIES OUTPUT_NAME ellig EXPORT_NAME ellig_static)

# Instrumented kernels refer to their sanitizer's data, which code that was compiled for a program cannot do from a library.
if(ELLIG_STATIC OR ELLIG_CT OR CMAKE_CXX_FLAGS MATCHES sanitize)
  return()
endif()
add_library(ellig_shared SHARED $<TARGET_OBJECTS:ellig_c>)
target_link_libraries(ellig_shared PRIVATE ellig_engine)
# The kernels' tables are named ellig_* too, so every symbol from the archive is hidden as well.
set(exports ${CMAKE_CURRENT_LIST_DIR}/exports.map)
target_link_options(ellig_shared PRIVATE LINKER:--version-script=${exports},--exclude-libs,ALL,--no-undefined)
set_target_properties(ellig_shared PROPERTIES OUTPUT_NAME ellig EXPORT_NAME ellig LINK_DEPENDS ${exports})
if(NOT SKBUILD) # a wheel cannot hold the symbolic links
  set_target_properties(ellig_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
endif()
