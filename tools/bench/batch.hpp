// The terms on which glu and CUB are both measured: the same operands, in the same rotation, sampled by the same rule.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace bench
{
enum class Role : uint8_t
{
    Input,   // comes from the host and is only read
    InPlace, // comes from the host and is restored before each batch
    Indices, // 0, 1, 2, ..., restored before each batch
    Output   // starts as `poison`, so that a call that writes nothing fails its check
};

constexpr uint32_t poison = 0xdeadbeefU;

constexpr bool comes_from_host(Role role)
{
    return role == Role::Input || role == Role::InPlace;
}

constexpr bool is_restored(Role role)
{
    return role == Role::InPlace || role == Role::Indices;
}

/// One address per operand.
using Pointers = std::vector<void*>;

struct BatchOperand
{
    Role role;
    size_t bytes; // a multiple of 16
};

/// Calls that are timed together. A slot is one set of operands with data of its own; call i uses slot i % slots.
struct Batch
{
    std::vector<BatchOperand> operands;
    std::vector<Pointers> slots; // host data, null where an operand does not come from the host
    size_t calls = 1;            // a multiple of the slots, and equal to them where a call consumes its input
    size_t max_samples = 1;
    bool is_lone = false; // one call, after other work has gone through the caches, as in a frame
};

/// That other work is a copy of so many bytes, more than any L2 cache holds.
constexpr size_t eviction_bytes = 96 << 20;

/// A driver is slower over a new program's first few dozen calls.
constexpr int warm_up_calls = 50;

class Stopwatch
{
public:
    double microseconds() const { return std::chrono::duration<double, std::micro>(Clock::now() - m_start).count(); }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point m_start = Clock::now();
};

inline double median(std::vector<double> values)
{
    std::sort(values.begin(), values.end());
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

/// Runs `sample` once to warm up, then `max_samples` times, or as few as three times where it is slow.
template <typename Sample>
auto take_samples(size_t max_samples, const Sample& sample)
{
    constexpr size_t min_samples = 3;
    constexpr double budget_us = 40'000;

    sample();
    std::vector<decltype(sample())> samples;
    const Stopwatch spent;
    while (samples.size() < max_samples && (samples.size() < min_samples || spent.microseconds() < budget_us))
    {
        samples.push_back(sample());
    }
    return samples;
}
} // namespace bench
