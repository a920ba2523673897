# Installs the C library: its header, both forms of it, and the files that let pkg-config and CMake find them.
include(CMakePackageConfigHelpers)

set(libraries ellig_engine)
if(TARGET ellig_shared)
  list(APPEND libraries ellig_shared)
endif()
install(TARGETS ${libraries} EXPORT ellig
  LIBRARY COMPONENT runtime NAMELINK_COMPONENT development
  ARCHIVE COMPONENT development
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME development)
install(FILES ../lib/include/ellig.h TYPE INCLUDE)
install(FILES ../man/ellig.3 DESTINATION ${CMAKE_INSTALL_MANDIR}/man3)
install(FILES examples/handshake.c examples/handshake.go examples/handshake.py DESTINATION ${CMAKE_INSTALL_DOCDIR}/examples)

# Its paths are relative to the file itself, so that they hold wherever an archive is unpacked.
file(RELATIVE_PATH includes_from_libraries ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(CONFIGURE OUTPUT ellig.pc @ONLY CONTENT [=[
libdir=${pcfiledir}/..
includedir=${libdir}/@includes_from_libraries@

Name: ellig
Description: Public keys, signatures and ciphertexts that look random
Version: @PROJECT_VERSION@
Requires.private: libsodium
Cflags: -I${includedir}
Libs: -L${libdir} -lellig
Libs.private: -lstdc++ -lm -pthread
]=])
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/ellig.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# A project that has only C enabled would not otherwise link the C++ runtime.
target_link_libraries(ellig_engine INTERFACE $<INSTALL_INTERFACE:sodium> $<INSTALL_INTERFACE:stdc++> $<INSTALL_INTERFACE:m>
  $<INSTALL_INTERFACE:pthread>)
set(folder ${CMAKE_INSTALL_LIBDIR}/cmake/ellig)
install(EXPORT ellig NAMESPACE ellig:: FILE ellig-config.cmake DESTINATION ${folder})
write_basic_package_version_file(ellig-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/ellig-config-version.cmake DESTINATION ${folder})
