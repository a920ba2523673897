find_package(CLI11 2.1 REQUIRED)

# Bytes flow one way: io, split, parse, run, print. Each of those includes only the ones before it, and all of
# them can be tested and fuzzed without the commands.
file(GLOB layers CONFIGURE_DEPENDS io/*.cpp split/*.cpp parse/*.cpp run/*.cpp print/*.cpp)
add_library(ellig_cli STATIC diagnostics.cpp process.cpp ${layers})
target_include_directories(ellig_cli PUBLIC .)
target_link_libraries(ellig_cli PUBLIC ellig_lib Threads::Threads PRIVATE PkgConfig::utf8proc)

file(GLOB_RECURSE commands CONFIGURE_DEPENDS commands/*.cpp)
add_executable(ellig main.cpp arguments.cpp help.cpp session.cpp ${commands})
target_compile_definitions(ellig PRIVATE ELLIG_VERSION="${PROJECT_VERSION}")
target_link_libraries(ellig PRIVATE ellig_cli CLI11::CLI11)
set_target_properties(ellig_cli ellig PROPERTIES UNITY_BUILD "${ELLIG_UNITY}" UNITY_BUILD_BATCH_SIZE 0)

# Loading the C++ library takes a fifth of a short run. Sanitizers need to intercept it. In a static link, GCC would
# take these options to mean that the C library is shared, and the program would crash at its start.
if(NOT CMAKE_CXX_FLAGS MATCHES sanitize AND NOT ELLIG_STATIC)
  include(CheckLinkerFlag)
  check_linker_flag(CXX "-static-libstdc++;-static-libgcc" HAS_STATIC_RUNTIME)
  target_link_options(ellig PRIVATE "$<$<BOOL:${HAS_STATIC_RUNTIME}>:-static-libstdc++;-static-libgcc>")
endif()

# The compiler may have got a kernel wrong.
if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(TARGET ellig POST_BUILD COMMAND ellig info --self-test >/dev/null)
endif()
