# add_kernel(TARGET SYMBOL NAME SOURCE [FLAG...]) compiles SOURCE, which defines one table, into TARGET as ellig_SYMBOL.
#
# The linker keeps one copy of each inline function and template, those of std:: too. If it kept a copy compiled
# with -mavx2, the portable path would crash on older CPUs. So every symbol of a kernel but its table is made local.
function(add_kernel target symbol name source)
  set(object kernel_${symbol})
  cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR}/lib/kernel)
  add_library(${object} OBJECT ${source})
  target_include_directories(${object} PRIVATE ${PROJECT_SOURCE_DIR}/lib ${PROJECT_SOURCE_DIR}/lib/include)
  target_compile_definitions(${object} PRIVATE ELLIG_TABLE=ellig_${symbol} ELLIG_NAME="${name}")
  # Kernels parse nothing, and a stack canary in every field multiplication is not free.
  target_compile_options(${object} PRIVATE ${ARGN} -fno-stack-protector -fno-lto $<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique>)
  # In a unit this large GCC would otherwise stop inlining, and leave calls to work out the width of a limb.
  target_compile_options(${object} PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=300>)
  if(name STREQUAL "portable" OR ELLIG_ARCHITECTURE STREQUAL "other")
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${object}>)
    return()
  endif()

  set(sealed ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.o)
  add_custom_command(OUTPUT ${sealed} DEPENDS ${object} $<TARGET_OBJECTS:${object}> VERBATIM
    COMMAND ${ELLIG_GNU_LD} -r --force-group-allocation $<TARGET_OBJECTS:${object}> -o ${sealed}
    COMMAND ${CMAKE_OBJCOPY} --keep-global-symbol=ellig_${symbol} ${sealed})
  target_sources(${target} PRIVATE ${sealed})
  set_property(GLOBAL APPEND PROPERTY ELLIG_SEALED_KERNELS ${sealed})
endfunction()

# That needs ELF and GNU binutils. Elsewhere only the portable kernel is built.
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-prog-name=ld.bfd OUTPUT_VARIABLE ELLIG_GNU_LD
  OUTPUT_STRIP_TRAILING_WHITESPACE)
set(ELLIG_ARCHITECTURE other)
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|amd64|AMD64)$")
  set(ELLIG_ARCHITECTURE x86_64)
elseif(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
  set(ELLIG_ARCHITECTURE aarch64)
endif()


# With generic tuning GCC copies elements in 16-byte pieces, and the 32-byte loads that follow stall.
set(ELLIG_AVX2 -mavx2 -mtune=haswell
  $<$<CXX_COMPILER_ID:GNU>:-mmemcpy-strategy=vector_loop:-1:noalign> $<$<CXX_COMPILER_ID:GNU>:-mmemset-strategy=vector_loop:-1:noalign>)
set(ELLIG_AVX512 -mavx512f -mavx512bw -mavx512ifma -mtune=icelake-server -mprefer-vector-width=512)
set(ELLIG_PMULL -march=armv8-a+crypto)
foreach(variable ELLIG_ARCHITECTURE ELLIG_GNU_LD ELLIG_AVX2 ELLIG_AVX512 ELLIG_PMULL)
  set(${variable} ${${variable}} PARENT_SCOPE)  # for the tests' own kernels
endforeach()

# GCC's reordering of expressions lengthens the carry chains by a fifth.
add_kernel(ellig_lib portable_prime portable portable/prime.cpp $<$<CXX_COMPILER_ID:GNU>:-fno-tree-ter>)
add_kernel(ellig_lib portable_binary portable portable/binary.cpp)

if(ELLIG_ARCHITECTURE STREQUAL "x86_64")
  add_kernel(ellig_lib avx2_prime avx2 avx2/prime.cpp ${ELLIG_AVX2})
  add_kernel(ellig_lib avx2_pclmul "avx2 (pclmulqdq)" avx2/binary.cpp ${ELLIG_AVX2} -mpclmul)
  add_kernel(ellig_lib avx2_vpclmul "avx2 (vpclmulqdq)" avx2/binary.cpp ${ELLIG_AVX2} -mpclmul -mvpclmulqdq)
  add_kernel(ellig_lib avx2_lone_binary "avx2 (one record)" avx2/lone_binary.cpp ${ELLIG_AVX2} -mpclmul)
  add_kernel(ellig_lib avx512_prime avx512 avx512/prime.cpp ${ELLIG_AVX512})
  add_kernel(ellig_lib avx512_binary avx512 avx512/binary.cpp ${ELLIG_AVX512} -mvpclmulqdq -mgfni)
  target_compile_definitions(ellig_lib PUBLIC ELLIG_X86_64_KERNELS)
elseif(ELLIG_ARCHITECTURE STREQUAL "aarch64")
  add_kernel(ellig_lib pmull_prime "pmull (neon)" pmull/prime.cpp ${ELLIG_PMULL})
  add_kernel(ellig_lib pmull_binary pmull pmull/binary.cpp ${ELLIG_PMULL})
  add_kernel(ellig_lib pmull_lone_binary "pmull (one record)" pmull/lone_binary.cpp ${ELLIG_PMULL})
  target_compile_definitions(ellig_lib PUBLIC ELLIG_AARCH64_KERNELS)
endif()

# A cross build runs the generator through CMAKE_CROSSCOMPILING_EMULATOR.
add_executable(generate_tables kernel/generate_tables.cpp)
target_include_directories(generate_tables PRIVATE . include)
add_custom_command(OUTPUT tables.cpp COMMAND generate_tables tables.cpp DEPENDS generate_tables VERBATIM)
target_sources(ellig_lib PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/tables.cpp)
