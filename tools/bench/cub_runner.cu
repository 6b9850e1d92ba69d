// CUB at its best: 32-bit counts, storage allocated ahead, and a whole batch replayed as one CUDA graph. Sorts take the
// DoubleBuffer form, which like glu consumes its input and needs one spare copy, and are not charged for leaving their
// result in that copy.
#include "cub_runner.hpp"

#include "cub_blocks.hpp"

#include <cub/device/device_histogram.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_segmented_radix_sort.cuh>
#include <cub/device/device_segmented_reduce.cuh>
#include <cub/device/device_segmented_sort.cuh>
#include <cub/device/device_select.cuh>
#include <cub/version.cuh>
#include <cuda/std/functional>
#include <thrust/binary_search.h>
#include <thrust/execution_policy.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/scatter.h>

#if __has_include(<cub/device/device_topk.cuh>)
#define HAS_CUB_TOP_K
#include <cub/device/device_topk.cuh>
#endif

#include <array>
#include <memory>
#include <stdexcept>
#include <type_traits>

namespace bench
{
namespace
{
void check(cudaError_t status)
{
    if (status != cudaSuccess)
    {
        throw std::runtime_error(std::string("CUDA: ") + cudaGetErrorString(status));
    }
}

template <typename Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, cudaError_t (*)(Handle)>;

template <typename Handle, typename Create>
Owned<Handle> make_owned(cudaError_t (*destroy)(Handle), const Create& create)
{
    Handle handle = nullptr;
    check(create(&handle));
    return Owned<Handle>(handle, destroy);
}

/// Writes `source`, or without one first + step * i to word i.
__global__ void write_words(uint4* target, const uint4* source, uint32_t vectors, uint32_t first, uint32_t step)
{
    const uint32_t i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < vectors)
    {
        const uint32_t word = first + 4 * i * step;
        target[i] = source != nullptr ? source[i] : make_uint4(word, word + step, word + 2 * step, word + 3 * step);
    }
}

/// Keeps the GPU busy while the host queues a batch, so that the time to launch it is not counted.
__global__ void lead_in()
{
    constexpr long long cycles = 500'000;
    const long long start = clock64();
    while (clock64() - start < cycles)
    {
    }
}

struct IsSelected
{
    __host__ __device__ uint32_t operator()(uint32_t x) const { return x < select_below ? 1 : 0; }
};

using Splat = thrust::tuple<float, uint32_t>; // depth and index

struct SplatAt
{
    const float4* positions;
    float3 view;

    __host__ __device__ Splat operator()(uint32_t i) const
    {
        const float4 position = positions[i];
        return {view.x * position.x + view.y * position.y + view.z * position.z, i};
    }
};

struct IsInFront
{
    __host__ __device__ bool operator()(const Splat& splat) const { return thrust::get<0>(splat) > 0; }
};

class Runner
{
public:
    Runner(const CubJob& job, const Batch& batch) : m_job(job), m_batch(batch)
    {
        for (const Pointers& host : batch.slots)
        {
            Pointers originals(host.size());
            Pointers working(host.size());
            for (size_t i = 0; i < host.size(); i++)
            {
                const BatchOperand& operand = batch.operands[i];
                if (comes_from_host(operand.role))
                {
                    originals[i] = allocate(operand.bytes);
                    check(cudaMemcpyAsync(originals[i], host[i], operand.bytes, cudaMemcpyHostToDevice, stream()));
                }
                working[i] = operand.role == Role::Input ? originals[i] : allocate(operand.bytes);
                if (operand.role == Role::Output)
                {
                    write(working[i], nullptr, operand.bytes, poison, 0);
                }
            }
            m_originals.push_back(originals);
            m_working.push_back(working);
        }
        for (const BatchOperand& operand : batch.operands)
        {
            m_spares.push_back(is_restored(operand.role) ? allocate(operand.bytes) : nullptr);
        }
        if (job.algorithm != CubAlgorithm::Copy)
        {
            call(0); // with no storage yet, CUB only says how much it needs
            m_storage = allocate(std::max<size_t>(m_storage_bytes, 1));
        }
    }

