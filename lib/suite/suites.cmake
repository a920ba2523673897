# Compiles each curve of the list for each back end, with its tables, and writes the registry that names them all.

# Adds the back end's entry for a table to the C++ list in the variable `list`, and declares the table.
macro(register list type symbol backend)
  foreach(key NAME FOLDER FEATURES ONE_RECORD)
    get_property(${key} GLOBAL PROPERTY ELLIG_${backend}_${key})
  endforeach()
  list(JOIN FEATURES " " FEATURES)
  string(TOLOWER ${ONE_RECORD} ONE_RECORD)
  string(APPEND DECLARATIONS "extern \"C\" ${type} const ellig_${symbol};\n")
  string(APPEND ${list} "{{\"${NAME}\", \"${FOLDER}\", \"${FEATURES}\", ${ONE_RECORD}}, ellig_${symbol}}, ")
endmacro()

# backends_for(RESULT FIELD [OPTIONAL_BACKEND...])
function(backends_for result field)
  get_property(backends GLOBAL PROPERTY ELLIG_BACKENDS_FOR_${field})
  foreach(backend ${backends})
    get_property(optional GLOBAL PROPERTY ELLIG_${backend}_OPTIONAL)
    if(optional AND NOT backend IN_LIST ARGN)
      list(REMOVE_ITEM backends ${backend})
    endif()
  endforeach()
  set(${result} ${backends} PARENT_SCOPE)
endfunction()

# A cross build runs the generators through CMAKE_CROSSCOMPILING_EMULATOR.
add_library(table_writer OBJECT backend/table_writer.cpp)
target_link_libraries(table_writer PUBLIC ellig_core)
set_target_properties(table_writer PROPERTIES ELLIG_GENERATOR ON)

macro(curve folder field)
  add_executable(generate_${folder} core/curves/${folder}/tables.cpp)
  target_link_libraries(generate_${folder} PRIVATE table_writer)
  set_target_properties(generate_${folder} PROPERTIES ELLIG_GENERATOR ON RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_custom_command(OUTPUT ${folder}_tables.cpp DEPENDS generate_${folder} VERBATIM
    COMMAND generate_${folder} core/curves/${folder}/curve.hpp ${folder}_tables.cpp)
  target_sources(ellig_lib PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${folder}_tables.cpp)

  set(kernels "")
  backends_for(backends ${field} ${ARGN})
  foreach(backend ${backends})
    add_curve_kernel(ellig_lib ${folder} ${backend})
    register(kernels "const ellig::Operations*" ${folder}_${backend} ${backend})
  endforeach()
  string(APPEND INCLUDES "#include \"core/curves/${folder}/suites.hpp\"\n")
  string(APPEND CURVES "  registry.add(${folder}::suites, {${kernels}});\n")
  set_property(GLOBAL APPEND PROPERTY ELLIG_CURVES_OVER_${field} ${folder})
endmacro()
include(core/curves/list.cmake)

backends_for(backends prime)
foreach(backend ${backends})
  add_kernel(ellig_lib hashes_${backend} ${backend} backend/hashes.cpp)
  register(HASHES ellig::HashFunction hashes_${backend} ${backend})
endforeach()

configure_file(suite/registry.cpp.in registry.cpp @ONLY)
target_sources(ellig_lib PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/registry.cpp)
