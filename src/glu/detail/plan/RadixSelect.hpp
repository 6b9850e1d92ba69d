#pragma once

#include "SumType.hpp"
#include "embedded/top_k/select_collect.comp.hpp"
#include "embedded/top_k/select_narrow.comp.hpp"
#include "state_map.hpp"
#include "streaming.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// Finds the key of some rank, a digit at a time: see select_narrow.comp.
class RadixSelect
{
public:
    RadixSelect(Plan& plan, const OrderedKeys& order)
        : m_plan(plan), m_tuning(plan.tuning.select), m_order(order), m_progress(plan.scratch(2, 4))
    {
    }

    void add_quantile(double q, const Operand& out)
    {
        const auto fraction = static_cast<uint64_t>(std::ceil(as_meant(q) * 0x1p63));
        const auto describe = [&](Dispatch& pass) { pass.view("out", out, Writes).argument_bits("u_q", fraction); };
        describe(add_narrow(0, 1, 0));
        add_later_passes(m_order.end_bit - digit_bits, describe);
    }

    // The length of the list: see selection.glsl.
    [[nodiscard]] Operand listed() const { return m_progress.from_word(7, 1, 1); }

    // Lists the first k keys and perhaps more, in input order unless `any_order` will do.
    void add_list(uint32_t k, const Operand& ordinals, const Operand& indices, bool any_order)
    {
        // Two rows of bins for each bit of the key have to fit in a digit's counters.
        const uint32_t pivot_bits = digit_bits - 1 - log2_up(m_order.end_bit);
        add_narrow(0, 1, pivot_bits)
            .view("out", std::nullopt)
            .constant("k_samples", m_tuning.samples)
            .argument("u_rank", k - 1)
            .argument("u_room", indices.count);
        add_later_passes(m_order.end_bit - pivot_bits - 1,
                         [&](Dispatch& pass) { pass.view("out", std::nullopt).argument("u_room", indices.count); });

        const Operand& keys = m_order.keys;
        const uint32_t threads = m_tuning.collect_threads;
        const Chunks chunks = Chunks::of(m_plan, keys, m_tuning.collect_rows).within(32);
        const uint32_t tiles = greater(divide_up(keys.count, threads * chunks.items()), 1);
        const uint32_t spans = m_plan.groups_for(tiles, m_tuning.spans, chunks.items());
        const Operand span_sums = m_plan.scratch(spans, 2);
        for (const bool lists : {false, true})
            m_order.describe_keys(SumType::of_tally(2).describe(m_plan.add(shaders::select_collect, threads, spans)))
                .chunks(chunks.size, chunks.rows)
                .source("in", keys, Chunked)
                .view("progress", m_progress)
                .view("span_sums", span_sums, Writes)
                .view("ordinals", ordinals, Writes)
                .view("indices", indices, Writes)
                .view("listed", listed(), Writes)
                .constant("k_spans", m_tuning.spans)
                .argument("u_room", indices.count)
                .argument("u_any_order", any_order)
                .argument("u_lists", lists);
    }

private:
    static constexpr uint32_t digit_bits = log2_up(state_map::select_counter_words);

    // Rounding may have left q a little under the number that the user wrote, which must not cost a rank. A double is
    // under by less than its last bit. A float is read as the decimal or the small fraction that rounds to it.
    static double as_meant(double q)
    {
        const auto nearest = [q](double parts) { return std::round(q * parts) / parts; };
        const auto rounds_to_q = [q](double x) { return static_cast<double>(static_cast<float>(x)) == q; };
        double meant = nearest(1e6);
        for (int parts = 3; rounds_to_q(q) && !rounds_to_q(meant) && parts <= 1024; ++parts)
            meant = nearest(parts);
        return std::nextafter(rounds_to_q(meant) ? greater(meant, q) : q, 1.0);
    }

    template <typename Describe>
    void add_later_passes(uint32_t open_bits, const Describe& describe)
    {
        const uint32_t passes = divide_up(open_bits, digit_bits);
        const uint32_t together = m_plan.device.forward_progress ? passes : 1;
        for (uint32_t pass = 1; pass <= passes; pass += together)
            describe(add_narrow(pass, together, 0));
    }

    Dispatch& add_narrow(uint32_t first_pass, uint32_t passes, uint32_t pivot_bits)
    {
        const Operand counts = m_plan.state(state_map::select_counters, 1U << digit_bits);
        Dispatch& dispatch = add_stream(m_plan, shaders::select_narrow, m_order, m_tuning);
        dispatch.argument("u_groups_of_pass", std::exchange(dispatch.groups, passes * dispatch.groups));
        return add_counters(SumType::of_tally().describe(add_ticket(m_plan, dispatch)), counts, counts.count, 1)
            .view("progress", m_progress, Writes | Polled)
            .constant("k_digit_bits", digit_bits)
            .constant("k_pivot_bits", pivot_bits)
            .argument("u_first_pass", first_pass);
    }

    Plan& m_plan;
    const SelectTuning& m_tuning;
    const OrderedKeys& m_order;
    Operand m_progress;
};

} // namespace detail
GLU_COMPUTE_END
