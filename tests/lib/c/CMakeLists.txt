# The C interface, and the Python package above it.
ellig_test(interface_test interface_test.cpp ../../fuzz/interface.cpp)
add_dependencies(library_tests interface_test)
set_tests_properties(interface_test PROPERTIES LABELS "library;threads")
tagged_test(interface_is_a_good_guest interface_test native)

if(NOT TARGET ellig_shared OR CMAKE_CROSSCOMPILING)
  return()
endif()
foreach(subject python installed)
  python_test(interface_${subject} test_${subject}.py)
  set_tests_properties(interface_${subject} PROPERTIES LABELS native ENVIRONMENT
    "ELLIG=$<TARGET_FILE:ellig>;ELLIG_LIBRARY=$<TARGET_FILE:ellig_shared>;ELLIG_BUILD=${PROJECT_BINARY_DIR};ELLIG_CMAKE=${CMAKE_COMMAND};PYTHONPATH=${CMAKE_CURRENT_BINARY_DIR}")
endforeach()

# The package, laid out as in the wheel.
file(GLOB modules CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/packaging/python/ellig/*.py)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/ellig)
foreach(path ${modules} ${PROJECT_BINARY_DIR}/lib/libellig.so)
  get_filename_component(name ${path} NAME)
  file(CREATE_LINK ${path} ${CMAKE_CURRENT_BINARY_DIR}/ellig/${name} SYMBOLIC)
endforeach()
