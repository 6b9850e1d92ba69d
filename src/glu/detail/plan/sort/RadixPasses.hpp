#pragma once

#include "../compact.hpp"
#include "../copy.hpp"
#include "../scan.hpp"
#include "../state_map.hpp"
#include "SortTile.hpp"
#include "embedded/sort/radix/mark_kept.comp.hpp"
#include "embedded/sort/radix/radix_count.comp.hpp"
#include "embedded/sort/radix/radix_histogram.comp.hpp"
#include "embedded/sort/radix/radix_scatter.comp.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// The least-significant-digit radix sort, which takes any count.
class RadixPasses
{
public:
    static SortTile tile_for(const Plan& plan, const SortJob& job)
    {
        return {plan.device, job, plan.tuning.radix_sort.threads, plan.tuning.radix_sort.items, {digits}};
    }

    // An even number of passes, so that the last one ends in the caller's buffers. Only onesweep can have `paired` keys
    // and values in scratch, as the other passes read the keys alone to count them.
    RadixPasses(Plan& plan, const SortJob& job, bool paired = false)
        : m_plan(plan), m_job(job), m_tile(tile_for(plan, m_job)), m_spare(job.spare(plan, job.keys.count, paired)),
          m_home(job.order ? SortBuffers{plan.scratch(job.keys.count, job.key_words()), job.order} : job.input()),
          m_passes(2 * greater(divide_up(job.end_bit - job.begin_bit, 16), 1)),
          m_digit_bits(divide_up(job.end_bit - job.begin_bit, m_passes))
    {
        if (job.keys.runs_user_code())
            store_keys();
    }

    // One dispatch to count all digits, then one per pass.
    void add_onesweep()
    {
        const uint32_t tiles = divide_up(m_job.keys.count, m_tile.size());
        const Operand status = m_plan.scratch(2 * tiles * digits);
        const auto add_state = [&](Dispatch& dispatch)
        { add_banks(m_plan, dispatch, state_map::onesweep, state_map::onesweep_bank_words); };

        add_state(add_histogram().view("status", status, Writes));
        for (uint32_t pass = 0; pass < m_passes; ++pass)
            add_state(add_pairs_in_place(add_scatter(pass, tiles), pass)
                          .constant("k_waits", true)
                          .constant("k_look_back", m_plan.tuning.radix_sort.look_back)
                          .argument("u_pass", pass)
                          // The first two passes of a sort to indices create the indices.
                          .argument("u_may_skip", !m_job.order || pass >= 2)
                          .view("status", status, Writes | Polled));
    }

    // Count, scan and scatter for each pass, over equal segments or the whole input.
    void add_counted(uint32_t segment_size)
    {
        const uint32_t tiles = divide_up(m_job.keys.count, segment_size) * divide_up(segment_size, m_tile.size());
        const auto add_tiling = [&](Dispatch& dispatch)
        { dispatch.constant("k_ragged", false).argument("u_segment_size", segment_size); };
        add_counted(tiles, add_tiling);
    }

    // The same over the tiles on `list`, as tile_sort.comp writes it.
    void add_listed(const Operand& list)
    {
        const auto add_tiling = [&](Dispatch& dispatch) { dispatch.constant("k_ragged", true).view("list", list); };
        add_counted(list.count - 1, add_tiling);
    }

private:
    static constexpr uint32_t digits = 256;

    // A pass counts keys in one kernel and moves them in another, and the user's GLSL may round differently in the two.
    // So its results are stored first, and so are a filter's answers before they are scanned.
    void store_keys()
    {
        Operand stored = *m_home.keys;
        stored.counter = m_job.keys.counter;
        if (m_job.keys.is_filtered())
        {
            static const UserText is_marked("x != 0u");
            const uint32_t threads = m_plan.tuning.copy.threads;
            Operand marks = stored.from_word(0, stored.count);
            marks.counter = stored.counter;
            m_plan.add(shaders::mark_kept, threads, divide_up(marks.count, threads))
                .source("in", m_job.keys)
                .count("in", m_job.keys)
                .view("out", marks, Writes);

            Operand kept = *std::exchange(m_job.order, std::nullopt);
            const UserFunction predicate{UserFunction::Predicate, DataType_Uint, DataType_Uint, &is_marked};
            plan_compact(m_plan, {CompactJob::Kind::Indices, predicate, kept, *m_job.total, true}, marks);
            stored.counter = kept.counter = m_job.total->start;
            plan_copy(m_plan, Operand::indirect(m_job.keys, kept.first(stored.count)), stored);
            m_job.values = kept;
        }
        else
            plan_copy(m_plan, m_job.keys, stored);
        m_job.keys = stored;
    }

