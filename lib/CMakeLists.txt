add_library(ellig_lib STATIC
  secret.cpp
  random.cpp
  audit/audit.cpp audit/binomial.cpp audit/repeats.cpp audit/tally.cpp audit/tests.cpp
  seal/chunks.cpp seal/keys.cpp seal/size.cpp
)
target_include_directories(ellig_lib PUBLIC include PRIVATE .)
target_link_libraries(ellig_lib PRIVATE PkgConfig::sodium OpenSSL::Crypto Threads::Threads)
