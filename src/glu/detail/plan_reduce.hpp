#pragma once

#include "embedded/fill_empty_segments.hpp"
#include "embedded/reduce.hpp"
#include "embedded/reduce_rows.hpp"
#include "plan_prefixes.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

inline void plan_reduce(Plan& plan, const Terms& terms, const Operand& in, const Operand& total)
{
    const Tuning& tuning = plan.tuning;
    const uint32_t threads = tuning.reduce_threads;
    const uint32_t chunk = chunk_for(in.words);
    const uint32_t rows = rows_for(tuning.reduce_rows, chunk * in.words);
    const uint32_t groups = lesser(greater(divide_up(in.count, threads * rows * chunk), 1), tuning.reduce_groups);
    Dispatch& dispatch = terms.apply(plan.add(kernels::reduce, threads, groups)).chunks(in, chunk, rows);
    dispatch.view("in", in, Chunked).count("in", in).view("total", total, Writes);
    dispatch.define("WAITS", plan.device.forward_progress);
    if (plan.device.forward_progress)
        add_nodes(plan, dispatch, groups, terms.words);
    else
        dispatch.view("state", plan.state(1), Writes | Coherent)
            .view("partials", plan.scratch(groups * terms.words), Writes | Coherent);
}

inline void plan_segmented_reduce(Plan& plan, const Terms& terms, const Operand& in, const Operand& out,
                                  const Segmentation& cut)
{
    const Segmentation segments = cut.over(in.count);
    const uint32_t threads = plan.tuning.row_threads;
    if (segments.count == 0)
        return;

    if (!segments.offsets && segments.size <= plan.tuning.row_size_max)
    {
        const uint32_t chunk = chunk_for(in.words);
        const uint32_t rows = rows_for(plan.tuning.reduce_rows, chunk * in.words);
        const uint32_t team = lesser(power_of_two_within(divide_up(segments.size, rows * chunk)), threads);
        terms.with_tally()
            .apply(plan.add(kernels::reduce_rows, threads, divide_up(segments.count, threads / team)))
            .chunks(in, chunk, rows, segments.size % chunk == 0)
            .view("in", in, Chunked)
            .count("in", in)
            .view("out", out, Writes)
            .argument("u_team", team)
            .segments(segments);
        return;
    }

    plan_prefixes(plan, {terms, Prefixes::SegmentTotals, segments, std::nullopt}, in, out);
    terms.apply(plan.add(kernels::fill_empty_segments, threads, divide_up(segments.count, threads)))
        .count("in", in)
        .view("out", out, Writes)
        .segments(segments);
}

} // namespace detail
GLU_COMPUTE_END