    double microseconds_per_call()
    {
        // This also loads the kernels before the capture begins.
        for (int i = 0; i < warm_up_calls; i++)
        {
            restore();
            call(0);
        }
        auto* const other_work = static_cast<std::byte*>(m_batch.is_lone ? allocate(2 * eviction_bytes) : nullptr);

        // DeviceSegmentedSort reads its group sizes back to the host, so it cannot be captured.
        const Owned<cudaGraphExec_t> graph = m_job.algorithm == CubAlgorithm::SegmentedSort
                                                 ? Owned<cudaGraphExec_t>(nullptr, cudaGraphExecDestroy)
                                                 : capture_calls();
        const auto create_event = [](cudaEvent_t* event) { return cudaEventCreate(event); };
        const Owned<cudaEvent_t> start = make_owned(cudaEventDestroy, create_event);
        const Owned<cudaEvent_t> stop = make_owned(cudaEventDestroy, create_event);

        const auto sample = [&]
        {
            restore();
            if (m_batch.is_lone)
            {
                write(other_work, other_work + eviction_bytes, eviction_bytes, 0, 0);
            }
            lead_in<<<1, 1, 0, stream()>>>();
            check(cudaEventRecord(start.get(), stream()));
            if (graph)
            {
                check(cudaGraphLaunch(graph.get(), stream()));
            }
            else
            {
                queue_calls();
            }
            check(cudaEventRecord(stop.get(), stream()));
            check(cudaEventSynchronize(stop.get()));
            float milliseconds = 0;
            check(cudaEventElapsedTime(&milliseconds, start.get(), stop.get()));
            return 1000.0 * milliseconds / static_cast<double>(m_batch.calls);
        };
        return median(take_samples(m_batch.max_samples, sample));
    }

    void download(const Pointers& results) const
    {
        for (size_t i = 0; i < results.size(); i++)
        {
            if (m_batch.operands[i].role != Role::Input)
            {
                check(cudaMemcpy(results[i], m_current[i], m_batch.operands[i].bytes, cudaMemcpyDeviceToHost));
            }
        }
    }

private:
    cudaStream_t stream() const { return m_stream.get(); }

    void* allocate(size_t bytes)
    {
        m_memory.push_back(make_owned(cudaFree, [&](void** memory) { return cudaMalloc(memory, bytes); }));
        return m_memory.back().get();
    }

    void write(void* target, const void* source, size_t bytes, uint32_t first, uint32_t step) const
    {
        constexpr uint32_t threads = 256;
        const auto vectors = static_cast<uint32_t>(bytes / sizeof(uint4));
        write_words<<<(vectors + threads - 1) / threads, threads, 0, stream()>>>(
            static_cast<uint4*>(target), static_cast<const uint4*>(source), vectors, first, step);
        check(cudaGetLastError());
    }

    void restore() const
    {
        for (size_t slot = 0; slot < m_working.size(); slot++)
        {
            for (size_t i = 0; i < m_batch.operands.size(); i++)
            {
                if (is_restored(m_batch.operands[i].role))
                {
                    write(m_working[slot][i], m_originals[slot][i], m_batch.operands[i].bytes, 0, 1);
                }
            }
        }
    }

    void queue_calls()
    {
        for (size_t i = 0; i < m_batch.calls; i++)
        {
            call(i % m_working.size());
        }
    }

    Owned<cudaGraphExec_t> capture_calls()
    {
        check(cudaStreamSynchronize(stream()));
        check(cudaStreamBeginCapture(stream(), cudaStreamCaptureModeRelaxed));
        queue_calls();
        const Owned<cudaGraph_t> graph =
            make_owned(cudaGraphDestroy, [&](cudaGraph_t* made) { return cudaStreamEndCapture(stream(), made); });
        return make_owned(cudaGraphExecDestroy,
                          [&](cudaGraphExec_t* made) { return cudaGraphInstantiateWithFlags(made, graph.get(), 0); });
    }

    template <typename T = uint32_t>
    T* operand(size_t index) const
    {
        return static_cast<T*>(m_current[index]);
    }

    template <typename T>
    cub::DoubleBuffer<T> with_spare(size_t index) const
    {
        return cub::DoubleBuffer<T>(operand<T>(index), static_cast<T*>(m_spares[index]));
    }

    /// Runs `sort` on the keys and values, and notes which copy of each it left the result in.
    template <typename Key, typename Sort>
    cudaError_t sort_pairs(const Sort& sort)
    {
        cub::DoubleBuffer<Key> keys = with_spare<Key>(0);
        cub::DoubleBuffer<uint32_t> values = with_spare<uint32_t>(1);
        const cudaError_t status = sort(keys, values);
        m_current[0] = keys.Current();
        m_current[1] = values.Current();
        return status;
    }

    /// Memory between the steps of a call.
    std::array<void*, 3> arrays_like(size_t operand)
    {
        if (m_arrays.front() == nullptr)
        {
            std::generate(m_arrays.begin(), m_arrays.end(), [&] { return allocate(m_batch.operands[operand].bytes); });
        }
        return m_arrays;
    }

