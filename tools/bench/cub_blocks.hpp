// CUB's block calls, in kernels that do the same as the shaders of workgroup_rows.cpp.
#pragma once

#include "cub_runner.hpp"

struct CUstream_st;

namespace bench
{
/// So many scans or reductions in a row that memory does not hide them.
constexpr int chained_block_calls = 16;

constexpr int block_sort_threads = 256;
constexpr int block_sort_items = 4;

/// CUB has three algorithms for a scan and for a reduction, and its sort is tried with three widths of digit.
constexpr size_t block_variants = 3;

/// Scans and reductions take 256 or 1,024 threads.
void launch_block_job(const CubJob& job, uint32_t* first, uint32_t* second, CUstream_st* stream);
} // namespace bench
