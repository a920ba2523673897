# Lists the back ends, and compiles code for them. A back end is a type of lanes together with its compiler flags, and a
# kernel is one curve's code compiled for one back end.
#
# Every kernel costs build time, size and checking. Keep one only if, on some CPU, it is at least a tenth faster than
# the kernel that this CPU would use without it.

# add_kernel, below, needs ELF and GNU binutils to hide a kernel's symbols. Elsewhere only the portable back end is built.
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-prog-name=ld.bfd OUTPUT_VARIABLE linker OUTPUT_STRIP_TRAILING_WHITESPACE)
set(architecture other)
if(CMAKE_SIZEOF_VOID_P EQUAL 4)
  # CMake takes the processor's name from Linux, which is often 64-bit even where the programs are 32-bit.
elseif(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|amd64|AMD64)$")
  set(architecture x86_64)
elseif(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
  set(architecture aarch64)
endif()
set(ELLIG_GNU_LD ${linker} CACHE INTERNAL "")
set(ELLIG_ARCHITECTURE ${architecture} CACHE INTERNAL "")

set(ELLIG_WITHOUT "" CACHE STRING "Vector back ends to leave out, such as avx512")

# backend(ID NAME name LANES folder::Type [HEADER name] [FOR prime|binary|ring] [ONE_RECORD] [OPTIONAL] [FEATURES feature...] [FLAGS flag...])
#
# LANES       the type of lanes, which is in the folder's lanes.hpp unless HEADER names another file
# FOR         the kind of field that it serves, or ML-KEM's ring. List the back ends of each kind with the best first.
# ONE_RECORD  it suits a call on a single record, which would leave most lanes of the other back ends idle
# OPTIONAL    it is built only for the curves that ask for it in core/curves/list.cmake
# FEATURES    what the CPU must have. On x86-64, these are also the only extensions that the compiler may use.
function(backend id)
  cmake_parse_arguments(PARSE_ARGV 1 its "ONE_RECORD;OPTIONAL" "NAME;LANES;HEADER;FOR" "FEATURES;FLAGS")
  if(ELLIG_ARCHITECTURE STREQUAL "x86_64")
    list(TRANSFORM its_FEATURES PREPEND -m OUTPUT_VARIABLE switches)
  endif()
  string(REGEX REPLACE "::.*" "" its_FOLDER ${its_LANES})
  list(APPEND its_FLAGS ${switches})
  foreach(key NAME LANES HEADER FOLDER ONE_RECORD OPTIONAL FEATURES FLAGS)
    set_property(GLOBAL PROPERTY ELLIG_${id}_${key} "${its_${key}}")
  endforeach()
  if(NOT its_FOLDER IN_LIST ELLIG_WITHOUT)
    set_property(GLOBAL APPEND PROPERTY ELLIG_BACKENDS_FOR_${its_FOR} ${id})
  endif()
endfunction()

set(gcc $<CXX_COMPILER_ID:GNU>)
# In scalar code, GCC's vectoriser would load vectors from words that were just stored, and such a load stalls.
set(scalar $<${gcc}:-fno-tree-vectorize>)
if(ELLIG_ARCHITECTURE STREQUAL "x86_64")
  set(avx512 avx2 avx512f avx512bw avx512dq avx512vl avx512ifma avx512vbmi)
  # Tuned for anything older, GCC copies in 32-byte pieces, and the 64-byte loads that follow stall.
  set(tuning -mtune=sapphirerapids -mprefer-vector-width=512)
  backend(avx512 NAME avx512 LANES avx512::PrimeLanes FOR prime FEATURES ${avx512} FLAGS ${tuning})
  backend(avx512_binary NAME avx512 LANES avx512::BinaryLanes FOR binary FEATURES ${avx512} pclmul vpclmulqdq gfni FLAGS ${tuning})
  backend(avx512_ring NAME avx512 LANES avx512::RingLanes HEADER ring FOR ring FEATURES ${avx512} avx512vbmi2 popcnt FLAGS ${tuning})
  # This one uses 256-bit registers. On Intel it is no faster than the one above, but a Zen 4 takes twice as long over
  # 512-bit instructions, whose extra lanes one record cannot use.
  backend(avx512_one_ring NAME "avx512 (one record)" LANES avx512::OneRecordRingLanes HEADER ring FOR ring ONE_RECORD
    FEATURES ${avx512} popcnt FLAGS -mtune=sapphirerapids)

  # With generic tuning GCC copies elements in 16-byte pieces, and the 32-byte loads that follow stall.
  set(wide_copies -mtune=haswell $<${gcc}:-mmemcpy-strategy=vector_loop:-1:noalign> $<${gcc}:-mmemset-strategy=vector_loop:-1:noalign>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 12)
    list(APPEND wide_copies -mmove-max=256 -mstore-max=256)
  endif()
  backend(avx2 NAME avx2 LANES avx2::PrimeLanes FOR prime FEATURES avx2 FLAGS ${wide_copies})
  backend(avx2_vpclmul NAME "avx2 (vpclmulqdq)" LANES avx2::BinaryLanes FOR binary FEATURES avx2 pclmul vpclmulqdq FLAGS ${wide_copies})
  backend(avx2_pclmul NAME "avx2 (pclmulqdq)" LANES avx2::BinaryLanes FOR binary FEATURES avx2 pclmul FLAGS ${wide_copies})
  backend(avx2_ring NAME avx2 LANES avx2::RingLanes HEADER ring FOR ring ONE_RECORD FEATURES avx2 popcnt FLAGS ${wide_copies})

  # One record alone has little work to overlap, so the order of its instructions matters.
  set(tuning -mtune=haswell ${scalar} $<${gcc}:-fschedule-insns> $<${gcc}:-fsched-pressure>)
  backend(avx512_one_record NAME "avx512 (one record)" LANES avx512::OneRecordBinaryLanes FOR binary ONE_RECORD
    FEATURES avx2 avx512f avx512bw avx512dq avx512vl pclmul vpclmulqdq FLAGS ${tuning})
  backend(avx2_vpclmul_one_record NAME "avx2 (one record, vpclmulqdq)" LANES avx2::OneRecordBinaryLanes FOR binary ONE_RECORD
    FEATURES avx2 pclmul vpclmulqdq FLAGS ${tuning})
  backend(avx2_one_record NAME "avx2 (one record)" LANES avx2::OneRecordBinaryLanes FOR binary ONE_RECORD FEATURES avx2 pclmul FLAGS ${tuning})
  # Inline the multiplication of four-word numbers, because a call would add a third to its time.
  set(tuning ${scalar} $<${gcc}:--param=max-inline-insns-single=1000> ${wide_copies})
  backend(mulx_ifma NAME "avx512 (one record)" LANES avx512::OneRecordPrimeLanes HEADER one_record FOR prime ONE_RECORD OPTIONAL
    FEATURES ${avx512} bmi2 FLAGS ${tuning})
  backend(mulx NAME "avx2 (one record)" LANES avx2::OneRecordPrimeLanes FOR prime ONE_RECORD OPTIONAL FEATURES avx2 bmi2 FLAGS ${tuning})
  # Those two also work in four lanes. mulx uses avx2's, and mulx_ifma uses these, which are listed only for the tests and proofs.
  backend(avx512_four NAME "avx512 (four lanes)" LANES avx512::FourPrimeLanes HEADER one_record FEATURES ${avx512} FLAGS ${tuning})
elseif(ELLIG_ARCHITECTURE STREQUAL "aarch64")
  set(crypto FEATURES asimd pmull FLAGS -march=armv8-a+crypto)
  backend(neon NAME "pmull (neon)" LANES pmull::PrimeLanes FOR prime ${crypto})
  backend(pmull NAME pmull LANES pmull::BinaryLanes FOR binary ${crypto})
  backend(pmull_one_record NAME "pmull (one record)" LANES pmull::OneRecordBinaryLanes FOR binary ONE_RECORD ${crypto})
endif()
# GCC's reordering of expressions lengthens the carry chains by a fifth.
backend(portable NAME portable LANES portable::PrimeLanes FOR prime ONE_RECORD FLAGS ${scalar} $<${gcc}:-fno-tree-ter>)
backend(portable_binary NAME portable LANES portable::BinaryLanes FOR binary ONE_RECORD)
backend(portable_ring NAME portable LANES portable::RingLanes HEADER ring FOR ring ONE_RECORD)

# Only for the tests: the portable back end with the arithmetic of a 32-bit CPU, compiled for this CPU. Its inline
# functions differ from the usual ones of the same names, so add_kernel hides its symbols too.
set(ELLIG_32_BITS -U__SIZEOF_INT128__ CACHE INTERNAL "")
backend(prime_32 NAME "portable, 32 bits" LANES portable::PrimeLanes FLAGS ${ELLIG_32_BITS})
backend(binary_32 NAME "portable, 32 bits" LANES portable::BinaryLanes FLAGS ${ELLIG_32_BITS})

# If a curve lacks a piece, the first error names the concept that fails. Stop there, since later errors would bury it.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  set(ELLIG_FIRST_ERROR -fmax-errors=1 CACHE INTERNAL "")
else()
  set(ELLIG_FIRST_ERROR -ferror-limit=1 CACHE INTERNAL "")
endif()

# add_kernel(TARGET SYMBOL BACKEND SOURCE [FLAG...]) compiles SOURCE, which defines one table, into TARGET as ellig_SYMBOL.
#
# The linker keeps one copy of each inline function and template, those of std:: too. If it kept a copy compiled
# with -mavx2, the portable path would crash on older CPUs. So every symbol of a kernel but its table is made local.
function(add_kernel target symbol backend source)
  foreach(key LANES HEADER FOLDER FEATURES FLAGS)
    get_property(${key} GLOBAL PROPERTY ELLIG_${backend}_${key})
  endforeach()
  set(header lanes)
  if(HEADER)
    set(header ${HEADER})
  endif()
  set(object kernel_${symbol})
  add_library(${object} OBJECT ${source})
  target_link_libraries(${object} PRIVATE ellig_core)
  target_compile_definitions(${object} PRIVATE
    ELLIG_TABLE=ellig_${symbol} ELLIG_LANES=${LANES} ELLIG_BACKEND_HEADER="backend/${FOLDER}/${header}.hpp")
  target_compile_options(${object} PRIVATE ${ELLIG_FIRST_ERROR})
  # Kernels parse nothing, and a stack canary in every field multiplication is not free.
  target_compile_options(${object} PRIVATE ${FLAGS} ${ARGN} -fno-stack-protector -fno-lto $<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique>)
  # In a unit this large GCC would otherwise stop inlining, and leave calls to work out the width of a limb.
  target_compile_options(${object} PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=300>)
  if(NOT FEATURES AND NOT ELLIG_32_BITS IN_LIST FLAGS)
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${object}>)
    return()
  endif()

  set(sealed ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.o)
  add_custom_command(OUTPUT ${sealed} DEPENDS ${object} $<TARGET_OBJECTS:${object}> VERBATIM
    COMMAND ${ELLIG_GNU_LD} -r --force-group-allocation $<TARGET_OBJECTS:${object}> -o ${sealed}
    COMMAND ${CMAKE_OBJCOPY} --keep-global-symbol=ellig_${symbol} ${sealed})
  target_sources(${target} PRIVATE ${sealed})
  set_property(GLOBAL APPEND PROPERTY ELLIG_SEALED_KERNELS ${sealed})
  set_property(GLOBAL PROPERTY ELLIG_FEATURES_OF_${sealed} ${FEATURES})
endfunction()

# add_curve_kernel(TARGET CURVE BACKEND) compiles the operations of a folder of the list, as ellig_CURVE_BACKEND.
function(add_curve_kernel target curve backend)
  get_property(path GLOBAL PROPERTY ELLIG_PATH_OF_${curve})
  add_kernel(${target} ${curve}_${backend} ${backend} ${PROJECT_SOURCE_DIR}/lib/backend/kernel.cpp ${ARGN})
  target_compile_definitions(kernel_${curve}_${backend} PRIVATE
    ELLIG_CURVE=${curve} ELLIG_CURVE_HEADER="${path}/operations.hpp")
endfunction()
