find_package(CLI11 2.1 REQUIRED)

# Bytes flow one way: io, split, parse, run, print. Each of those includes only the ones before it, and all of them can
# be tested and fuzzed without the commands.
add_library(ellig_cli STATIC
  diagnostics.cpp process.cpp
  io/descriptor.cpp io/draft.cpp io/input.cpp io/destination.cpp io/place.cpp io/passphrase.cpp io/progress.cpp io/window.cpp
  split/reader.cpp split/splitter.cpp split/text.cpp
  parse/batch.cpp parse/format.cpp parse/mistakes.cpp parse/value.cpp
  run/advice.cpp run/compute.cpp run/pipeline.cpp
  print/writer.cpp
)
target_include_directories(ellig_cli PUBLIC .)
target_link_libraries(ellig_cli PUBLIC ellig_lib Threads::Threads)

file(GLOB_RECURSE commands CONFIGURE_DEPENDS commands/*.cpp)
add_executable(ellig main.cpp arguments.cpp session.cpp suggest.cpp ${commands})
target_compile_definitions(ellig PRIVATE ELLIG_VERSION="${PROJECT_VERSION}")
target_link_libraries(ellig PRIVATE ellig_cli CLI11::CLI11)

# Loading the C++ library takes a fifth of a short run. Sanitizers need to intercept it.
if(NOT CMAKE_CXX_FLAGS MATCHES sanitize)
  include(CheckLinkerFlag)
  check_linker_flag(CXX "-static-libstdc++;-static-libgcc" HAS_STATIC_RUNTIME)
  target_link_options(ellig PRIVATE "$<$<BOOL:${HAS_STATIC_RUNTIME}>:-static-libstdc++;-static-libgcc>")
endif()

# The compiler may have got a kernel wrong.
if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(TARGET ellig POST_BUILD COMMAND ellig info --self-test >/dev/null)
endif()
