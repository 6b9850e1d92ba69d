#pragma once

#include "RadixPasses.hpp"
#include "embedded/grid/reset_counter.comp.hpp"
#include "embedded/sort/sample/bucket_finish.comp.hpp"
#include "embedded/sort/sample/bucket_split.comp.hpp"
#include "embedded/sort/tile/tile_sort.comp.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

constexpr uint32_t max_bucket_tiles = 256;

inline SharedMemory chip_memory(const Plan& plan, const SortJob& job, const SortTile& tile, bool for_buckets)
{
    SharedMemory memory = tile.memory(plan.device, true).add("k_ordinals", tile.size(), job.keys.words);
    return for_buckets ? memory.add("k_max_tiles", max_bucket_tiles, 2) : memory;
}

// The tile of chip_sort.glsl for `count` elements, or the largest if they do not fit. There are few sizes, as each is
// a program of its own.
inline SortTile chip_tile(const Plan& plan, const SortJob& job, uint32_t count = max_elements)
{
    const TileSortTuning& tuning = plan.tuning.tile_sort;
    SortTile tile{tuning.threads, tuning.least_items};
    while (tile.size() < count && tile.items < tuning.items)
        tile.items = lesser(2 * tile.items, tuning.items);
    return SortTile::fitted(tile, [&](const SortTile& tried) { return chip_memory(plan, job, tried, true); });
}

inline Dispatch& on_chip(Dispatch& dispatch, const Plan& plan, const SortJob& job, const SortTile& tile)
{
    return dispatch.shared(chip_memory(plan, job, tile, dispatch.kernel == &shaders::bucket_finish))
        .constant("k_short_tiles", true)
        .constant("k_segmented", job.segments.has_value())
        .argument("u_crowded_bin", lesser(plan.tuning.tile_sort.crowded_bin, 63));
}

inline Dispatch& add_tile_sort(Plan& plan, const SortJob& job, const SortTile& tile, uint32_t groups)
{
    // The output may be the input, and Mesa takes `readonly` as leave to move a load past any barrier.
    const Access input = job.order ? Reads : Writes;
    return on_chip(tile.add(plan, shaders::tile_sort, groups, job, job.input(), job.output(), input), plan, job, tile);
}

// A thread looks after each tile and each bucket, and a bucket needs room for twice its share.
inline uint32_t most_for_buckets(const Plan& plan, const SortJob& job)
{
    const SortTile largest = chip_tile(plan, job);
    const uint32_t fitting = power_of_two_within(lesser(largest.threads / 2, max_bucket_tiles) * largest.size());
    const uint32_t most = lesser(fitting, plan.device.caps_loops ? lesser(plan.tuning.sample_sort.most_keys, 1U << 14)
                                                                 : plan.tuning.sample_sort.most_keys);
    return plan.device.forward_progress ? lesser(most, plan.tuning.radix_sort.onesweep_min) : most;
}

inline void plan_bucket_sort(Plan& plan, const SortJob& job)
{
    const SampleSortTuning& tuning = plan.tuning.sample_sort;
    const uint32_t count = job.keys.count;
    const uint32_t even_share = divide_up(count, plan.device.multiprocessors);
    const SortTile largest = chip_tile(plan, job);
    const uint32_t roomy_share = lesser(even_share, largest.size() * 100 / tuning.bucket_room);
    const uint32_t bucket_size = greater(greater(roomy_share, divide_up(count, largest.threads)), tuning.least_bucket);
    const uint32_t buckets = divide_up(count, bucket_size);
    const SortTile split = chip_tile(plan, job, greater(even_share, divide_up(count, max_bucket_tiles)));
    const bool is_uneven = 2 * split.size() < buckets * tuning.oversampling;
    const uint32_t room = is_uneven ? tuning.uneven_bucket_room : tuning.bucket_room;
    const SortTile finish = chip_tile(plan, job, bucket_size * room / 100);
    const uint32_t tiles = divide_up(count, split.size());

    // Rounded up, so that a smaller count never needs more.
    const auto at_most = [&](uint32_t groups) { return round_up(greater(groups, plan.device.multiprocessors), 32); };
    const Operand cuts = plan.scratch(at_most(tiles) * at_most(buckets));
    const Pairs pieces = job.spare(plan);
    const auto add_buckets = [&](Dispatch& dispatch, const SortTile& tile, Access access) -> Dispatch&
    {
        on_chip(dispatch, plan, job, tile).argument("u_tile", split.size()).argument("u_bucket_size", bucket_size);
        return dispatch.argument("u_max_buckets", buckets).view("cuts", cuts, access);
    };
    add_buckets(split.add(plan, shaders::bucket_split, tiles, job, job.input(), pieces), split, Writes)
        .argument("u_oversampling", tuning.oversampling);
    const Pairs sorted = job.whole_output(plan);
    add_buckets(
        finish.add(plan, shaders::bucket_finish, buckets, job, pieces, sorted, Writes | Coherent, Writes | Coherent),
        finish, Reads)
        .constant("k_max_tiles_log2", log2_up(max_bucket_tiles));
}

// Small segments are sorted on chip, many at a time. Large ones take the radix passes together.
inline void plan_segmented_sort(Plan& plan, const SortJob& job, const Segmentation& segments)
{
    const uint32_t count = job.keys.count;
    const uint32_t wanted =
        segments.offsets ? max_elements : greater(segments.size, plan.tuning.tile_sort.segment_tile);
    const SortTile tile = chip_tile(plan, job, wanted);
    const uint32_t capacity = tile.size();
    if (!segments.offsets)
    {
        if (segments.size > capacity)
            return RadixPasses(plan, job).add_counted(segments.size);
        const uint32_t window = capacity / segments.size * segments.size;
        add_tile_sort(plan, job, tile, divide_up(count, window)).argument("u_window", window).segments(segments);
        return;
    }

    // A listed segment is longer than a window, and has at most one tile that is not full.
    const uint32_t window = capacity / 2;
    const uint32_t radix_tile = RadixPasses::tile_for(plan, job).size();
    const Operand list = plan.scratch(1 + divide_up(count, window) + count / radix_tile, 3);
    plan.add(shaders::reset_counter, 1, 1).view("counter", list.first(1), Writes);
    add_tile_sort(plan, job, tile, divide_up(count, window))
        .argument("u_window", window)
        .argument("u_radix_tile", radix_tile)
        .argument("u_list_room", list.count - 1)
        .view("list", list, Writes)
        .segments(segments);
    if (count > capacity)
        RadixPasses(plan, job).add_listed(list);
}

// Which design runs when.
inline void plan_sort(Plan& plan, const SortJob& job)
{
    const uint32_t count = job.keys.count;
    if (count == 0 || (job.begin_bit == job.end_bit && !job.order))
        return;
    if (job.segments)
        plan_segmented_sort(plan, job, job.segments->over(count));
    else if (count <= lesser(plan.tuning.tile_sort.most_keys, chip_tile(plan, job).size()))
        add_tile_sort(plan, job, chip_tile(plan, job, count), 1);
    else if (count <= most_for_buckets(plan, job))
        plan_bucket_sort(plan, job);
    else if (plan.device.forward_progress)
        RadixPasses(plan, job).add_onesweep();
    else
        RadixPasses(plan, job).add_counted(count);
}

} // namespace detail
GLU_COMPUTE_END
