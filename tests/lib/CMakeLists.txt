include(core.cmake)
