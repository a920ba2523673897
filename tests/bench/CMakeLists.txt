add_executable(bench_single single.cpp baselines.cpp)
target_link_libraries(bench_single PRIVATE ellig_lib PkgConfig::sodium OpenSSL::Crypto)

add_executable(bench_signers signers.cpp)
target_link_libraries(bench_signers PRIVATE ellig_lib PkgConfig::sodium)

add_custom_target(bench DEPENDS ellig bench_single bench_signers)
