#include "cub_blocks.hpp"

#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>

#include <array>

namespace bench
{
namespace
{
/// Calls take turns at two storages, which spares CUB the barrier that it otherwise needs between them.
template <int Threads, cub::BlockScanAlgorithm Algorithm>
__global__ __launch_bounds__(Threads) void chain_scans(uint32_t* inputs, uint32_t* outputs)
{
    using Scan = cub::BlockScan<uint32_t, Threads, Algorithm>;
    __shared__ typename Scan::TempStorage storage[2];
    const uint32_t element = blockIdx.x * Threads + threadIdx.x;
    uint32_t x = inputs[element];
#pragma unroll
    for (int call = 0; call < chained_block_calls; call++)
    {
        uint32_t before = 0;
        uint32_t total = 0;
        Scan(storage[call % 2]).ExclusiveSum(x, before, total);
        x = before ^ total;
    }
    outputs[element] = x;
}

/// CUB gives the result to the first thread alone, which passes it on.
template <int Threads, cub::BlockReduceAlgorithm Algorithm>
__global__ __launch_bounds__(Threads) void chain_reductions(uint32_t* inputs, uint32_t* outputs)
{
    using Reduce = cub::BlockReduce<uint32_t, Threads, Algorithm>;
    __shared__ typename Reduce::TempStorage storage;
    __shared__ uint32_t total;
    const uint32_t element = blockIdx.x * Threads + threadIdx.x;
    uint32_t x = inputs[element];
#pragma unroll
    for (int call = 0; call < chained_block_calls; call++)
    {
        const uint32_t sum = Reduce(storage).Sum(x);
        if (threadIdx.x == 0)
        {
            total = sum;
        }
        __syncthreads();
        x += total;
    }
    outputs[element] = x;
}

template <int DigitBits>
__global__ __launch_bounds__(block_sort_threads) void sort_blocks(uint32_t* all_keys, uint32_t* all_values)
{
    using Sort = cub::BlockRadixSort<uint32_t, block_sort_threads, block_sort_items, uint32_t, DigitBits>;
    __shared__ typename Sort::TempStorage storage;
    const uint32_t element = blockIdx.x * block_sort_threads + threadIdx.x;
    const uint4 k = reinterpret_cast<uint4*>(all_keys)[element];
    const uint4 v = reinterpret_cast<uint4*>(all_values)[element];
    uint32_t keys[] = {k.x, k.y, k.z, k.w};
    uint32_t values[] = {v.x, v.y, v.z, v.w};
    Sort(storage).Sort(keys, values);
    reinterpret_cast<uint4*>(all_keys)[element] = make_uint4(keys[0], keys[1], keys[2], keys[3]);
    reinterpret_cast<uint4*>(all_values)[element] = make_uint4(values[0], values[1], values[2], values[3]);
}

using Variants = std::array<void (*)(uint32_t*, uint32_t*), block_variants>;

template <int Threads>
Variants chains_of(CubAlgorithm algorithm)
{
    if (algorithm == CubAlgorithm::BlockScan)
    {
        return {chain_scans<Threads, cub::BLOCK_SCAN_RAKING>, chain_scans<Threads, cub::BLOCK_SCAN_RAKING_MEMOIZE>,
                chain_scans<Threads, cub::BLOCK_SCAN_WARP_SCANS>};
    }
    return {chain_reductions<Threads, cub::BLOCK_REDUCE_WARP_REDUCTIONS>,
            chain_reductions<Threads, cub::BLOCK_REDUCE_RAKING>,
            chain_reductions<Threads, cub::BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY>};
}
} // namespace

void launch_block_job(const CubJob& job, uint32_t* first, uint32_t* second, cudaStream_t stream)
{
    const bool sorts = job.algorithm == CubAlgorithm::BlockSort;
    const auto threads = static_cast<uint32_t>(job.segments);
    const auto blocks = static_cast<uint32_t>(job.count / threads / (sorts ? block_sort_items : 1));
    const Variants kernels = sorts            ? Variants{sort_blocks<4>, sort_blocks<5>, sort_blocks<6>}
                             : threads == 256 ? chains_of<256>(job.algorithm)
                                              : chains_of<1024>(job.algorithm);
    kernels.at(job.variant)<<<blocks, threads, 0, stream>>>(first, second);
}
} // namespace bench
