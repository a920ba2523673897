# Builds for CMAKE_SYSTEM_PROCESSOR with Debian's cross compiler, against the libraries that tests/tools/sysroot
# has unpacked into build/sysroot-PROCESSOR. The table generator and the tests run under QEMU.
set(CMAKE_SYSTEM_NAME Linux)
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CMAKE_SYSTEM_PROCESSOR)
set(triplet ${CMAKE_SYSTEM_PROCESSOR}-linux-gnu)
set(qemu qemu-${CMAKE_SYSTEM_PROCESSOR})
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "armhf")
  set(triplet arm-linux-gnueabihf)
  set(qemu qemu-arm)
endif()
get_filename_component(sysroot ${CMAKE_CURRENT_LIST_DIR}/../../build/sysroot-${CMAKE_SYSTEM_PROCESSOR} ABSOLUTE)

set(CMAKE_CXX_COMPILER ${triplet}-g++)
set(CMAKE_CROSSCOMPILING_EMULATOR ${qemu} -L ${sysroot})

set(CMAKE_FIND_ROOT_PATH ${sysroot})
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(ENV{PKG_CONFIG_SYSROOT_DIR} ${sysroot})
set(ENV{PKG_CONFIG_LIBDIR} ${sysroot}/usr/lib/${triplet}/pkgconfig)
set(CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES ${sysroot}/usr/include/${triplet})  # OpenSSL's configuration

# The libraries may want a newer C library than the compiler's; they find it in the sysroot when they run.
set(CMAKE_EXE_LINKER_FLAGS_INIT -Wl,--allow-shlib-undefined)
