#pragma once

#include "RadixSelect.hpp"
#include "embedded/top_k/list_all.comp.hpp"
#include "embedded/top_k/rank_list.comp.hpp"
#include "embedded/top_k/take_first.comp.hpp"
#include "embedded/top_k/top_few.comp.hpp"
#include "embedded/top_k/top_one.comp.hpp"
#include "sort/sort.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// The first k of each segment of `order.keys`, or of all of them.
struct TopJob
{
    SortJob order;
    uint32_t k = 0;
    Operand out;

    [[nodiscard]] static Segmentation whole(const Operand& keys) { return {1, greater(keys.count, 1), std::nullopt}; }

    [[nodiscard]] Segmentation segments() const
    {
        return order.segments ? order.segments->over(order.keys.count) : whole(order.keys);
    }

    // A sort of `room` ordinals with their keys' indices, in scratch.
    [[nodiscard]] SortJob list(Plan& plan, uint32_t room) const
    {
        const uint32_t words = order.keys.loaded_words();
        SortJob pairs = order_of(plan.scratch(room, words), words == 1 ? DataType_Uint : DataType_Uint64);
        pairs.values = plan.scratch(room);
        return pairs;
    }

    void add_take_first(Plan& plan, const Operand& indices, const Segmentation& cut) const
    {
        add_for_each(plan, shaders::take_first, cut.count * k)
            .source("in", indices)
            .count("in", indices)
            .view("out", out, Writes)
            .argument("u_k", k)
            .segments(cut);
    }
};

inline void plan_top_one(Plan& plan, const TopJob& job)
{
    Dispatch& dispatch = add_stream(plan, shaders::top_one, job.order, plan.tuning.reduce);
    SumType::of_tally()
        .describe(dispatch)
        .view("state", zeroed_state(plan, 0, 1), Writes | Coherent)
        .view("winners", plan.scratch(dispatch.groups, job.order.keys.loaded_words() + 1), Writes | Coherent)
        .view("out", job.out, Writes);
}

// See top_few.comp. Plans nothing, and returns false, where a workgroup could reach the cap on its loops.
inline bool plan_top_few(Plan& plan, const TopJob& job)
{
    constexpr uint32_t most_under_cap = 1U << 17;

    const TopFewTuning& tuning = plan.tuning.top_few;
    const Operand& keys = job.order.keys;
    const Segmentation segments = job.segments();
    const uint32_t threads = greater(2U << log2_up(job.k), tuning.least_threads);
    const Chunks chunks = Chunks::of(keys, tuning.rows).within(lesser(threads / 2, 32));

    const uint32_t least_keys_per_winner = keys_per_note(keys, keys.loaded_words() + 1);
    const uint32_t balanced = square_root(uint64_t{keys.count} * job.k * tuning.window * tuning.window) / 100;
    const uint32_t window = round_up(greater(balanced, least_keys_per_winner * job.k), threads * chunks.items());
    const uint32_t longest = segments.offsets ? keys.count : segments.size;
    const uint32_t windows = longest > 2 * window ? divide_up(keys.count, window) : 0;
    if (plan.device.caps_loops && lesser(longest, 2 * window + windows * job.k) > most_under_cap)
        return false;

    const Operand winners = plan.scratch(windows * job.k, keys.loaded_words() + 1);
    for (const bool takes_window : {true, false})
        job.order.describe_keys(plan.add(shaders::top_few, threads, takes_window ? windows : segments.count))
            .chunks(keys, chunks.size, chunks.rows)
            .source("in", keys, Chunked)
            .view("winners", winners, Writes)
            .view("out", job.out, Writes)
            .argument("u_k", job.k)
            .argument("u_window", window)
            .argument("u_takes_window", takes_window)
            .argument("u_windows", takes_window ? 0 : windows)
            .segments(segments);
    return true;
}

inline void plan_top_by_select(Plan& plan, const TopJob& job)
{
    // With room to spare, the select seldom needs a second pass.
    const RankListTuning& tuning = plan.tuning.rank_list;
    const bool is_short = job.k <= tuning.room / 2;
    const uint32_t room = is_short ? tuning.room : job.k + job.k / 8 + tuning.room / 2;
    SortJob list = job.list(plan, lesser(room, job.order.keys.count));
    RadixSelect select(plan, job.order);
    select.add_list(job.k, list.keys, *list.values, is_short);

    Operand indices = *list.values;
    list.keys.counter = indices.counter = select.listed().start;
    if (!is_short)
    {
        plan_sort(plan, list);
        return job.add_take_first(plan, indices, TopJob::whole(indices));
    }
    list.describe_keys(plan.add(shaders::rank_list, tuning.threads, tuning.room / tuning.ranked))
        .source("in", list.keys)
        .view("indices", indices)
        .view("out", job.out, Writes)
        .constant("k_room", tuning.room)
        .constant("k_ranked", tuning.ranked)
        .argument("u_k", job.k);
}

inline void plan_top_by_segmented_sort(Plan& plan, const TopJob& job)
{
    const Operand& keys = job.order.keys;
    SortJob list = job.list(plan, keys.count);
    Operand indices = *list.values;
    job.order.describe_keys(add_for_each(plan, shaders::list_all, keys.count))
        .source("in", keys)
        .view("ordinals", list.keys, Writes)
        .view("indices", indices, Writes);

    list.keys.counter = indices.counter = keys.counter;
    list.segments = job.order.segments;
    plan_sort(plan, list);
    if (keys.is_filtered())
    {
        // Only the indices of dropped keys have the top bit, so this moves them to the end.
        SortJob dropped_last = order_of(indices, DataType_Uint);
        dropped_last.begin_bit = 31;
        dropped_last.segments = list.segments;
        plan_sort(plan, dropped_last);
    }
    job.add_take_first(plan, indices, job.segments());
}

// Which design runs when.
inline void plan_top_k(Plan& plan, const TopJob& job)
{
    const TopFewTuning& few = plan.tuning.top_few;
    if (job.k == 0)
        return;
    if (job.order.segments)
    {
        if (job.k > few.most_k || !plan_top_few(plan, job))
            plan_top_by_segmented_sort(plan, job);
    }
    else if (job.k == 1)
        plan_top_one(plan, job);
    else if (job.k > few.most_k_of_whole || !plan_top_few(plan, job))
        plan_top_by_select(plan, job);
}

} // namespace detail
GLU_COMPUTE_END
