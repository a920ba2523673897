set(ELLIG_CT "" CACHE STRING "Poison secrets for a constant-time checker: valgrind or msan")
if(ELLIG_CT)
  string(TOUPPER ${ELLIG_CT} checker)
  string(APPEND CMAKE_CXX_FLAGS " -g1 -DELLIG_CT_${checker}")
  if(checker STREQUAL "MSAN")
    string(APPEND CMAKE_CXX_FLAGS " -fsanitize=memory")
  endif()
  set(CMAKE_CXX_FLAGS "${CMAKE_CXX_FLAGS}" PARENT_SCOPE)
endif()

add_library(ellig_lib STATIC
  secret.cpp
  random.cpp
  fatal.cpp versions.cpp
  text/base64.cpp text/bech32.cpp text/decimal.cpp text/hex.cpp text/scan.cpp
  keyfile/age.cpp keyfile/base64.cpp keyfile/der.cpp keyfile/encrypted.cpp keyfile/keyfile.cpp keyfile/pem.cpp
  keyfile/secret_line.cpp keyfile/ssh.cpp
  engine/dispatch.cpp engine/engine.cpp engine/exchange.cpp engine/framing.cpp engine/hash_to_curve.cpp
  engine/hashing.cpp engine/hidden_signatures.cpp engine/hiding.cpp engine/keys.cpp engine/message_digest.cpp
  engine/sign.cpp engine/verify.cpp
  audit/audit.cpp audit/binomial.cpp audit/repeats.cpp audit/tally.cpp audit/tests.cpp
  seal/chunks.cpp seal/keys.cpp seal/size.cpp
)
target_include_directories(ellig_lib PUBLIC include PRIVATE .)
target_link_libraries(ellig_lib PRIVATE PkgConfig::sodium OpenSSL::Crypto Threads::Threads)
include(kernel/kernels.cmake)
