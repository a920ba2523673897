# prove.py builds these programs itself, for every back end. This only tells clang-tidy how to read them.
file(GLOB sources record/*.cpp record/curves/*.cpp exhaustive/*.cpp)
add_library(proofs OBJECT EXCLUDE_FROM_ALL ${sources})
target_link_libraries(proofs PRIVATE ellig_lib)
target_include_directories(proofs PRIVATE ${PROJECT_SOURCE_DIR}/lib ${PROJECT_SOURCE_DIR}/tests)
set(header "ELLIG_BACKEND_HEADER=\"backend/portable/lanes.hpp\"")
set_source_files_properties(record/binary_fields.cpp PROPERTIES COMPILE_DEFINITIONS "${header};ELLIG_LANES=portable::BinaryLanes")
set_source_files_properties(record/prime_fields.cpp PROPERTIES
  COMPILE_DEFINITIONS "${header};ELLIG_LANES=portable::PrimeLanes;ELLIG_MODULI=curve25519::Prime,curve25519::Order"
  COMPILE_OPTIONS -includecore/curves/curve25519/curve.hpp)
set_source_files_properties(record/divsteps.cpp record/mlkem.cpp record/multiples.cpp record/scalars.cpp PROPERTIES
  COMPILE_DEFINITIONS "ELLIG_NUMBERS=hex(\"7\")"
  COMPILE_OPTIONS -fno-access-control)
