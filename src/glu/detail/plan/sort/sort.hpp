#pragma once

#include "../set_counter.hpp"
#include "RadixPasses.hpp"
#include "SampleSort.hpp"
#include "embedded/sort/tile/tile_sort.comp.hpp"
#include "rank_sort.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// See gaps.glsl, which then takes a word of shared memory for each thread.
inline bool closes_many_gaps(const SortJob& job)
{
    return job.key_words() == 1 && !job.segments;
}

// The two tiles of the sort in shared memory. The small tile is quicker for what fits in it.
struct ChipTiles
{
    SortTile large_tile;
    SortTile small_tile;

    template <typename TileTuning>
    ChipTiles(const Plan& plan, const SortJob& job, const TileTuning& tuning)
        : large_tile(plan.device, job, tuning.threads, tuning.items,
                     {/*digits=*/256, /*other_words=*/closes_many_gaps(job) ? tuning.threads : 0}),
          small_tile(large_tile.at_most(tuning.small_items))
    {
    }
};

inline Dispatch& add_tile_sort(Plan& plan, const SortJob& job, const SortTile& tile, uint32_t groups)
{
    // The output may be the input, and Mesa takes `readonly` as permission to move a load past any barrier.
    Dispatch& sort = tile.describe_bins(tile.add(plan, shaders::tile_sort, groups, job));
    return SortTile::connect(sort, job.input(), job.output(), job.order ? Reads : Writes)
        .constant("k_segmented", job.segments.has_value())
        .constant("k_closes_many_gaps", closes_many_gaps(job))
        .count("in", job.keys)
        .view("total", job.total, Writes);
}

// A radix pass takes up to 8 bits, and passes come in pairs.
template <typename AddPasses>
void plan_radix_passes(Plan& plan, const SortJob& job, const AddPasses& add_passes)
{
    const auto add = [&](uint32_t bits)
    {
        SortJob of_bits = job;
        of_bits.end_bit = job.begin_bit + bits;
        add_passes(of_bits);
    };
    Variants(plan, job.end_bit - job.begin_bit)
        .up_to(16, "two radix passes", add)
        .up_to(job.keys.significant_bits(), "more radix passes", add);
}

inline void plan_equal_segments(Plan& plan, const SortJob& job, uint32_t count)
{
    const ChipTiles tiles(plan, job, plan.tuning.segment_sort);
    const auto on_chip = [&](const SortTile& tile)
    {
        return [&](uint32_t size)
        {
            const uint32_t window = tile.size() / size * size;
            add_tile_sort(plan, job, tile, divide_up(count, window))
                .argument("u_window", window)
                .segments({divide_up(count, size), size, std::nullopt});
        };
    };
    const auto by_radix = [&](uint32_t size)
    { plan_radix_passes(plan, job, [&](const SortJob& part) { RadixPasses(plan, part).add_counted(size); }); };
    Variants(plan, lesser(job.segments->size, count))
        .nothing_up_to(0)
        .up_to(tiles.small_tile.size(), "small segments", on_chip(tiles.small_tile))
        .up_to(tiles.large_tile.size(), "segments on chip", on_chip(tiles.large_tile))
        .beyond("long segments", by_radix);
}

// Small segments are sorted in shared memory, many at a time. Large ones take the radix passes together.
inline void plan_ragged_segments(Plan& plan, const SortJob& job, uint32_t count)
{
    if (job.order)
    {
        Operand indices = Operand::dense({}, count, 1);
        indices.format.form = Form::Counting;
        indices.counter = job.keys.counter;
        plan_copy(plan, indices, *job.order);
    }

    // A listed segment is longer than a window, and has at most one tile that is not full.
    const SortTile tile = ChipTiles(plan, job, plan.tuning.segment_sort).large_tile;
    const uint32_t window = tile.size() / 2;
    const uint32_t radix_tile = RadixPasses::tile_for(plan, job).size();
    const Operand list = plan.scratch(1 + divide_up(count, window) + count / radix_tile, 3);
    plan_set_counter(plan, list.first(1), list.first(0));
    add_tile_sort(plan, job, tile, divide_up(count, window))
        .argument("u_window", window)
        .argument("u_radix_tile", radix_tile)
        .argument("u_list_room", list.count - 1)
        .view("list", list, Writes)
        .segments(*job.segments);
    const auto by_radix = [&](uint32_t)
    { plan_radix_passes(plan, job, [&](const SortJob& part) { RadixPasses(plan, part).add_listed(list); }); };
    Variants(plan, count).nothing_up_to(tile.size()).beyond("long segments", by_radix);
}

