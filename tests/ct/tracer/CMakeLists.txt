# Only `tests/run ct trace` builds these, and CTest runs their tests only with `--build-config trace`.
add_library(tracer STATIC cpu.cpp step.cpp tracer.cpp)
target_link_libraries(tracer PUBLIC ellig_core PRIVATE Zydis::Zydis ${CMAKE_DL_LIBS})

add_library(traced_main OBJECT traced_main.cpp)
target_link_libraries(traced_main PUBLIC tracer)
target_link_options(traced_main INTERFACE LINKER:--wrap=main)

add_executable(tracer_test tracer_test.cpp)
target_link_libraries(tracer_test PRIVATE tracer ellig_test_support)
target_compile_options(tracer_test PRIVATE -O0)
