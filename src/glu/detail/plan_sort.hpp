#pragma once

#include "embedded/bucket_finish.hpp"
#include "embedded/bucket_split.hpp"
#include "embedded/tile_sort.hpp"
#include "embedded/zero.hpp"
#include "plan_radix.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// The tile of chip_sort.glsl for `count` elements, or the largest if they do not fit. There are few sizes, as each is
// a program of its own.
inline SortTile chip_tile(const Plan& plan, const SortJob& job, uint32_t count = max_elements)
{
    const Tuning& tuning = plan.tuning;
    SortTile tile{tuning.tile_threads, tuning.least_tile_items};
    while (tile.size() < count && tile.items < tuning.tile_items)
        tile.items = lesser(2 * tile.items, tuning.tile_items);
    return SortTile::fitted(plan.device, tile, job.keys.words);
}

inline Dispatch& on_chip(Dispatch& dispatch, const Plan& plan, const SortJob& job)
{
    return dispatch.define("SHORT_TILES", true)
        .define("SEGMENTED", job.segments.has_value())
        .argument("u_crowded_bin", lesser(plan.tuning.crowded_bin, 63));
}

inline Dispatch& add_tile_sort(Plan& plan, const SortJob& job, const SortTile& tile, uint32_t groups)
{
    // The output may be the input, and Mesa takes `readonly` as leave to move a load past any barrier.
    const Access input = job.order ? Reads : Writes;
    return on_chip(tile.add(plan, kernels::tile_sort, groups, job, job.input(), job.output(), input), plan, job);
}

constexpr uint32_t max_bucket_tiles = 256;

// A thread looks after each tile and each bucket, and a bucket needs room for twice its share.
inline uint32_t most_for_buckets(const Plan& plan, const SortJob& job)
{
    const SortTile largest = chip_tile(plan, job);
    const uint32_t fitting = power_of_two_within(lesser(largest.threads / 2, max_bucket_tiles) * largest.size());
    const uint32_t most = lesser(fitting, plan.tuning.bucket_sort_max);
    return plan.device.forward_progress ? lesser(most, plan.tuning.onesweep_min) : most;
}

inline void plan_bucket_sort(Plan& plan, const SortJob& job)
{
    const Tuning& tuning = plan.tuning;
    const uint32_t count = job.keys.count;
    const uint32_t even_share = divide_up(count, tuning.bucket_groups);
    const SortTile largest = chip_tile(plan, job);
    const uint32_t roomy_share = lesser(even_share, largest.size() * 100 / tuning.bucket_room);
    const uint32_t bucket_size = greater(greater(roomy_share, divide_up(count, largest.threads)), tuning.bucket_size);
    const uint32_t buckets = divide_up(count, bucket_size);
    const SortTile split = chip_tile(plan, job, greater(even_share, divide_up(count, max_bucket_tiles)));
    const bool is_uneven = 2 * split.size() < buckets * tuning.oversampling;
    const uint32_t room = is_uneven ? tuning.uneven_bucket_room : tuning.bucket_room;
    const SortTile finish = chip_tile(plan, job, bucket_size * room / 100);
    const uint32_t tiles = divide_up(count, split.size());

    // Rounded up, so that a smaller count never needs more.
    const auto at_most = [&](uint32_t groups) { return round_up(greater(groups, tuning.bucket_groups), 32); };
    const Operand cuts = plan.scratch(at_most(tiles) * at_most(buckets));
    const Pairs pieces = job.spare(plan);
    const auto add_buckets = [&](Dispatch& dispatch, Access access) -> Dispatch&
    {
        on_chip(dispatch, plan, job).argument("u_tile", split.size()).argument("u_bucket_size", bucket_size);
        return dispatch.argument("u_max_buckets", buckets).view("cuts", cuts, access);
    };
    add_buckets(split.add(plan, kernels::bucket_split, tiles, job, job.input(), pieces), Writes)
        .argument("u_oversampling", tuning.oversampling);
    const Pairs sorted = job.whole_output(plan);
    add_buckets(
        finish.add(plan, kernels::bucket_finish, buckets, job, pieces, sorted, Writes | Coherent, Writes | Coherent),
        Reads)
        .define("MAX_TILES_LOG2", log2_up(max_bucket_tiles));
}

// Small segments are sorted on chip, many at a time. Large ones take the radix passes together.
inline void plan_segmented_sort(Plan& plan, const SortJob& job, const Segmentation& segments)
{
    const uint32_t count = job.keys.count;
    const uint32_t wanted = segments.offsets ? max_elements : greater(segments.size, plan.tuning.segment_tile);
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
    plan.add(kernels::zero, 1, 1).view("counter", list.first(1), Writes);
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
    else if (count <= lesser(plan.tuning.tile_sort_max, chip_tile(plan, job).size()))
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
