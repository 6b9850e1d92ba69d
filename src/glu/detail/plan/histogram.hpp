#pragma once

#include "EvenBins.hpp"
#include "copy.hpp"
#include "embedded/histogram/clear_bins.comp.hpp"
#include "embedded/histogram/histogram.comp.hpp"
#include "state_map.hpp"
#include "streaming.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

constexpr uint32_t max_bins = 1U << 24;

// Atomics on a mapped buffer cross the bus to the host's memory, and take a hundred times as long. So the counts of a
// mapped output go through scratch.
inline void plan_histogram(Plan& plan, DataType type, const Operand& in, const Operand& out, const EvenBins* range)
{
    const HistogramTuning& tuning = plan.tuning.histogram;
    const auto add_counting = [&](const Operand& counts, uint32_t counters) -> Dispatch&
    {
        Dispatch& dispatch = add_stream(plan, shaders::histogram, {in, type}, tuning);
        if (range)
            range->describe(dispatch, type, counts.count);
        return add_counters(dispatch, counts, counters, tuning.most_copies).constant("k_even", range != nullptr);
    };
    const auto on_chip = [&](uint32_t bins)
    {
        Dispatch& dispatch = add_counting(plan.state(state_map::bins, tuning.counters).first(bins), tuning.counters);
        add_ticket(plan, dispatch).view("out", out, Writes);
    };
    const auto add_counting_in = [&](const Operand& counts)
    {
        add_for_each(plan, shaders::clear_bins, counts.count)
            .view("counts", counts, Writes)
            .argument("u_bins", counts.count);
        add_counting(counts, 0).view("out", std::nullopt);
    };
    const auto by_scratch = [&](uint32_t bins)
    {
        const Operand counts = plan.scratch(bins);
        add_counting_in(counts);
        plan_copy(plan, counts, out);
    };
    const auto in_memory = [&](uint32_t bins)
    {
        Variants(plan, out.may_be_mapped)
            .up_to(0, "bins in the output", [&](uint32_t) { add_counting_in(out); })
            .beyond("bins in scratch", [&](uint32_t) { by_scratch(bins); });
    };
    Variants(plan, out.count).up_to(tuning.counters, "bins on chip", on_chip).beyond("bins in memory", in_memory);
}

} // namespace detail
GLU_COMPUTE_END
