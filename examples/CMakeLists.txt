add_custom_target(glu_examples)

# Builds glu_<name> and has CTest run it with ARGUMENTS. Every example checks its own results.
function(glu_add_example name)
    cmake_parse_arguments(PARSE_ARGV 1 example "" "" "SOURCES;ARGUMENTS")
    add_executable(glu_${name} ${example_SOURCES})
    target_include_directories(glu_${name} PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
    target_link_libraries(glu_${name} PRIVATE glu glu_support)
    add_dependencies(glu_examples glu_${name})
    add_test(NAME example_${name} COMMAND glu_${name} ${example_ARGUMENTS})
    set_tests_properties(example_${name} PROPERTIES LABELS example)
endfunction()

glu_add_example(quickstart SOURCES quickstart.cpp)
glu_add_example(padded_frame SOURCES padded_frame.cpp)
glu_add_example(auto_exposure SOURCES auto_exposure.cpp)
glu_add_example(sparse_assembly SOURCES sparse_assembly.cpp)
glu_add_example(tiled_lights SOURCES tiled_lights.cpp)
glu_add_example(particles
    SOURCES particles/cloud.cpp particles/main.cpp particles/picture.cpp particles/self_check.cpp particles/viewer.cpp
    ARGUMENTS --check)
set_target_properties(glu_particles PROPERTIES UNITY_BUILD ON)

find_path(GLU_STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb DOC "The folder of stb_image_write.h" REQUIRED)
target_include_directories(glu_particles SYSTEM PRIVATE "${GLU_STB_INCLUDE_DIR}")
