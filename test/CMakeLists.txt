find_package(doctest REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp harness/*.cpp)
add_executable(glu_test ${sources})
target_link_libraries(glu_test PRIVATE glu glu_support doctest::doctest)
# Checks run in destructors and inside GL calls, where --abort-after must not throw.
target_compile_definitions(glu_test PRIVATE DOCTEST_CONFIG_NO_EXCEPTIONS DOCTEST_CONFIG_SUPER_FAST_ASSERTS)

# Most of a file's compile time goes to the library's header, so files are compiled in batches.
set_target_properties(glu_test PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 12)
set_source_files_properties(main.cpp harness/heap.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Two halves of like length, for `ctest -j2`.
add_test(NAME glu_test_sort COMMAND glu_test "--test-case=sort*,random*")
add_test(NAME glu_test_rest COMMAND glu_test "--test-case-exclude=sort*,random*")
set_tests_properties(glu_test_sort glu_test_rest PROPERTIES LABELS unit TIMEOUT 1200)

if(GLU_BUILD_C)
    add_subdirectory(c)
endif()
