cmake_minimum_required(VERSION 3.16...3.25)
project(glu VERSION 1.0.0 DESCRIPTION "Parallel primitives for OpenGL compute" LANGUAGES CXX)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" glu_is_top_level)
option(GLU_BUILD_PROGRAMS "Build the tests, examples and benchmark (needs glad 2, GLFW, doctest)" ${glu_is_top_level})
option(GLU_INSTALL "Add the install rules and the package" ${glu_is_top_level})

include(cmake/Library.cmake)

if(GLU_INSTALL)
    include(cmake/Install.cmake)
endif()

if(GLU_BUILD_PROGRAMS)
    include(cmake/Programs.cmake)
    enable_testing()
    add_subdirectory(tools/support)
    add_subdirectory(test)
    add_subdirectory(test/integration)
    add_subdirectory(examples)
    add_subdirectory(tools/bench)
endif()