    /// CUB leaves the k in any order, so they are then sorted.
    template <typename Key>
    cudaError_t top_k([[maybe_unused]] void* storage, [[maybe_unused]] size_t& bytes)
    {
#ifdef HAS_CUB_TOP_K
        namespace execution = cuda::execution;
        const int k = static_cast<int>(m_job.segments);
        const auto [best_keys, spare_keys, spare_indices] = arrays_like(1);
        cub::DoubleBuffer<Key> keys(static_cast<Key*>(best_keys), static_cast<Key*>(spare_keys));
        cub::DoubleBuffer<uint32_t> indices(operand(1), static_cast<uint32_t*>(spare_indices));

        const cuda::std::execution::env environment{
            cuda::stream_ref(stream()),
            execution::require(execution::determinism::not_guaranteed, execution::output_ordering::unsorted)};
        size_t select_bytes = bytes;
        check(cub::DeviceTopK::MinPairs(storage, select_bytes, operand<Key>(0), keys.Current(),
                                        thrust::counting_iterator<uint32_t>(0), indices.Current(),
                                        static_cast<int>(m_job.count), k, environment));
        const cudaError_t status = cub::DeviceRadixSort::SortPairs(storage, bytes, keys, indices, k, 0, 32, stream());
        bytes = std::max(bytes, select_bytes);
        m_current[1] = indices.Current();
        return status;
#else
        return cudaErrorNotSupported;
#endif
    }

    cudaError_t splat_frame(void* storage, size_t& bytes)
    {
        const int count = static_cast<int>(m_job.count);
        const auto [depth_array, spare_depths, spare_order] = arrays_like(1);
        cub::DoubleBuffer<float> depths(static_cast<float*>(depth_array), static_cast<float*>(spare_depths));
        cub::DoubleBuffer<uint32_t> order(operand(1), static_cast<uint32_t*>(spare_order));

        const SplatAt splat_at{operand<float4>(0), {view_direction[0], view_direction[1], view_direction[2]}};
        const auto splats = thrust::make_transform_iterator(thrust::counting_iterator<uint32_t>(0), splat_at);
        const auto in_front = thrust::make_zip_iterator(thrust::make_tuple(depths.Current(), order.Current()));
        size_t select_bytes = bytes;
        check(cub::DeviceSelect::If(storage, select_bytes, splats, in_front, operand<int>(2), count, IsInFront{},
                                    stream()));
        const cudaError_t status =
            cub::DeviceRadixSort::SortPairsDescending(storage, bytes, depths, order, count / 2, 0, 32, stream());
        bytes = std::max(bytes, select_bytes);
        m_current[1] = order.Current();
        return status;
    }

    void call(size_t slot)
    {
        m_current = m_working[slot];
        check(launch(m_storage, m_storage_bytes));
    }

