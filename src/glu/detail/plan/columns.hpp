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
inline void plan_columns(Plan& plan, const SumType& values, ScanOutput output, const Operand& in, const Operand& out,
                         const Segmentation& columns)
{
    const ColumnsTuning& tuning = plan.tuning.columns;
    const SumType sum = values.with_tally();
    const auto memory_for = [&](uint32_t threads)
    { return SharedMemory(plan.device, threads, sum.words()).add("k_values", padded(threads), sum.words()); };
    uint32_t threads = tuning.threads;
    while (!memory_for(threads).fits())
        threads /= 2;
    const uint32_t items = greater(tuning.words / Chunks::words_held(in), 1);

    // A strip is from a memory sector to a cache line wide, aiming at one strip for each multiprocessor. Short columns
    // get wider strips.
    constexpr uint32_t narrowest_strip_bits = 3, widest_strip_bits = 5;
    const uint32_t multiprocessors = plan.device.multiprocessors;
    uint32_t strip_bits =
        std::clamp(log2_up(divide_up(columns.count, multiprocessors)), narrowest_strip_bits, widest_strip_bits);
    strip_bits = greater(strip_bits, log2_up(threads >> log2_up(divide_up(columns.size, items))));
    strip_bits = lesser(strip_bits, log2_up(columns.count));
    const uint32_t strips = greater(divide_up(columns.count, 1U << strip_bits), 1);

    // Bands cost a second pass, so they are only for strips that would leave most of the GPU idle.
    const uint32_t tile_rows = (threads >> strip_bits) * items;
    const uint32_t tiles = divide_up(columns.size, tile_rows);
    const uint32_t wanted = 4 * strips > multiprocessors ? strips : 2 * multiprocessors;
    const uint32_t band_tiles = divide_up(tiles, plan.groups_for(strips * tiles, wanted, 2 * items) / strips);
    const uint32_t bands = divide_up(tiles, band_tiles);

    // At least bands x columns where there are bands, and no fewer for a larger count.
    const uint32_t least_tile_rows = (threads >> widest_strip_bits) * items;
    const Operand partials = plan.scratch(in.count / greater(least_tile_rows / 4, 1), values.words());
    const auto add_pass = [&](uint32_t first_band, uint32_t band_count, bool is_upsweep)
    {
        sum.describe(plan.add(shaders::columns, threads, in.count != 0 ? strips * band_count : 0))
            .shared(memory_for(threads))
            .constant("k_items", items)
            .constant("k_inclusive", output == ScanOutput::Inclusive)
            .constant("k_totals_only", output == ScanOutput::SegmentTotals)
            .source("in", in)
            .count("in", in)
            .view("out", out, Writes)
            .view("partials", partials, Writes)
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

// Uses columns.comp if the segments are exactly the columns of a transposed `in`, or of a scan's transposed `out`.
template <typename Otherwise>
void plan_columns_or(Plan& plan, const SumType& sum, ScanOutput output, const Operand& in, const Operand& out,
                     const Segmentation& segments, const Otherwise& otherwise)
{
    const uint32_t height = in.is_transposed() || output == ScanOutput::SegmentTotals ? in.height : out.height;
    if (height == 0 || segments.offsets)
        return otherwise(0);
    Variants(plan, segments.size == height)
        .up_to(0, "other segments", otherwise)
        .beyond("columns", [&](uint32_t) { plan_columns(plan, sum, output, in, out, segments); });
}

} // namespace detail
GLU_COMPUTE_END
