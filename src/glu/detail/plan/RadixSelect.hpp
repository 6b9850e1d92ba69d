#pragma once

#include "../base/fixed_point.hpp"
#include "embedded/top_k/select_begin.comp.hpp"
#include "embedded/top_k/select_collect.comp.hpp"
#include "embedded/top_k/select_narrow.comp.hpp"
#include "streaming.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// Finds the key of some rank, a digit at a time: see selection.glsl.
class RadixSelect
{
public:
    RadixSelect(Plan& plan, const SortJob& order)
        : m_plan(plan), m_tuning(plan.tuning.select), m_order(order), m_state(plan.scratch(state_words)),
          m_counts(plan.scratch(1U << digit_bits))
    {
    }

    void add_quantile(double q, const Operand& out)
    {
        const FixedPoint fraction = fixed_quotient(q, 1, 0);
        add_begin(0, 0);
        for (uint32_t pass = 0; pass < divide_up(m_order.end_bit, digit_bits); ++pass)
            add_narrow(0)
                .view("out", out, Writes)
                .argument("u_q_0", fraction[0])
                .argument("u_q_1", fraction[1])
                .argument("u_q_2", fraction[2])
                .argument("u_q_whole", fraction[3]);
    }

    // How many keys add_list() may list. With some to spare, it seldom needs a second pass.
    [[nodiscard]] uint32_t room_for(uint32_t k) const { return lesser(k + k / 8 + m_tuning.slack, m_order.keys.count); }

    // Lists the first k keys and perhaps more, in input order, and counts them in `listed`.
    void add_list(uint32_t k, const Operand& ordinals, const Operand& indices, const Operand& listed)
    {
        // Two rows of bins for each bit of the key have to fit in a digit's counters.
        const uint32_t pivot_bits = digit_bits - 1 - log2_up(m_order.end_bit);
        const uint32_t passes = 1 + divide_up(m_order.end_bit - pivot_bits - 1, digit_bits);
        const Operand& keys = m_order.keys;
        add_begin(k - 1, m_tuning.samples);
        for (uint32_t pass = 0; pass < passes; ++pass)
            add_narrow(pass == 0 ? pivot_bits : 0).view("out", std::nullopt).argument("u_room", indices.count);

        const uint32_t threads = m_tuning.collect_threads;
        const Chunks chunks = Chunks::of(keys, m_tuning.collect_rows).within(32);
        const uint32_t spans = greater(lesser(divide_up(keys.count, threads * chunks.items()), m_tuning.spans), 1);
        const Operand partials = m_plan.scratch(2 * (spans + 1));
        for (const bool lists : {false, true})
            add(shaders::select_collect, threads, spans, 2)
                .chunks(keys, chunks.size, chunks.rows)
                .source("in", keys, Chunked)
                .view("partials", partials, Writes | Coherent)
                .view("ordinals", ordinals, Writes)
                .view("indices", indices, Writes)
                .view("listed", listed, Writes)
                .constant("k_spans", m_tuning.spans)
                .argument("u_room", indices.count)
                .argument("u_lists", lists);
    }

private:
    static constexpr uint32_t digit_bits = 11;
    static constexpr uint32_t state_words = 7;

    Dispatch& add(const Shader& kernel, uint32_t threads, uint32_t groups, uint32_t tallies = 1)
    {
        return m_order.describe_keys(SumType::of_tally(tallies).describe(m_plan.add(kernel, threads, groups)))
            .view("state", m_state, Writes | Coherent);
    }

    void add_begin(uint32_t rank, uint32_t samples)
    {
        add(shaders::select_begin, m_tuning.threads, 1)
            .source("in", m_order.keys)
            .view("counts", m_counts, Writes)
            .constant("k_samples", samples)
            .argument("u_bins", m_counts.count)
            .argument("u_rank", rank);
    }

    Dispatch& add_narrow(uint32_t pivot_bits)
    {
        return SumType::of_tally()
            .describe(add_counting(m_plan, shaders::select_narrow, m_order, m_counts, m_counts.count * m_tuning.copies))
            .view("state", m_state, Writes | Coherent)
            .constant("k_digit_bits", digit_bits)
            .constant("k_pivot_bits", pivot_bits);
    }

    Plan& m_plan;
    const SelectTuning& m_tuning;
    const SortJob& m_order;
    Operand m_state;
    Operand m_counts;
};

} // namespace detail
GLU_COMPUTE_END
