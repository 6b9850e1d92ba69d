find_program(GLU_GLAD_EXECUTABLE glad DOC "The glad 2 generator" REQUIRED)

# --reproducible takes the specification from the glad package, so the build needs no network.
set(glad_dir "${PROJECT_BINARY_DIR}/glad")
add_custom_command(
    OUTPUT "${glad_dir}/src/gl.c" "${glad_dir}/include/glad/gl.h"
    COMMAND "${GLU_GLAD_EXECUTABLE}" --quiet --reproducible --out-path "${glad_dir}" --api gl:core=4.6
            --extensions GL_ARB_buffer_storage,GL_KHR_shader_subgroup c
    COMMENT "Generating glad"
    VERBATIM)
add_library(glu_glad STATIC "${glad_dir}/src/gl.c")
target_include_directories(glu_glad SYSTEM PUBLIC "${glad_dir}/include")

add_library(glu_support STATIC context.cpp)
target_include_directories(glu_support PUBLIC "${PROJECT_SOURCE_DIR}/tools")
target_link_libraries(glu_support PUBLIC glu_glad)

if(GLU_WITH_GLFW)
    find_package(glfw3 3.3 REQUIRED)
    target_compile_definitions(glu_support PUBLIC GLFW_INCLUDE_NONE PRIVATE GLU_WITH_GLFW)
    target_link_libraries(glu_support PUBLIC glfw)
endif()

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    # FindOpenGL would also ask for libOpenGL, which a headless machine may lack.
    find_library(GLU_EGL_LIBRARY EGL REQUIRED)
    target_sources(glu_support PRIVATE egl_context.cpp)
    target_link_libraries(glu_support PUBLIC "${GLU_EGL_LIBRARY}")
elseif(WIN32)
    target_sources(glu_support PRIVATE wgl_context.cpp)
    target_link_libraries(glu_support PUBLIC opengl32)
endif()

# Programs carry dist/workgroup.glsl in them, as bytes: a string literal that long would be too much for MSVC.
set(workgroup_glsl "${PROJECT_SOURCE_DIR}/dist/workgroup.glsl")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${workgroup_glsl}")
file(READ "${workgroup_glsl}" bytes HEX)
string(REGEX REPLACE ".." "0x\\0," bytes "${bytes}")
file(GENERATE OUTPUT workgroup_glsl.inc CONTENT "${bytes}\n")

# --tune knows the fields of the tuning tables from the header that declares them.
set(tuning_header "${PROJECT_SOURCE_DIR}/src/glu/detail/tuning/Tuning.hpp")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${tuning_header}")
file(STRINGS "${tuning_header}" lines REGEX "^struct |^    uint32_t [a-z_]+ =")
foreach(line IN LISTS lines)
    if(line MATCHES "^struct ([A-Za-z]+)Tuning")
        string(REGEX REPLACE "([a-z])([A-Z])" "\\1_\\2" table "${CMAKE_MATCH_1}")
        string(TOLOWER "${table}" table)
    elseif(line MATCHES "uint32_t ([a-z_]+) =")
        string(APPEND fields "{\"${table}.${CMAKE_MATCH_1}\", &tuning.${table}.${CMAKE_MATCH_1}},\n")
    endif()
endforeach()
file(GENERATE OUTPUT tuning_fields.inc CONTENT "${fields}")
target_include_directories(glu_support INTERFACE "${CMAKE_CURRENT_BINARY_DIR}")
