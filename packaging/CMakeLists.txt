# What `cmake --install` installs, and the packages that `cpack -G DEB` and `cpack -G TGZ` make of it.
include(GNUInstallDirs)

install(TARGETS ellig)
install(FILES ../LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
foreach(section 1 5 7)
  install(DIRECTORY ../man/ DESTINATION ${CMAKE_INSTALL_MANDIR}/man${section} FILES_MATCHING PATTERN *.${section})
endforeach()
install(FILES completions/ellig.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME ellig)
install(FILES completions/ellig.zsh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions RENAME _ellig)
install(FILES completions/ellig.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)

set(CPACK_GENERATOR TGZ)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_FILE_NAME ellig-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The ellig authors <nobody@ellig.invalid>" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION
"ellig writes public keys, signatures and encrypted files as strings that
cannot be told from random bytes, with the Elligator maps on Curve25519,
Ed25519, Curve1174, GLS254, secp256k1, P-256 and BN254, and with Kemeleon on
ML-KEM and X-Wing. It also tests other programs' hidden keys for the mistakes
that give them away.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION utils)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/debian.cmake)
include(CPack)
