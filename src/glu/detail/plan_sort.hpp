#pragma once

#include "embedded/bucket_finish.hpp"
#include "embedded/bucket_split.hpp"
#include "embedded/tile_sort.hpp"
#include "embedded/zero.hpp"
#include "plan_radix.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// The tile of chip_sort.glsl.
inline SortTile chip_tile(const Plan& plan, const SortJob& job)
{
    return SortTile::fitted(plan, {plan.tuning.tile_threads, plan.tuning.tile_items}, job.keys.words, 5);
}

inline Dispatch& on_chip(Dispatch& dispatch, const Plan& plan, const SortJob& job)
{
    return dispatch.define("SHORT_TILES", true)
        .define("SEGMENTED", job.segments.has_value())
        .argument("u_crowded_bin", lesser(plan.tuning.crowded_bin, 127));
}

inline Dispatch& add_tile_sort(Plan& plan, const SortJob& job, uint32_t groups)
{
    return on_chip(chip_tile(plan, job).add(plan, kernels::tile_sort, groups, job, job.input(), job.output()), plan, job);
}

// With fewer than four samples each, too many buckets would overflow.
inline uint32_t max_buckets(const SortTile& tile)
{
    return tile.size() / 4;
}

inline bool fits_buckets(const Plan& plan, const SortJob& job)
{
    const SortTile tile = chip_tile(plan, job);
    // A thread of bucket_finish fetches one tile's piece, and a bucket needs room for bad luck.
    const uint32_t most = lesser(tile.threads * tile.size(), max_buckets(tile) * (tile.size() / 3));
    return job.keys.count <= lesser(plan.tuning.bucket_sort_max, most);
}

inline void plan_bucket_sort(Plan& plan, const SortJob& job)
{
    const Tuning& tuning = plan.tuning;
    const SortTile tile = chip_tile(plan, job);
    const uint32_t count = job.keys.count;
    const uint32_t wanted_tiles = lesser(tuning.bucket_tiles, tile.threads);
    const uint32_t tile_size = lesser(round_up(divide_up(count, wanted_tiles), tile.threads), tile.size());
    const uint32_t tiles = divide_up(count, tile_size);
    const uint32_t buckets = lesser(divide_up(count, tuning.bucket_size), max_buckets(tile));

    const Pairs pieces = job.spare(plan);
    // Room for the most tiles that a smaller count could have, so that scratch never grows as counts shrink.
    const Operand cuts = plan.scratch(greater(tiles, wanted_tiles) * buckets);
    const auto add_buckets = [&](Dispatch& dispatch, Access access) -> Dispatch&
    {
        on_chip(dispatch, plan, job).argument("u_tile", tile_size).argument("u_bucket_size", tuning.bucket_size);
        return dispatch.argument("u_max_buckets", buckets).view("cuts", cuts, access);
    };
    add_buckets(tile.add(plan, kernels::bucket_split, tiles, job, job.input(), pieces), Writes)
        .define("SPLITTERS_PER_THREAD", divide_up(max_buckets(tile), tile.threads))
        .argument("u_oversampling", tuning.oversampling);
    const Pairs sorted = job.whole_output(plan);
    add_buckets(tile.add(plan, kernels::bucket_finish, buckets, job, pieces, sorted, Writes | Coherent, Writes | Coherent), Reads);
}

// Small segments are sorted on chip, many at a time. Large ones take the radix passes together.
inline void plan_segmented_sort(Plan& plan, const SortJob& job, const Segmentation& segments)
{
    const uint32_t count = job.keys.count;
    const uint32_t capacity = chip_tile(plan, job).size();
    if (!segments.offsets)
    {
        if (segments.size > capacity)
            return RadixPasses(plan, job).add_counted(segments.size);
        const uint32_t window = capacity / segments.size * segments.size;
        add_tile_sort(plan, job, divide_up(count, window)).argument("u_window", window).segments(segments);
        return;
    }

    // A listed segment is longer than a window, and has at most one tile that is not full.
    const uint32_t window = capacity / 2;
    const uint32_t radix_tile = RadixPasses::tile_for(plan, job).size();
    const Operand list = plan.scratch(1 + divide_up(count, window) + count / radix_tile, 3);
    plan.add(kernels::zero, 1, 1).view("counter", list.first(1), Writes);
    add_tile_sort(plan, job, divide_up(count, window))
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
        plan_segmented_sort(plan, job, *job.segments);
    else if (count <= lesser(plan.tuning.tile_sort_max, chip_tile(plan, job).size()))
        add_tile_sort(plan, job, 1);
    else if (fits_buckets(plan, job))
        plan_bucket_sort(plan, job);
    else if (plan.device.forward_progress)
        RadixPasses(plan, job).add_onesweep();
    else
        RadixPasses(plan, job).add_counted(count);
}

} // namespace detail
GLU_COMPUTE_END
