# Settings that the tests, the examples and the benchmark share. None of this reaches a project that only links `glu`.

enable_language(C)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

if(NOT MSVC)
    add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra>")
    # The tests' reference results take minutes unoptimised, and this compiles as fast. A later -O overrides it.
    string(PREPEND CMAKE_CXX_FLAGS_DEBUG "-Og ")
endif()

find_package(Python3 REQUIRED COMPONENTS Interpreter)
