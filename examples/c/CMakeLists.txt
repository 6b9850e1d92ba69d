# A project of its own, in C alone, on an installed glu that was built with -DGLU_BUILD_C=ON.
cmake_minimum_required(VERSION 3.16)
project(cull_and_sort C)

find_package(glu 1.0 REQUIRED)
find_package(glfw3 3.3 REQUIRED)
find_library(EPOXY epoxy REQUIRED)

add_executable(cull_and_sort cull_and_sort.c)
set_target_properties(cull_and_sort PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(cull_and_sort PRIVATE glu::c glfw "${EPOXY}")
