// Second half of the sample sort: gathers each bucket from `in`, and sorts it on chip into its place in `out`.

#pragma view total // Optional: takes the number of keys that were sorted.
#pragma argument u_sorts_tiles u_sorts_buckets // Where workgroups may not wait, these are separate dispatches.

#include "sort/sample/overflow.glsl"
#include "sort/tile/chip_sort.glsl"

// The overlay, by phase:
//
//     gather        | start bits | pieces before each warp | pieces' moves |
//     bin sort      | a bin for each position, and then the tags           |
//     radix pass    | counters, and then the sorted entries                |
//     permute       | a word of each item                                  |
STATIC_ASSERT(max(GATHER_WORDS, CHIP_SORT_WORDS) <= USABLE_WORDS);

void main()
{
    // Before the first branch, so that these loads overlap.
    uint tiles = state_at(TILES_WORD);
    Share share = Share(workgroup, u_groups, state_at(BUCKETS_WORD), state_at(BUCKETS_WORD));
    uvec2 pieces = load_pieces(share.first, tiles);
    if (state_at(OVERFLOW_WORD) == u_epoch)
    {
        if (u_sorts_tiles != 0u)
            sort_split_tiles(tiles);
        if (u_sorts_buckets != 0u)
            share = cut_even_buckets(tiles);
        pieces = load_pieces(share.first, tiles);
    }
    if (u_sorts_buckets == 0u)
        return;

    for (uint bucket = share.first; bucket < share.end; bucket += share.step)
    {
        Tile tile = gather(pieces, tiles);
        pieces = load_pieces(bucket + share.step, tiles); // While the gather's loads are on their way.
        sort_tile(tile);
        store_run(tile, s_bucket_start);
#if total_GIVEN
        if (both(thread == 0u, bucket == share.all_buckets - 1u))
            total_at(0u) = s_bucket_start + tile.extent.size;
#endif
        sync();
    }
}
