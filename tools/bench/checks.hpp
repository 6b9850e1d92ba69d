// Proofs of a result in linear time. Sorting 2^28 pairs again on the CPU would take longer than the whole benchmark.
#pragma once

#include "inputs.hpp"
#include "layout.hpp"
#include "parallel.hpp"

#include <numeric>
#include <utility>

namespace bench
{
/// Ordered, and the same keys by a hash that ignores their order.
inline bool is_sorted_keys(const Layout& layout, const uint32_t* input, const uint32_t* keys)
{
    const auto hash_of = [&](const uint32_t* data)
    { return parallel_sum(layout.count, [&](size_t i) { return mix(data[layout.position(i)] + uint64_t{1}); }); };
    const auto rises = [&](size_t i) { return i == 0 || keys[layout.position(i - 1)] <= keys[layout.position(i)]; };
    return parallel_all(layout.count, rises) && hash_of(input) == hash_of(keys);
}

/// The values began as each key's position. If each still names its key, in its own segment, and (key, value) rises
/// strictly, then no value repeats: the result is the stable sort. Float keys are positive, so their bits order them.
template <typename Key>
bool is_sorted_pairs(const Layout& layout, const std::vector<uint32_t>& offsets, const Key* input, const Key* keys,
                     const uint32_t* values)
{
    std::atomic<bool> right = true;
    const auto check_range = [&](size_t begin, size_t end)
    {
        auto segment_end = std::upper_bound(offsets.begin(), offsets.end(), begin);
        for (size_t i = begin; i < end; i++)
        {
            while (*segment_end <= i)
            {
                ++segment_end;
            }
            const size_t first = segment_end[-1];
            const size_t here = layout.position(i);
            const size_t before = layout.position(i == first ? i : i - 1);
            const size_t origin = layout.index_at(values[here]);
            const bool names_its_key = origin >= first && origin < *segment_end &&
                                       layout.position(origin) == values[here] && input[values[here]] == keys[here];
            const bool rises =
                i == first || std::pair(keys[before], values[before]) < std::pair(keys[here], values[here]);
            if (!names_its_key || !rises)
            {
                right = false;
                return;
            }
        }
    };
    parallel_ranges(layout.count, check_range);
    return right;
}

/// (key, index) rises strictly, so no index repeats: `order` is the stable one.
inline bool is_sorting_order(size_t count, const uint32_t* keys, const uint32_t* order)
{
    const auto entry = [&](size_t i) { return std::pair(keys[order[i]], order[i]); };
    return parallel_all(count, [&](size_t i) { return order[i] < count; }) &&
           parallel_all(count, [&](size_t i) { return i == 0 || entry(i - 1) < entry(i); });
}

/// Float inputs are small whole numbers, so their sum is exact.
template <typename T>
bool is_sum(const Layout& layout, const T* input, T sum)
{
    const auto term = [&](size_t i) { return static_cast<int64_t>(input[layout.position(i)]); };
    return static_cast<T>(static_cast<int64_t>(parallel_sum(layout.count, term))) == sum;
}

template <typename T>
bool is_exclusive_scan(const Layout& layout, const T* input, const T* output)
{
    const auto follows = [&](size_t i) {
        return output[layout.position(i)] ==
               (i == 0 ? 0 : output[layout.position(i - 1)] + input[layout.position(i - 1)]);
    };
    return parallel_all(layout.count, follows);
}

inline bool is_copy(const Layout& layout, const uint32_t* input, const uint32_t* output)
{
    return parallel_all(layout.count,
                        [&](size_t i) { return input[layout.position(i)] == output[layout.position(i)]; });
}

inline bool is_count_below(const Layout& layout, const uint32_t* input, uint32_t limit, uint32_t count)
{
    return parallel_sum(layout.count, [&](size_t i) { return input[layout.position(i)] < limit; }) == count;
}

inline bool is_compacted_below(const Layout& layout, const uint32_t* input, uint32_t limit, const uint32_t* output,
                               uint32_t count)
{
    size_t found = 0;
    size_t mismatches = 0;
    for (size_t i = 0; i < layout.count; i++)
    {
        const uint32_t element = input[layout.position(i)];
        const size_t selected = element < limit;
        mismatches += selected * (output[layout.position(found)] != element);
        found += selected;
    }
    return mismatches == 0 && found == count;
}

inline bool is_summed_by_key(const Layout& layout, const uint32_t* keys, const uint32_t* values,
                             const uint32_t* run_keys, const uint32_t* run_sums, uint32_t run_count)
{
    size_t run = 0;
    for (size_t i = 0; i < layout.count; run++)
    {
        const uint32_t key = keys[layout.position(i)];
        uint32_t sum = 0;
        for (; i < layout.count && keys[layout.position(i)] == key; i++)
        {
            sum += values[layout.position(i)];
        }
        if (run_keys[layout.position(run)] != key || run_sums[layout.position(run)] != sum)
        {
            return false;
        }
    }
    return run == run_count;
}

inline bool is_segment_sums(const std::vector<uint32_t>& offsets, const uint32_t* input, const uint32_t* sums)
{
    const auto is_right = [&](size_t i)
    { return std::accumulate(input + offsets[i], input + offsets[i + 1], uint32_t{0}) == sums[i]; };
    return parallel_all(offsets.size() - 1, is_right);
}
} // namespace bench
