# The target `glu::c`: dist/glu_c.h compiled into a library, static or shared by BUILD_SHARED_LIBS.

set(glu_c_source "${PROJECT_BINARY_DIR}/glu_c.cpp")
file(GENERATE OUTPUT "${glu_c_source}" CONTENT "#define GLU_C_IMPLEMENTATION\n#include \"glu_c.h\"\n")

add_library(glu_c "${glu_c_source}")
add_library(glu::c ALIAS glu_c)
# It does not link `glu`, which would ask its users for C++17.
target_compile_features(glu_c PRIVATE cxx_std_17)
target_include_directories(glu_c PUBLIC ${glu_include_dirs})
set_target_properties(glu_c PROPERTIES
    EXPORT_NAME c
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}
    POSITION_INDEPENDENT_CODE ON
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON)

if(NOT BUILD_SHARED_LIBS)
    # A project that has only C enabled would not link the C++ runtime.
    set(glu_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
    list(FILTER glu_runtime INCLUDE REGEX "c[+][+]|^m$")
    target_link_libraries(glu_c INTERFACE ${glu_runtime})
elseif(WIN32)
    target_compile_definitions(glu_c PRIVATE "GLU_C_API=__declspec(dllexport)")
else()
    target_compile_definitions(glu_c PRIVATE "GLU_C_API=__attribute__((visibility(\"default\")))")
    # Hidden visibility leaves the standard library's templates exported.
    file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/glu_c.map" CONTENT "{ global: glu_*; local: *; };\n")
    target_link_options(glu_c PRIVATE "LINKER:--version-script=${PROJECT_BINARY_DIR}/glu_c.map")
endif()
