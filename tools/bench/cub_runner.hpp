// CUB's side of the benchmark. No CUDA type appears here, so only cub_runner.cu needs the toolkit.
#pragma once

#include "batch.hpp"

#include <string>

namespace bench
{
/// The comments give the operands in order. Elements are uint32_t unless the name says otherwise.
enum class CubAlgorithm : uint8_t
{
    Reduce,             // in, sum
    ReduceFloat,        //
    Scan,               // in, out
    ScanFloat,          //
    Copy,               //
    Count,              // in, count
    Compact,            // in, out, count
    ReduceByKey,        // keys, values, out keys, out values, count
    SortKeys,           // keys
    SortPairs,          // keys, values
    SortFloatPairs,     //
    SortPairs64,        //
    SplatFrame,         // vec4 positions, order, count; told that half are in front
    SegmentedSort,      // keys, values, offsets
    SegmentedRadixSort, //
    SegmentedReduce,    // in, sums, offsets
    BlockScan,          // in, out; `segments` is the threads of a block
    BlockReduce,        //
    BlockSort,          // keys, values
    Histogram,          // in, counts
    HistogramFloat,     // the same, over [0, 1)
    TopK,               // keys, indices
    TopKFloat,          //
    LowerBound,         // sorted, queries, out; this and the next are Thrust's
    Scatter             // in, indices, out
};

/// Count and Compact select the elements below this: half of a random input.
constexpr uint32_t select_below = 0x80000000U;

/// A splat's depth is the dot product of this and its position. Those at a positive depth are in front.
constexpr float view_direction[3] = {0.25F, -0.5F, 0.75F};

struct CubJob
{
    CubAlgorithm algorithm;
    size_t count;
    size_t segments = 0; // or bins, or k
    size_t variant = 0;  // of a block call
};

/// Where there is a CUDA device, holds a context on it until the process ends. NVIDIA's driver then keeps the clocks
/// up.
void hold_cuda_context();

/// CUB's version and the CUDA device's name, or nothing where there is no such device.
std::string cub_description();

bool cub_has_top_k();

/// Microseconds a call. Unless `results` is empty, it receives what the last call wrote. Throws on a CUDA error.
double time_cub(const CubJob& job, const Batch& batch, const Pointers& results);
} // namespace bench
