#pragma once

#include "EvenBins.hpp"
#include "embedded/histogram/clear_bins.comp.hpp"
#include "embedded/histogram/histogram.comp.hpp"
#include "streaming.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

constexpr uint32_t max_bins = 1U << 24;

inline void plan_histogram(Plan& plan, DataType type, const Operand& in, const Operand& counts, const EvenBins* range)
{
    add_for_each(plan, shaders::clear_bins, counts.count)
        .view("counts", counts, Writes)
        .argument("u_bins", counts.count);

    const HistogramTuning& tuning = plan.tuning.histogram;
    const uint32_t most_items = range && in.loaded_words() == 2 ? tuning.most_in_doubles : ~0U;
    const auto add_counted_in = [&](uint32_t counters)
    {
        Dispatch& dispatch = add_stream(plan, shaders::histogram, {in, type}, tuning, most_items);
        add_counters(dispatch, counts, counters, tuning.most_copies).constant("k_even", range != nullptr);
        if (range)
            range->describe(dispatch, type, counts.count);
    };
    const uint32_t counters = lesser(tuning.counters, plan.device.shared_bytes / 4);
    Variants(plan, counts.count)
        .up_to(counters, "bins on chip", [&](uint32_t) { add_counted_in(counters); })
        .beyond("bins in memory", [&](uint32_t) { add_counted_in(0); });
}

} // namespace detail
GLU_COMPUTE_END
