#pragma once

#include "../scan.hpp"
#include "SortJob.hpp"
#include "embedded/sort/radix/radix_count.comp.hpp"
#include "embedded/sort/radix/radix_histogram.comp.hpp"
#include "embedded/sort/radix/radix_scatter.comp.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// The least-significant-digit radix sort, for what is too large for the other designs.
class RadixPasses
{
public:
    static SortTile tile_for(const Plan& plan, const SortJob& job)
    {
        // A thread's registers hold each item's words, and about three more.
        const RadixSortTuning& tuning = plan.tuning.radix_sort;
        const uint32_t in_registers = greater(tuning.items * 5 / (job.keys.words + job.value_words() + 3), 2);
        const uint32_t items = lesser(is_blocked(plan, job) ? tuning.blocked_items : tuning.items, in_registers);
        return SortTile::fitted({tuning.threads, items},
                                [&](const SortTile& tile) { return memory_for(plan, job, tile); });
    }

    // An even number of passes, so that the last one ends in the caller's buffers.
    RadixPasses(Plan& plan, const SortJob& job)
        : m_plan(plan), m_job(job), m_tile(tile_for(plan, job)), m_spare(spare_for(plan, job)),
          m_home(job.whole_output(plan)), m_passes(2 * greater(divide_up(job.end_bit - job.begin_bit, 16), 1)),
          m_digit_bits(divide_up(job.end_bit - job.begin_bit, m_passes))
    {
    }

    // One dispatch to count all digits, then one per pass.
    void add_onesweep()
    {
        const RadixSortTuning& tuning = m_plan.tuning.radix_sort;
        const uint32_t tiles = divide_up(m_job.keys.count, m_tile.size());
        const uint32_t status_rows = tiles + divide_up(tiles, tuning.status_block);
        const Operand status = m_plan.scratch(2 * status_rows * digits);
        const Operand state = m_plan.state(8 + m_passes * digits);
        const bool blocked = is_blocked(m_plan, m_job);

        add_histogram().view("status", status, Writes).view("state", state, Writes);
        for (uint32_t pass = 0; pass < m_passes; ++pass)
            add_pairs_in_place(add_scatter(pass, tiles), pass)
                .constant("k_waits", true)
                .constant("k_short_tiles", false)
                .constant("k_blocked", blocked)
                .constant("k_status_block", tuning.status_block)
                .constant("k_look_back", blocked ? tuning.blocked_look_back : tuning.look_back)
                .argument("u_pass", pass)
                .argument("u_status_rows", status_rows)
                // The first two passes of an order create its values.
                .argument("u_may_skip", !m_job.order || pass >= 2)
                .view("status", status, Writes | Polled)
                .view("state", state, Writes);
    }

    // Count, scan and scatter for each pass, over equal segments or the whole input.
    void add_counted(uint32_t segment_size)
    {
        const uint32_t tiles = divide_up(m_job.keys.count, segment_size) * divide_up(segment_size, m_tile.size());
        const auto add_tiling = [&](Dispatch& dispatch)
        { dispatch.constant("k_ragged", false).argument("u_segment_size", segment_size); };
        add_counted(m_plan.scratch(tiles * digits), add_tiling);
    }

    // The same over the tiles on `list`, as tile_sort.comp writes it.
    void add_listed(const Operand& list)
    {
        Operand table = m_plan.scratch((list.count - 1) * digits);
        table.counter = list.start;
        add_counted(table, [&](Dispatch& dispatch) { dispatch.constant("k_ragged", true).view("list", list); });
    }

private:
    static SharedMemory memory_for(const Plan& plan, const SortJob& job, const SortTile& tile)
    {
        return tile.memory(plan.device, job.segments.has_value()).add("k_shifts", digits);
    }

    static bool is_onesweep(const Plan& plan, const SortJob& job)
    {
        return plan.device.forward_progress && !job.segments;
    }

    static bool is_blocked(const Plan& plan, const SortJob& job)
    {
        return is_onesweep(plan, job) && job.keys.count <= plan.tuning.radix_sort.blocked_max;
    }

    // The two ends of each run that a tile writes are parts of memory sectors, and those are what a pass pays most for.
    // Pairs have half as many runs. Counting passes keep keys apart, as they read them alone.
    static Pairs spare_for(Plan& plan, const SortJob& job)
    {
        const bool pairs_fit = uint64_t{8} * job.keys.count <= plan.device.max_block_bytes;
        if (is_onesweep(plan, job) && job.keys.words == 1 && job.value_words() == 1 && pairs_fit)
            return {plan.scratch(job.keys.count, 2), std::nullopt, true};
        return job.spare(plan);
    }

