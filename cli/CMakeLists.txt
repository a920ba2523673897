find_package(CLI11 2.1 REQUIRED)

# All but the commands, so that the parsers can be tested and fuzzed on their own.
add_library(ellig_cli STATIC
  arguments.cpp diagnostics.cpp pipeline.cpp process.cpp session.cpp suggest.cpp
  io/descriptor.cpp io/draft.cpp io/input.cpp io/output.cpp io/progress.cpp
  records/format.cpp records/framing.cpp records/keys.cpp records/messages.cpp records/misfit.cpp
  records/operands.cpp records/passphrase.cpp records/reader.cpp records/results.cpp records/transform.cpp records/utf16.cpp
  records/value.cpp records/values.cpp records/window.cpp records/writer.cpp
)
target_include_directories(ellig_cli PUBLIC .)
target_link_libraries(ellig_cli PUBLIC ellig_lib PRIVATE CLI11::CLI11 Threads::Threads)

add_executable(ellig
  main.cpp
  commands/keygen.cpp commands/keygen_files.cpp commands/pubkey.cpp commands/encode.cpp commands/decode.cpp
  commands/hash_to_curve.cpp commands/sign.cpp commands/verify.cpp commands/verify_hint.cpp commands/verify_inputs.cpp
  commands/derive.cpp commands/seal.cpp commands/open.cpp commands/audit.cpp commands/audit_report.cpp
  commands/info.cpp commands/speed.cpp
)
target_compile_definitions(ellig PRIVATE ELLIG_VERSION="${PROJECT_VERSION}")
target_link_libraries(ellig PRIVATE ellig_cli)
