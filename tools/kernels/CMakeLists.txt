add_executable(glu_kernels calls.cpp devices.cpp kernel.cpp main.cpp)
target_link_libraries(glu_kernels PRIVATE glu glu_support)
set_target_properties(glu_kernels PROPERTIES UNITY_BUILD ON)

add_test(NAME kernels_validate_portable COMMAND glu_kernels validate --portable --layout pitched --counted)
add_test(NAME kernels_validate_nvidia COMMAND glu_kernels validate --device nvidia --count 4000000)
set_tests_properties(kernels_validate_portable kernels_validate_nvidia PROPERTIES LABELS integration)
