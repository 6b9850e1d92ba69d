// Loops over all cores, since making and checking inputs would otherwise take far longer than measuring them.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <thread>
#include <vector>

namespace bench
{
/// Calls `body(begin, end)` on ranges that together cover [0, count).
template <typename Body>
void parallel_ranges(size_t count, const Body& body)
{
    constexpr size_t min_range = 1 << 16;
    const size_t cores = std::max(1U, std::thread::hardware_concurrency());
    const size_t ranges = std::clamp<size_t>(count / min_range, 1, cores);

    std::vector<std::thread> threads;
    for (size_t i = 1; i < ranges; i++)
    {
        threads.emplace_back(body, count * i / ranges, count * (i + 1) / ranges);
    }
    body(size_t{0}, count / ranges);
    for (std::thread& thread : threads)
    {
        thread.join();
    }
}

/// Whether `holds(i)` for every i in [0, count).
template <typename Predicate>
bool parallel_all(size_t count, const Predicate& holds)
{
    std::atomic<bool> all = true;
    const auto check_range = [&](size_t begin, size_t end)
    {
        bool range_holds = true;
        for (size_t i = begin; i < end; i++)
        {
            range_holds &= holds(i);
        }
        if (!range_holds)
        {
            all = false;
        }
    };
    parallel_ranges(count, check_range);
    return all;
}

/// The sum of `term(i)` over [0, count), modulo 2^64.
template <typename Term>
uint64_t parallel_sum(size_t count, const Term& term)
{
    std::atomic<uint64_t> total = 0;
    const auto sum_range = [&](size_t begin, size_t end)
    {
        uint64_t sum = 0;
        for (size_t i = begin; i < end; i++)
        {
            sum += static_cast<uint64_t>(term(i));
        }
        total += sum;
    };
    parallel_ranges(count, sum_range);
    return total;
}
} // namespace bench