    // The same for the caller's buffers, where they are dense: see pairs_in_place.glsl.
    Dispatch& add_pairs_in_place(Dispatch& dispatch, uint32_t pass) const
    {
        const auto as_pairs = [](const Operand& words) { return Operand::dense(words.start, words.count / 2, 2); };
        const auto takes_pairs = [&](const Operand& words) { return words.is_dense() && as_pairs(words).unit() == 2; };
        const bool is_middle = m_passes == 4 && (pass == 1 || pass == 2);
        if (!is_middle || !m_spare.paired || !m_job.values || !takes_pairs(m_job.keys) || !takes_pairs(*m_job.values))
            return dispatch.view("low", std::nullopt).view("high", std::nullopt);
        const Access access = pass == 1 ? Writes : Reads;
        return dispatch.view("low", as_pairs(m_job.keys), access).view("high", as_pairs(*m_job.values), access);
    }

    Dispatch& add_histogram()
    {
        const RadixSortTuning& tuning = m_plan.tuning.radix_sort;
        const Operand& keys = m_job.keys;
        const uint32_t chunk = Chunks::size_for(keys);
        const uint32_t batches = divide_up(keys.count, tuning.histogram_threads * tuning.histogram_rows * chunk);
        const uint32_t groups = lesser(batches, tuning.histogram_waves * m_plan.device.multiprocessors);
        return add_digit(m_job.describe_keys(m_plan.add(shaders::radix_histogram, tuning.histogram_threads, groups)), 0)
            .constant("k_passes", m_passes)
            .constant("k_radix_tile", m_tile.size())
            .constant("k_status_block", tuning.status_block)
            .argument("u_digit_bits", m_digit_bits)
            .argument("u_may_be_sorted", !m_job.order)
            .chunks(keys, chunk, tuning.histogram_rows)
            .source("in", keys, Chunked);
    }

    template <typename AddTiling>
    void add_counted(const Operand& table, const AddTiling& add_tiling)
    {
        const uint32_t tiles = table.count / digits;
        const uint32_t groups = lesser(tiles, m_plan.tuning.radix_sort.groups);
        const auto add_table = [&](Dispatch& dispatch, Access access)
        {
            add_tiling(dispatch.constant("k_radix_tile", m_tile.size())
                           .argument("u_tiles", tiles)
                           .view("table", table, access));
        };

        // A waiting scan would use one epoch for several passes.
        ScanJob scan;
        scan.sum = SumType::of_uints();
        scan.may_wait = false;
        for (uint32_t pass = 0; pass < m_passes; ++pass)
        {
            Dispatch& count = m_job.describe_keys(add_digit(m_plan.add(shaders::radix_count, digits, groups), pass));
            add_table(count.constant("k_items", lesser(m_tile.size() / digits, 12)).source("in", source(pass).keys),
                      Writes);
            plan_scan(m_plan, scan, table, table);
            add_table(add_scatter(pass, groups)
                          .constant("k_waits", false)
                          .constant("k_short_tiles", m_job.segments.has_value()),
                      Reads);
        }
    }

    [[nodiscard]] Pairs source(uint32_t pass) const { return pass == 0 ? m_job.input() : target(pass - 1); }

    [[nodiscard]] Pairs target(uint32_t pass) const
    {
        if (pass == m_passes - 1)
            return m_job.output();
        return pass % 2 == 0 ? m_spare : m_home;
    }

    Dispatch& add_digit(Dispatch& dispatch, uint32_t pass) const
    {
        return dispatch.argument("u_shift", lesser(m_job.begin_bit + pass * m_digit_bits, 32 * m_job.keys.words - 1))
            .argument("u_digit_mask", (1U << m_digit_bits) - 1);
    }

    Dispatch& add_scatter(uint32_t pass, uint32_t groups)
    {
        return add_digit(m_tile.add(m_plan, shaders::radix_scatter, groups, m_job, source(pass), target(pass)), pass)
            .shared(memory_for(m_plan, m_job, m_tile));
    }

    Plan& m_plan;
    const SortJob& m_job;
    SortTile m_tile;
    Pairs m_spare;
    Pairs m_home;
    uint32_t m_passes;
    uint32_t m_digit_bits;
};

} // namespace detail
GLU_COMPUTE_END
