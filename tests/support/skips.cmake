# CTest runs this after its summary, which names only the programs that skipped something: cmake -DLIST=FILE -P skips.cmake
if(EXISTS ${LIST})
  file(READ ${LIST} cases)
  string(REGEX MATCHALL "\n" lines "${cases}")
  list(LENGTH lines count)
  if(count GREATER 0)
    message("\nSkipped cases: ${count}\n${cases}")
  endif()
endif()
