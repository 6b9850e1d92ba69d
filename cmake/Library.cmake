# The target `glu`: the headers of dist/, as "X.hpp", "glu/X.hpp" and "dist/X.hpp".

file(GLOB glu_headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/dist/*.hpp" "${PROJECT_SOURCE_DIR}/dist/*.h")

# Fills `folder` with one-line headers that include their namesakes in `destination`. Putting the checkout itself on
# the include path would be shorter, but its test/ and tools/ could then shadow the user's.
function(glu_forward_headers folder destination)
    foreach(header IN LISTS glu_headers)
        get_filename_component(name "${header}" NAME)
        file(GENERATE OUTPUT "${folder}/${name}" CONTENT "#include \"${destination}/${name}\"\n")
    endforeach()
endfunction()

glu_forward_headers("${PROJECT_BINARY_DIR}/include/glu" "${PROJECT_SOURCE_DIR}/dist")
glu_forward_headers("${PROJECT_BINARY_DIR}/include/dist" "${PROJECT_SOURCE_DIR}/dist")
set(glu_include_dirs "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/dist>" "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>")

add_library(glu INTERFACE)
add_library(glu::glu ALIAS glu)
target_compile_features(glu INTERFACE cxx_std_17)
target_include_directories(glu INTERFACE ${glu_include_dirs})
