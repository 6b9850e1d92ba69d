option(GLU_BENCH_CUB "Time CUB beside glu where the CUDA toolkit is installed" ON)

find_package(Threads REQUIRED)
add_executable(glu_bench
    cold.cpp computed_workloads.cpp gl_runner.cpp inputs.cpp main.cpp measure.cpp pipeline_workloads.cpp profile.cpp
    ranking_workloads.cpp report.cpp rows.cpp variant.cpp warm_up.cpp workgroup_rows.cpp workloads.cpp)
target_link_libraries(glu_bench PRIVATE glu glu_support Threads::Threads)
set_target_properties(glu_bench PROPERTIES UNITY_BUILD ON)

if(GLU_BENCH_CUB)
    include(CheckLanguage)
    check_language(CUDA)
endif()

if(GLU_BENCH_CUB AND CMAKE_CUDA_COMPILER)
    # Name your own card's architecture here, or CUB runs with another card's tuning or not at all.
    set(CMAKE_CUDA_ARCHITECTURES 90 CACHE STRING "The CUDA architectures to compile CUB for")
    enable_language(CUDA)
    target_sources(glu_bench PRIVATE cub_blocks.cu cub_runner.cu)
    # CUB has a top k only from 3.2, which conda-forge's cccl brings to an older toolkit.
    find_path(GLU_BENCH_CCCL cub/device/device_topk.cuh PATHS "${PROJECT_SOURCE_DIR}/build/conda/cccl/include/cccl")
    if(GLU_BENCH_CCCL)
        target_compile_options(glu_bench PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:-I${GLU_BENCH_CCCL}>")
    endif()
    set_target_properties(glu_bench PROPERTIES
        CUDA_ARCHITECTURES "${CMAKE_CUDA_ARCHITECTURES}" CUDA_STANDARD 17 CUDA_RUNTIME_LIBRARY Static)
else()
    target_sources(glu_bench PRIVATE cub_absent.cpp)
endif()

add_test(NAME bench_quick COMMAND glu_bench --quick --profile --csv "${CMAKE_CURRENT_BINARY_DIR}/quick.csv")
add_test(NAME bench_cold COMMAND glu_bench --cold --quick)
set_tests_properties(bench_quick bench_cold PROPERTIES LABELS bench)