inline void plan_radix_sort(Plan& plan, const SortJob& job, bool paired)
{
    if (job.total && !job.keys.is_filtered())
        plan_set_counter(plan, *job.total, job.keys);
    const auto add_passes = [&](const SortJob& part)
    {
        if (plan.device.forward_progress)
            RadixPasses(plan, part, paired).add_onesweep();
        else
            RadixPasses(plan, part).add_counted(part.keys.count);
    };
    plan_radix_passes(plan, job, add_passes);
}

inline void plan_whole_sort(Plan& plan, const SortJob& job, uint32_t count)
{
    const Device& device = plan.device;
    const auto set_total = [&](uint32_t)
    {
        if (job.total)
            plan_set_counter(plan, *job.total, job.keys);
    };
    const auto on_chip = [&](const SortTile& tile)
    { return [&](uint32_t n) { add_tile_sort(plan, job.with_count(n), tile, 1); }; };
    const auto by_rank = [&](uint32_t n) { plan_rank_sort(plan, job.with_count(n)); };
    const auto by_samples = [&](const SampleShape& shape)
    { return [&](uint32_t n) { SampleSort(plan, shape, n).add(); }; };
    const auto by_radix = [&](bool paired)
    { return [&, paired](uint32_t n) { plan_radix_sort(plan, job.with_count(n), paired); }; };

    const ChipTiles tiles(plan, job, plan.tuning.tile_sort);
    const auto most_on = [&](const SortTile& tile) { return lesser(tile.size(), device.hooks.most_on_chip); };
    const SampleSortTuning& sampled = plan.tuning.sample_sort;
    const SampleShape small_sample(device, job, SampleShape::Sample::Small, sampled.small_finish_items);
    const SampleShape small_buckets(device, job, SampleShape::Sample::Large, sampled.small_finish_items);
    const SampleShape large_sample(device, job, SampleShape::Sample::Large, sampled.finish_items);

    // Two onesweep passes also move each key twice, and need no sample.
    const bool is_two_passes = job.end_bit - job.begin_bit <= 16 && !job.keys.runs_user_code() && !job.keys.counter;
    const uint32_t most_sampled = is_two_passes && device.forward_progress
                                      ? lesser(large_sample.most_keys(), plan.tuning.radix_sort.least_for_two_passes)
                                      : large_sample.most_keys();
    const auto most_paired = static_cast<uint32_t>(job.can_pair() ? device.max_block_bytes / 8 : 0);

    Variants(plan, count)
        .up_to(0, "no keys", set_total)
        .up_to(most_on(tiles.small_tile), "small tile", on_chip(tiles.small_tile))
        .up_to(most_keys_by_rank(plan, job), "by rank", by_rank)
        .up_to(most_on(tiles.large_tile), "large tile", on_chip(tiles.large_tile))
        .up_to(small_sample.most_keys(), "small sample", by_samples(small_sample))
        .up_to(small_buckets.most_for_a_bucket_each(), "large sample, small buckets", by_samples(small_buckets))
        .up_to(most_sampled, "large sample", by_samples(large_sample))
        .up_to(most_paired, "radix, paired", by_radix(true))
        .beyond("radix", by_radix(false));
}

inline void plan_sort(Plan& plan, const SortJob& job)
{
    const bool changes_nothing = job.begin_bit == job.end_bit && !job.order;
    const uint32_t count = changes_nothing ? 0 : job.keys.count;
    if (!job.segments)
        plan_whole_sort(plan, job, count);
    else if (!job.segments->offsets)
        plan_equal_segments(plan, job, count);
    else
        Variants(plan, count)
            .nothing_up_to(0)
            .beyond("ragged segments", [&](uint32_t n) { plan_ragged_segments(plan, job, n); });
}

} // namespace detail
GLU_COMPUTE_END
