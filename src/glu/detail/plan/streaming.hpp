#pragma once

#include "Chunks.hpp"
#include "OrderedKeys.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// So many keys, a power of two, are at least 32 times as large as a note of `words` on them in scratch.
inline uint32_t keys_per_note(const Operand& keys, uint32_t words)
{
    return 1U << log2_up(divide_up(32 * 4 * words, static_cast<uint32_t>(keys.element_bytes())));
}

// A kernel whose workgroups stride over `count` elements, `items` to a thread at a time.
inline Dispatch& add_striding(Plan& plan, const Shader& kernel, uint32_t count, uint32_t threads, uint32_t items,
                              uint32_t waves)
{
    const uint32_t tiles = divide_up(count, threads * items);
    return plan.add(kernel, threads, plan.groups_for(tiles, waves * plan.device.multiprocessors, items));
}

// The same, for light work on one element at a time.
inline Dispatch& add_for_each(Plan& plan, const Shader& kernel, uint32_t count)
{
    return add_striding(plan, kernel, count, plan.tuning.copy.threads, 1, plan.tuning.copy.waves);
}

// A kernel that includes stream.glsl, on the keys of `order`.
template <typename StreamTuning>
Dispatch& add_stream(Plan& plan, const Shader& kernel, const OrderedKeys& order, const StreamTuning& tuning)
{
    const Operand& in = order.keys;
    const Chunks chunks = Chunks::taken(plan, in, tuning.rows, plan.tuning.reduce.most_items);
    return order
        .describe_keys(add_striding(plan, kernel, greater(in.count, 1), tuning.threads, chunks.items(), tuning.waves))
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
