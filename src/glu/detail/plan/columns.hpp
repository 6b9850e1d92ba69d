#pragma once

#include "Chunks.hpp"
#include "SumType.hpp"
#include "embedded/scan/columns.comp.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// What a scan writes.
enum class ScanOutput
{
    Exclusive,
    Inclusive,
    SegmentTotals
};

// Scans or reduces the columns of a transposed view: see columns.comp.
class Columns
{
public:
    Columns(Plan& plan, const SumType& values, const Operand& in)
        : m_plan(plan), m_sum(values.with_tally()), m_in(in), m_threads(fitted_threads()),
          m_items(greater(plan.tuning.columns.words / Chunks::words_held(in), 1)),
          m_partials(plan.scratch(most_partials(), values.words()))
    {
    }

    void add(ScanOutput output, const Operand& out, const Segmentation& columns) const
    {
        const uint32_t strip_bits = strip_bits_for(columns);
        const uint32_t strips = greater(divide_up(columns.count, 1U << strip_bits), 1);

        // Bands cost a second pass, so they are only for strips that would leave most of the GPU idle.
        const uint32_t tile_rows = (m_threads >> strip_bits) * m_items;
        const uint32_t tiles = divide_up(columns.size, tile_rows);
        const uint32_t wanted = 4 * strips > multiprocessors() ? strips : 2 * multiprocessors();
        const uint32_t band_tiles = divide_up(tiles, groups_for(strips * tiles, wanted) / strips);
        const uint32_t bands = divide_up(tiles, band_tiles);

        const auto add_pass = [&](uint32_t first_band, uint32_t band_count, bool is_upsweep)
        {
            m_sum.describe(m_plan.add(shaders::columns, m_threads, m_in.count != 0 ? strips * band_count : 0))
                .shared(memory_for(m_threads))
                .constant("k_items", m_items)
                .constant("k_inclusive", output == ScanOutput::Inclusive)
                .constant("k_totals_only", output == ScanOutput::SegmentTotals)
                .source("in", m_in)
                .count("in", m_in)
                .view("out", out, Writes)
                .view("partials", m_partials, Writes)
                .argument("u_columns", columns.count)
                .argument("u_height", columns.size)
                .argument("u_strips", strips)
                .argument("u_strip_bits", strip_bits)
                .argument("u_band_rows", band_tiles * tile_rows)
                .argument("u_first_band", first_band)
                .argument("u_is_upsweep", is_upsweep);
        };
        if (bands > 1)
            add_pass(0, bands, true);
        if (bands > 1 && output == ScanOutput::SegmentTotals)
            add_pass(bands, 1, false);
        else
            add_pass(0, bands, false);
    }

private:
    // From a memory sector of columns to a cache line.
    static constexpr uint32_t narrowest_strip_bits = 3, widest_strip_bits = 5;

    [[nodiscard]] uint32_t multiprocessors() const { return m_plan.device.multiprocessors; }

    [[nodiscard]] SharedMemory memory_for(uint32_t threads) const
    {
        return SharedMemory(m_plan.device, threads, m_sum.words()).add("k_values", padded(threads), m_sum.words());
    }

    [[nodiscard]] uint32_t fitted_threads() const
    {
        uint32_t threads = m_plan.tuning.columns.threads;
        while (!memory_for(threads).fits())
            threads /= 2;
        return threads;
    }

    // A strip for each multiprocessor. Columns that are shorter than a tile get wider strips, and have no bands.
    [[nodiscard]] uint32_t strip_bits_for(const Segmentation& columns) const
    {
        const uint32_t to_share = log2_up(divide_up(columns.count, multiprocessors()));
        const uint32_t to_fill = log2_up(m_threads >> log2_up(divide_up(columns.size, m_items)));
        const uint32_t bits = greater(std::clamp(to_share, narrowest_strip_bits, widest_strip_bits), to_fill);
        return lesser(bits, log2_up(columns.count));
    }

    // A band is read twice.
    [[nodiscard]] uint32_t groups_for(uint32_t tiles, uint32_t wanted) const
    {
        return m_plan.groups_for(tiles, wanted, 2 * m_items);
    }

    // For any shape. The last column, strip and tile may each be nearly empty, which at worst doubles the tiles. Wide
    // strips fill the GPU, and so have bands only where loops are capped.
    [[nodiscard]] uint32_t most_partials() const
    {
        const uint32_t groups = groups_for(8 * divide_up(m_in.count, m_threads * m_items), 2 * multiprocessors());
        return groups << (m_plan.device.caps_loops ? widest_strip_bits : narrowest_strip_bits);
    }

    Plan& m_plan;
    SumType m_sum;
    const Operand& m_in;
    uint32_t m_threads;
    uint32_t m_items;
    Operand m_partials;
};

// Uses columns.comp if the segments are exactly the columns of a transposed `in`, or of a scan's transposed `out`.
template <typename Otherwise>
void plan_columns_or(Plan& plan, const SumType& sum, ScanOutput output, const Operand& in, const Operand& out,
                     const Segmentation& segments, const Otherwise& otherwise)
{
    const uint32_t height = in.is_transposed() || output == ScanOutput::SegmentTotals ? in.height : out.height;
    if (height == 0 || segments.offsets)
        return otherwise(0);
    const Columns columns(plan, sum, in); // Its scratch is taken for any size of segment.
    Variants(plan, segments.size == height)
        .up_to(0, "other segments", otherwise)
        .beyond("columns", [&](uint32_t) { columns.add(output, out, segments); });
}

} // namespace detail
GLU_COMPUTE_END
