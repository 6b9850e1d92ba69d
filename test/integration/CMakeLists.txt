# Each test builds a small program in a temporary folder, as a user would, and runs it.

add_test(NAME dist_is_fresh COMMAND Python3::Interpreter "${PROJECT_SOURCE_DIR}/tools/generate.py" --check)
add_test(NAME mutants_are_fresh COMMAND Python3::Interpreter "${PROJECT_SOURCE_DIR}/tools/mutate.py" --check)
set_tests_properties(dist_is_fresh mutants_are_fresh PROPERTIES LABELS integration)

if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    return()
endif()

# The programs' main(), built once. It includes no loader and no part of glu.
add_library(glu_integration_host STATIC host.cpp "${PROJECT_SOURCE_DIR}/tools/support/egl_context.cpp")
target_include_directories(glu_integration_host PRIVATE "${PROJECT_SOURCE_DIR}/tools")

set(environment
    "CXX=${CMAKE_CXX_COMPILER}"
    "BUILD=${PROJECT_BINARY_DIR}"
    "CMAKE=${CMAKE_COMMAND}"
    "CPACK=${CMAKE_CPACK_COMMAND}"
    "PYTHON=${Python3_EXECUTABLE}"
    "KERNELS=$<TARGET_FILE:glu_kernels>"
    "GLAD_INCLUDE=$<TARGET_PROPERTY:glu_glad,INTERFACE_INCLUDE_DIRECTORIES>"
    "GLAD_LIBRARY=$<TARGET_FILE:glu_glad>"
    "HOST_LIBRARY=$<TARGET_FILE:glu_integration_host>")

# Adds the test `script.case` for each case, which is a function in script.sh.
function(glu_add_cases label script)
    foreach(case IN LISTS ARGN)
        add_test(NAME ${script}.${case}
            COMMAND "${CMAKE_COMMAND}" -E env ${environment} bash "${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh" ${case})
        set_tests_properties(${script}.${case} PROPERTIES LABELS ${label})
    endforeach()
endfunction()

glu_add_cases(integration ways_in copied_header submodule fetch_content installed archive)
glu_add_cases(integration headers each_alone mixed hostile_macros stale_dist_is_noticed broken_shader_is_named)
glu_add_cases(integration headers forward_declared calls_come_first old_standard_is_named)
glu_add_cases(integration manual fragments recipes)
glu_add_cases(integration loaders prototypes)
glu_add_cases(integration sharing threads hidden_library)
glu_add_cases(integration kernels printed_alone errors_name_the_line built)

# These need packages that tools/test.sh does not install; docs/testing.md names them.
glu_add_cases(toolchain loaders glad1 epoxy glew_with_glad2 qt)
glu_add_cases(toolchain compilers gcc clang mingw clang_cl)
find_program(GLU_NVCC nvcc PATHS /usr/local/cuda/bin)
if(GLU_NVCC)
    list(APPEND environment "NVCC=${GLU_NVCC}")
    glu_add_cases(toolchain compilers nvcc)
endif()
glu_add_cases(toolchain sharing thread_sanitizer)
glu_add_cases(toolchain manual whole_files)
if(GLU_BUILD_C AND GLU_INSTALL)
    glu_add_cases(toolchain c_interface header single_file as_built shared)
endif()
