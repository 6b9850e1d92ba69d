// Second half of the sample sort: gathers each bucket from `in`, sorts it in shared memory, and stores it in `out`.
// Bucket 0 may be tiny on purpose: see scout.glsl.

#pragma view total // Optional: receives the number of keys that were sorted.
#pragma argument u_may_sort_tiles u_may_sort_buckets // Where workgroups may not wait, these are separate dispatches.

#include "sort/sample/overflow.glsl"
#include "sort/tile/chip_sort.glsl"

// What s_overlay holds in each phase:
//
//     gather        | start bits | pieces before each warp | pieces' moves |
//     bin sort      | a bin for each position, and then the tags           |
//     radix pass    | counters, and then the sorted entries                |
//     permute       | a word of each item                                  |
STATIC_ASSERT(max(GATHER_WORDS, CHIP_SORT_WORDS) <= USABLE_WORDS);

// One loop serves both states below, since a second copy of the sort would double the kernel's compile time.
//
//     start --- a bucket overflows ---> SORTS TILES --- none is left: wait for all, and cut new buckets
//       |                                                   |
//       +--------------------------> SORTS BUCKETS <--------+
//
// While it sorts tiles, `turn` counts them, and `share` is unused. The code for an overflow comes last, so that the
// usual call need not wait for the GPU to fetch code from further on.
void main()
{
    // Before the first branch, so that these loads overlap.
    uvec4 first_words = fetch_pieces(workgroup);
    uint tiles = state_at(TILES_WORD);
    uint buckets = state_at(BUCKETS_WORD);
    bool is_sorting_tiles = state_at(OVERFLOW_WORD) == u_epoch;

    Share share = Share(workgroup, u_groups, buckets * u_may_sort_buckets, buckets);
    uvec2 pieces = unpack_pieces(first_words, workgroup, tiles);
    uint tile_id = 0u;
    for (uint turn = opaque(0u); is_sorting_tiles || share.next < share.end; ++turn)
    {
        if (!is_sorting_tiles || turn != 0u) // The first turn of an overflow has no tile yet.
        {
            Tile tile = gather(pieces, tiles);
            sort_tile(tile);
#if total_GIVEN
            if (all(bvec3(thread == 0u, !is_sorting_tiles, share.next == share.all_buckets - 1u)))
                total_at(0u) = s_bucket_start + tile.extent.size;
#endif
            share.next += share.step;
            uvec4 next_words = fetch_pieces(share.next); // Ahead of the stores, which would delay these loads.
            if (!is_sorting_tiles)
                store_run(tile, s_bucket_start);
            else
                put_tile_back(tile, tile_id, tiles);
            pieces = unpack_pieces(next_words, share.next, tiles);
            sync();
        }
        if (is_sorting_tiles)
        {
            request_job(OVERFLOW_QUEUE, either(u_may_sort_tiles != 0u, workgroup + turn * u_groups, tiles));
            tile_id = receive_job();
            is_sorting_tiles = tile_id < tiles;
            if (is_sorting_tiles)
                pieces = whole_tile(tile_id);
            else if (u_may_sort_buckets != 0u)
            {
                await_sorted_tiles(turn, tiles);
                share = cut_balanced_buckets(tiles);
                pieces = load_pieces(share.next, tiles);
            }
        }
    }
}
