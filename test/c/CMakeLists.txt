# A program of its own, which sees only what a user of glu::c does.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(glu_c_test ${sources} ../harness/heap.cpp)
target_include_directories(glu_c_test PRIVATE "${PROJECT_SOURCE_DIR}/src/glu/c")
target_link_libraries(glu_c_test PRIVATE glu::c glu_support doctest::doctest)
target_compile_definitions(glu_c_test PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
set_target_properties(glu_c_test PROPERTIES UNITY_BUILD ON)
set_source_files_properties(main.cpp ../harness/heap.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_test(NAME glu_c_test COMMAND glu_c_test)
add_test(NAME glu_c_test_unloaded COMMAND glu_c_test --unloaded)
set_tests_properties(glu_c_test glu_c_test_unloaded PROPERTIES LABELS unit)