    // Where the caller's buffers are dense, they too hold pairs side by side: see pairs_in_place.glsl.
    Dispatch& add_pairs_in_place(Dispatch& dispatch, uint32_t pass) const
    {
        const auto as_pairs = [](const Operand& words) { return words.from_word(0, words.count / 2, 2); };
        const auto takes_pairs = [&](const Operand& words)
        { return !words.is_strided && words.has_aligned_chunks(4, RowAlignment::Words); };
        if (!m_spare.paired || !m_job.values || !takes_pairs(m_job.keys) || !takes_pairs(*m_job.values))
            return dispatch.view("low", std::nullopt).view("high", std::nullopt);
        const Access access = pass % 2 == 1 ? Writes : Reads;
        return dispatch.view("low", as_pairs(m_job.keys), access)
            .view("high", as_pairs(*m_job.values), access)
            .argument("u_is_middle_pass", m_passes == 4 && (pass == 1 || pass == 2));
    }

    Dispatch& add_histogram()
    {
        const RadixSortTuning& tuning = m_plan.tuning.radix_sort;
        const Operand& keys = m_job.keys;
        const uint32_t chunk = Chunks::size_for(m_plan, keys);
        const uint32_t batches = divide_up(keys.count, tuning.histogram_threads * tuning.histogram_rows * chunk);
        const uint32_t groups = lesser(batches, tuning.histogram_waves * m_plan.device.multiprocessors);
        return add_digit(m_job.describe_keys(m_plan.add(shaders::radix_histogram, tuning.histogram_threads, groups)), 0)
            .argument("u_passes", m_passes)
            .constant("k_radix_tile", m_tile.size())
            .argument("u_digit_bits", m_digit_bits)
            .argument("u_may_be_sorted", !m_job.order)
            .chunks(chunk, tuning.histogram_rows)
            .source("in", keys, Chunked);
    }

    template <typename AddTiling>
    void add_counted(uint32_t tiles, const AddTiling& add_tiling)
    {
        const Operand table_size = m_plan.scratch(1);
        Operand table = m_plan.scratch(tiles * digits);
        table.counter = table_size.start;
        // To mend the order of equal digits, a thread may loop over a whole warp's worth of them for each of its items.
        const uint32_t groups = m_plan.groups_for(tiles, m_plan.tuning.radix_sort.groups, 32 * m_tile.items);
        const auto add_table = [&](Dispatch& dispatch, Access access)
        {
            add_tiling(dispatch.constant("k_radix_tile", m_tile.size())
                           .argument("u_tiles", tiles)
                           .view("table", table, access));
        };

        ScanJob scan;
        scan.sum = SumType::of_uints();
        scan.is_inner = true;
        for (uint32_t pass = 0; pass < m_passes; ++pass)
        {
            Dispatch& count = m_job.describe_keys(add_digit(m_plan.add(shaders::radix_count, digits, groups), pass));
            count.constant("k_items", lesser(m_tile.size() / digits, 12)).source("in", source(pass).keys);
            add_table(count.view("table_size", table_size, Writes), Writes);
            plan_scan(m_plan, scan, table, table);
            add_table(add_scatter(pass, groups).constant("k_waits", false), Reads);
        }
    }

    // In a sort to indices, the first pass leaves its values unread, and the last its keys unwritten.
    [[nodiscard]] SortBuffers source(uint32_t pass) const
    {
        return pass == 0 ? SortBuffers{m_job.keys, m_home.values} : target(pass - 1);
    }

    [[nodiscard]] SortBuffers target(uint32_t pass) const { return pass % 2 == 0 ? m_spare : m_home; }

    Dispatch& add_digit(Dispatch& dispatch, uint32_t pass) const
    {
        return dispatch.argument("u_shift", lesser(m_job.begin_bit + pass * m_digit_bits, 32 * m_job.key_words() - 1))
            .argument("u_digit_mask", (1U << m_digit_bits) - 1);
    }

    Dispatch& add_scatter(uint32_t pass, uint32_t groups)
    {
        Dispatch& scatter = m_tile.add(m_plan, shaders::radix_scatter, groups, m_job, m_job.segments.has_value());
        return SortTile::connect(add_digit(scatter, pass), source(pass), target(pass))
            .constant("k_segmented", false)
            .argument("u_loads_values", !m_job.order || pass != 0)
            .argument("u_stores_keys", !m_job.order || pass != m_passes - 1)
            .count("in", m_job.keys);
    }

    Plan& m_plan;
    SortJob m_job;
    SortTile m_tile;
    SortBuffers m_spare;
    SortBuffers m_home;
    uint32_t m_passes;
    uint32_t m_digit_bits;
};

} // namespace detail
GLU_COMPUTE_END
