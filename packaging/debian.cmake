# CPack runs this on the staged files, to arrange them as Debian's policy asks.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
  return()
endif()
set(share ${CPACK_TEMPORARY_DIRECTORY}/program/usr/share)

file(RENAME ${share}/doc/ellig/LICENSE ${share}/doc/ellig/copyright)
file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)

# When it cross-compiles, pkg-config looks only in the folder of the target's architecture.
set(lib ${CPACK_TEMPORARY_DIRECTORY}/development/usr/lib)
if(CPACK_ELLIG_TRIPLET AND EXISTS ${lib}/pkgconfig)
  execute_process(COMMAND sed -i "/^libdir=/s,$,/..," ${lib}/pkgconfig/ellig.pc COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND mkdir -m 755 ${lib}/${CPACK_ELLIG_TRIPLET} COMMAND_ERROR_IS_FATAL ANY)
  file(RENAME ${lib}/pkgconfig ${lib}/${CPACK_ELLIG_TRIPLET}/pkgconfig)
endif()

# So that the package is reproducible, all its times are the date of the manual, unless the builder gives another.
set(ENV{LC_ALL} C)
if(NOT DEFINED ENV{SOURCE_DATE_EPOCH})
  file(STRINGS ${share}/man/man1/ellig.1 dated LIMIT_COUNT 1 REGEX "^\\.Dd ")
  string(SUBSTRING "${dated}" 4 -1 day)
  execute_process(COMMAND date --utc --date=${day} +%s
    OUTPUT_VARIABLE seconds OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(ENV{SOURCE_DATE_EPOCH} ${seconds})
endif()
string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${share}/doc/ellig/changelog "ellig (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n"
  "  * Release ${CPACK_PACKAGE_VERSION}.\n\n -- ${CPACK_PACKAGE_CONTACT}  ${date}\n")
file(CHMOD ${share}/doc/ellig/changelog PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)

file(GLOB pages ${CPACK_TEMPORARY_DIRECTORY}/*/usr/share/man/*/*)
execute_process(COMMAND gzip -9n ${pages} ${share}/doc/ellig/changelog COMMAND_ERROR_IS_FATAL ANY)

# Each package has its own copy of the licence and the changelog.
foreach(component runtime development)
  string(TOUPPER ${component} key)
  if(EXISTS ${CPACK_TEMPORARY_DIRECTORY}/${component})
    file(COPY ${share}/doc/ellig/copyright ${share}/doc/ellig/changelog.gz
      DESTINATION ${CPACK_TEMPORARY_DIRECTORY}/${component}/usr/share/doc/${CPACK_DEBIAN_${key}_PACKAGE_NAME}
      DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
  endif()
endforeach()
