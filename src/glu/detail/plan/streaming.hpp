#pragma once

#include "Chunks.hpp"
#include "OrderedKeys.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// How many keys, a power of two, take at least 32 times the memory of a summary of `words` words in scratch.
inline uint32_t keys_per_summary(const Operand& keys, uint32_t words)
{
    return 1U << log2_up(divide_up(32 * 4 * words, static_cast<uint32_t>(keys.element_bytes())));
}

// A kernel whose workgroups stride over `count` elements, with light work on one at a time.
inline Dispatch& add_for_each(Plan& plan, const Shader& kernel, uint32_t count)
{
    const CopyTuning& tuning = plan.tuning.copy;
    const uint32_t tiles = divide_up(count, tuning.threads);
    return plan.add(kernel, tuning.threads, plan.groups_for(tiles, tuning.waves * plan.device.multiprocessors, 1));
}

// A kernel that includes stream.glsl, on the keys of `order`.
template <typename StreamTuning>
Dispatch& add_stream(Plan& plan, const Shader& kernel, const OrderedKeys& order, const StreamTuning& tuning)
{
    const Operand& in = order.keys;
    const Chunks chunks = Chunks::taken(plan, in, tuning.rows, plan.tuning.reduce.most_items);
    const uint32_t tiles = divide_up(greater(in.count, 1), tuning.threads * chunks.items());
    const uint32_t most_loads = 2 * chunks.items(); // If all are deferred.
    const uint32_t groups = plan.groups_for(tiles, tuning.waves * plan.device.multiprocessors, most_loads);
    return order.describe_keys(plan.add(kernel, tuning.threads, groups))
        .chunks(chunks.size, chunks.rows)
        .source("in", in, Chunked | AnyOrder);
}

// See counters.glsl.
inline Dispatch& add_counters(Dispatch& dispatch, const Operand& counts, uint32_t counters, uint32_t most_copies)
{
    dispatch.view("counts", counts, Writes | Coherent)
        .constant("k_counters", counters)
        .argument("u_bins", counts.count);
    if (counters == 0)
        return dispatch;
    const uint32_t copies = power_of_two_within(lesser(counters / greater(counts.count, 1), most_copies));
    return dispatch.constant("k_most_copies", most_copies).argument("u_copies_log2", log2_up(copies));
}

} // namespace detail
GLU_COMPUTE_END
