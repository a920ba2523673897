add_library(ellig_lib STATIC
  secret.cpp
  random.cpp
)
target_include_directories(ellig_lib PUBLIC include PRIVATE .)
target_link_libraries(ellig_lib PRIVATE PkgConfig::sodium OpenSSL::Crypto Threads::Threads)
