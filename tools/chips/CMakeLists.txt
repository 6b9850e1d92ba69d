# Built on demand by install.sh, which first installs libdrm's headers.
add_library(glu_i915_stub MODULE EXCLUDE_FROM_ALL i915_stub.cpp)
target_include_directories(glu_i915_stub SYSTEM PRIVATE /usr/include/libdrm)
target_link_libraries(glu_i915_stub PRIVATE ${CMAKE_DL_LIBS})
