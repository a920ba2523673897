# The defences that Debian and Fedora ask of a package, as far as this compiler and linker have them.
include(CheckCXXCompilerFlag)

add_compile_options(-fstack-protector-strong)
if(NOT CMAKE_BUILD_TYPE STREQUAL "Debug" AND NOT CMAKE_CXX_FLAGS MATCHES "_FORTIFY_SOURCE")
  add_compile_options(-U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2)
endif()

foreach(flag -fstack-clash-protection -fcf-protection -mbranch-protection=standard)
  string(MAKE_C_IDENTIFIER "HAS${flag}" supported)
  check_cxx_compiler_flag("-Werror ${flag}" ${supported})
  if(${supported})
    add_compile_options(${flag})
  endif()
endforeach()

if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  set(is_program $<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>)
  add_link_options($<$<AND:${is_program},$<NOT:$<BOOL:${ELLIG_STATIC}>>>:-pie> LINKER:-z,relro,-z,now,-z,noexecstack)
endif()
