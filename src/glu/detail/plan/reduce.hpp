#pragma once

#include "embedded/reduce/fill_empty_segments.comp.hpp"
#include "embedded/reduce/reduce.comp.hpp"
#include "embedded/reduce/reduce_segments.comp.hpp"
#include "scan.hpp"
#include "state_map.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

inline void plan_reduce(Plan& plan, const SumType& sum, const Operand& in, const Operand& total)
{
    const ReduceTuning& tuning = plan.tuning.reduce;
    const Chunks chunks = Chunks::taken(plan, in, tuning.rows, tuning.most_items);
    const uint32_t tiles = greater(divide_up(in.count, tuning.threads * chunks.items()), 1);
    const uint32_t waves = in.is_filtered() ? tuning.filtered_waves : tuning.waves;
    const uint32_t groups = plan.groups_for(tiles, waves * plan.device.multiprocessors, chunks.items());
    Dispatch& dispatch = sum.describe(plan.add(shaders::reduce, tuning.threads, groups));
    dispatch.chunks(chunks.size, chunks.rows)
        .source("in", in, sum.op.text->commutes ? Chunked | AnyOrder : Chunked)
        .count("in", in)
        .view("total", total, Writes);
    dispatch.constant("k_commutes", sum.op.text->commutes).constant("k_waits", plan.device.forward_progress);
    if (plan.device.forward_progress)
        add_nodes(plan, dispatch, groups, sum.words());
    else
        add_ticket(plan, dispatch).view("partials", plan.scratch(groups * sum.words()), Writes | Coherent);
}

// Equal segments, with a few threads for each.
inline void add_short_segments(Plan& plan, const SumType& sum, const Operand& in, const Operand& out,
                               const Segmentation& segments)
{
    const uint32_t threads = plan.tuning.reduce.segment_threads;
    const Chunks chunks = Chunks::taken(plan, in, plan.tuning.reduce.rows, plan.tuning.reduce.most_items);
    const uint32_t sharers = lesser(power_of_two_within(divide_up(segments.size, chunks.items())), threads);
    const auto add = [&](uint32_t past_whole_chunks)
    {
        sum.with_tally()
            .describe(plan.add(shaders::reduce_segments, threads, divide_up(segments.count, threads / sharers)))
            .constant("k_commutes", sum.op.text->commutes)
            .chunks(chunks.size, chunks.rows, past_whole_chunks == 0)
            .source("in", in, Chunked)
            .count("in", in)
            .view("out", out, Writes)
            .argument("u_sharers", sharers)
            .argument("u_segments", segments.count)
            .argument("u_segment_size", segments.size);
    };
    Variants(plan, segments.size % chunks.size).up_to(0, "aligned segments", add).beyond("unaligned segments", add);
}

inline void add_scanned_reduce(Plan& plan, const SumType& sum, const Operand& in, const Operand& out,
                               const Segmentation& segments)
{
    const uint32_t threads = plan.tuning.reduce.segment_threads;
    plan_scan(plan, {sum, ScanOutput::SegmentTotals, segments, std::nullopt}, in, out);
    sum.describe(plan.add(shaders::fill_empty_segments, threads, divide_up(segments.count, threads)))
        .count("in", in)
        .view("out", out, Writes)
        .segments(segments);
}

inline void plan_segmented_reduce(Plan& plan, const SumType& sum, const Operand& in, const Operand& out,
                                  const Segmentation& segments)
{
    const auto by_scan = [&](uint32_t) { add_scanned_reduce(plan, sum, in, out, segments); };
    const auto as_segments = [&](uint32_t)
    {
        if (segments.offsets || plan.has_capped_user_loops())
            return by_scan(0);
        Variants(plan, segments.size)
            .up_to(plan.tuning.reduce.most_per_segment, "short segments",
                   [&](uint32_t) { add_short_segments(plan, sum, in, out, segments); })
            .beyond("long segments", by_scan);
    };
    plan_columns_or(plan, sum, ScanOutput::SegmentTotals, in, out, segments, as_segments);
}

} // namespace detail
GLU_COMPUTE_END