    cudaError_t launch(void* storage, size_t& bytes)
    {
        const int count = static_cast<int>(m_job.count);
        const int segments = static_cast<int>(m_job.segments);
        const cuda::std::plus<> plus;
        const auto radix_sort = [&](auto& keys, auto& values)
        {
            const int bits = static_cast<int>(8 * sizeof(*keys.Current()));
            return cub::DeviceRadixSort::SortPairs(storage, bytes, keys, values, count, 0, bits, stream());
        };
        const auto segmented_sort = [&](cub::DoubleBuffer<uint32_t>& keys, cub::DoubleBuffer<uint32_t>& values)
        {
            const int* offsets = operand<int>(2);
            return m_job.algorithm == CubAlgorithm::SegmentedSort
                       ? cub::DeviceSegmentedSort::StableSortPairs(storage, bytes, keys, values, count, segments,
                                                                   offsets, offsets + 1, stream())
                       : cub::DeviceSegmentedRadixSort::SortPairs(storage, bytes, keys, values, count, segments,
                                                                  offsets, offsets + 1, 0, 32, stream());
        };

        switch (m_job.algorithm)
        {
        case CubAlgorithm::Reduce:
            return cub::DeviceReduce::Sum(storage, bytes, operand(0), operand(1), count, stream());
        case CubAlgorithm::ReduceFloat:
            return cub::DeviceReduce::Sum(storage, bytes, operand<float>(0), operand<float>(1), count, stream());
        case CubAlgorithm::Scan:
            return cub::DeviceScan::ExclusiveSum(storage, bytes, operand(0), operand(1), count, stream());
        case CubAlgorithm::ScanFloat:
            return cub::DeviceScan::ExclusiveSum(storage, bytes, operand<float>(0), operand<float>(1), count, stream());
        case CubAlgorithm::Copy:
            return cudaMemcpyAsync(operand(1), operand(0), 4 * m_job.count, cudaMemcpyDeviceToDevice, stream());
        case CubAlgorithm::Count:
            return cub::DeviceReduce::TransformReduce(storage, bytes, operand(0), operand(1), count, plus, IsSelected{},
                                                      uint32_t{0}, stream());
        case CubAlgorithm::Compact:
            return cub::DeviceSelect::If(storage, bytes, operand(0), operand(1), operand<int>(2), count, IsSelected{},
                                         stream());
        case CubAlgorithm::ReduceByKey:
            return cub::DeviceReduce::ReduceByKey(storage, bytes, operand(0), operand(2), operand(1), operand(3),
                                                  operand<int>(4), plus, count, stream());
        case CubAlgorithm::SortKeys:
        {
            cub::DoubleBuffer<uint32_t> keys = with_spare<uint32_t>(0);
            const cudaError_t status = cub::DeviceRadixSort::SortKeys(storage, bytes, keys, count, 0, 32, stream());
            m_current[0] = keys.Current();
            return status;
        }
        case CubAlgorithm::SortPairs:
            return sort_pairs<uint32_t>(radix_sort);
        case CubAlgorithm::SortFloatPairs:
            return sort_pairs<float>(radix_sort);
        case CubAlgorithm::SortPairs64:
            return sort_pairs<uint64_t>(radix_sort);
        case CubAlgorithm::SplatFrame:
            return splat_frame(storage, bytes);
        case CubAlgorithm::SegmentedSort:
        case CubAlgorithm::SegmentedRadixSort:
            return sort_pairs<uint32_t>(segmented_sort);
        case CubAlgorithm::SegmentedReduce:
            return cub::DeviceSegmentedReduce::Sum(storage, bytes, operand(0), operand(1), segments, operand<int>(2),
                                                   operand<int>(2) + 1, stream());
        case CubAlgorithm::BlockScan:
        case CubAlgorithm::BlockReduce:
        case CubAlgorithm::BlockSort:
            // With no storage, the call only asks how much it needs.
            if (storage != nullptr)
            {
                launch_block_job(m_job, operand(0), operand(1), stream());
            }
            return cudaGetLastError();
        case CubAlgorithm::Histogram:
            return cub::DeviceHistogram::HistogramEven(storage, bytes, operand(0), operand(1), segments + 1, 0U,
                                                       static_cast<uint32_t>(segments), count, stream());
        case CubAlgorithm::HistogramFloat:
            return cub::DeviceHistogram::HistogramEven(storage, bytes, operand<float>(0), operand(1), segments + 1,
                                                       0.0F, 1.0F, count, stream());
        case CubAlgorithm::TopK:
            return top_k<uint32_t>(storage, bytes);
        case CubAlgorithm::TopKFloat:
            return top_k<float>(storage, bytes);
        case CubAlgorithm::LowerBound:
            thrust::lower_bound(thrust::cuda::par_nosync.on(stream()), operand(0), operand(0) + count, operand(1),
                                operand(1) + count, operand(2));
            return cudaGetLastError();
        case CubAlgorithm::Scatter:
            thrust::scatter(thrust::cuda::par_nosync.on(stream()), operand(0), operand(0) + count, operand(1),
                            operand(2));
            return cudaGetLastError();
        }
        return cudaErrorInvalidValue;
    }

    const CubJob& m_job;
    const Batch& m_batch;
    Owned<cudaStream_t> m_stream =
        make_owned(cudaStreamDestroy, [](cudaStream_t* made) { return cudaStreamCreate(made); });
    std::vector<Owned<void*>> m_memory;
    std::vector<Pointers> m_originals;
    std::vector<Pointers> m_working;
    Pointers m_spares;  // shared by the slots, as glu's scratch is
    Pointers m_current; // the operands of the latest call
    std::array<void*, 3> m_arrays{};
    void* m_storage = nullptr;
    size_t m_storage_bytes = 0;
};
} // namespace

void hold_cuda_context()
{
    cudaFree(nullptr); // the runtime makes its context at the first call that needs one
}

std::string cub_description()
{
    cudaDeviceProp device{};
    if (cudaGetDeviceProperties(&device, 0) != cudaSuccess)
    {
        return {};
    }
    cudaFuncAttributes attributes{};
    if (cudaFuncGetAttributes(&attributes, lead_in) == cudaErrorNoKernelImageForDevice)
    {
        throw std::runtime_error("configure with -DCMAKE_CUDA_ARCHITECTURES=" + std::to_string(device.major) +
                                 std::to_string(device.minor) + " to time CUB on this card, or pass --no-cub");
    }
    return "CUB " + std::to_string(CUB_MAJOR_VERSION) + "." + std::to_string(CUB_MINOR_VERSION) + "." +
           std::to_string(CUB_SUBMINOR_VERSION) + " on " + device.name;
}

bool cub_has_top_k()
{
#ifdef HAS_CUB_TOP_K
    return true;
#else
    return false;
#endif
}

double time_cub(const CubJob& job, const Batch& batch, const Pointers& results)
{
    Runner runner(job, batch);
    const double microseconds = runner.microseconds_per_call();
    runner.download(results);
    return microseconds;
}
} // namespace bench
