# What `cmake --install` installs, and the packages that `cpack -G DEB` and `cpack -G TGZ` make of it.
if(SKBUILD) # pip is building the wheel of the folder `python`
  install(TARGETS ellig_shared DESTINATION ellig)
  install(TARGETS ellig DESTINATION ${SKBUILD_SCRIPTS_DIR})
  install(FILES ../LICENSE DESTINATION ${SKBUILD_METADATA_DIR}/licenses)
  return()
endif()

include(GNUInstallDirs)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
install(TARGETS ellig)
install(FILES ../LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES known-answers.json DESTINATION ${CMAKE_INSTALL_DATADIR}/ellig)
foreach(section 1 5 7)
  install(DIRECTORY ../man/ DESTINATION ${CMAKE_INSTALL_MANDIR}/man${section} FILES_MATCHING PATTERN *.${section})
endforeach()
install(FILES completions/ellig.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME ellig)
install(FILES completions/ellig.zsh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions RENAME _ellig)
install(FILES completions/ellig.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
if(NOT ELLIG_STATIC) # that build is for the one file of the program
  include(library.cmake)
endif()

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

# Debian has a package each for the program, the shared library, and what is needed to compile against that.
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME ellig)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION utils)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "${CPACK_PACKAGE_DESCRIPTION}")
set(CPACK_DEBIAN_RUNTIME_PACKAGE_NAME libellig0)
set(CPACK_DEBIAN_RUNTIME_PACKAGE_SECTION libs)
set(CPACK_DEBIAN_RUNTIME_DESCRIPTION "This package holds the shared C library, which hides keys and signatures.")
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY >=)
file(CONFIGURE OUTPUT triggers CONTENT "activate-noawait ldconfig\n")
# Debian wants this trigger, and no scripts that call ldconfig. CPack writes such scripts unless others are named, and
# leaves out those that do not exist.
set(CPACK_DEBIAN_RUNTIME_PACKAGE_CONTROL_EXTRA triggers postinst postrm)
list(TRANSFORM CPACK_DEBIAN_RUNTIME_PACKAGE_CONTROL_EXTRA PREPEND ${CMAKE_CURRENT_BINARY_DIR}/)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_NAME libellig-dev)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_DEPENDS "libellig0 (= ${PROJECT_VERSION}), libsodium-dev")
set(CPACK_DEBIAN_DEVELOPMENT_DESCRIPTION "This package holds the C library's header, static form, manual and examples.")
set(CPACK_ELLIG_TRIPLET ${CMAKE_LIBRARY_ARCHITECTURE})
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/debian.cmake)
include(CPack)
