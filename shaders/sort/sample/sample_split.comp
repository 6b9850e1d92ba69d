// First half of the sample sort: chooses the splitters, and stores each tile of `in` in `out`, grouped by bucket.

#pragma constant k_bucket_room   // More than u_most_buckets, and even.
#pragma argument u_finish_tile   // The largest bucket that the finish can sort.
#pragma argument u_last_splitter // Tests lower it, so that buckets overflow.

#include "grid/banks.glsl"

// One thread computes these. If they were ordinary variables, NVIDIA's compiler would recompute them at each use.
shared uint s_bank, s_tile_size, s_tiles, s_buckets;

#include "sort/sample/bucket_search.glsl"
#include "sort/sample/splitters.glsl"
#include "sort/tile/digit_sort.glsl"
#include "sort/tile/load_store.glsl"

// The splitters and their lookup table have their own shared memory. What s_overlay holds in each phase:
//
//     sort the pivots     | ordinals | again |
//     draw the sample     | sorted pivots    |      | intervals' sizes |
//     pick splitters      | sorted pivots    | bins | tallies          |
//     find buckets        | the splitters' indices  |
//     order by bucket     | counters, and then the sorted entries   |
//     permute             | a word of each item                     |
STATIC_ASSERT(max(SPLITTER_WORDS, TIE_WORDS) <= USABLE_WORDS);
STATIC_ASSERT(max(DIGIT_SORT_WORDS, PERMUTE_WORDS) <= USABLE_WORDS);

// The rest of the call's bank accumulates the buckets' sizes.
const uint BUCKET_SIZES = FIRST_FREE_BANK_WORD;
STATIC_ASSERT(BUCKET_SIZES + k_bucket_room <= k_bank_words && TILES_WORD >= FIRST_OWN_WORD);

// Gives every workgroup the same number of tiles, and makes a tile a whole number of slabs.
void plan_tiles()
{
    uint tiles = min(divide_up(max(in_count, 1u), TILE * u_groups) * u_groups, u_most_tiles);
    s_tile_size = round_up(divide_up(max(in_count, 1u), tiles), STRETCH);
    s_tiles = divide_up(in_count, s_tile_size);
}

uint size_of_tile(uint tile_id)
{
    return min(in_count - min(tile_id * s_tile_size, in_count), s_tile_size);
}

#define indices_of_tile(tile_id) run_from((tile_id) * s_tile_size, size_of_tile(tile_id))

// A thread writes two cuts, and returns the sizes of the two buckets that begin there.
uvec2 note_cuts(uint tile_id, Counters counters)
{
    uint cut = 2u * thread;
    uvec3 cuts = uvec3(0u);
    if (cut <= s_buckets || thread == u_most_buckets / 2u)
    {
        cuts = uvec3(digit_start(counters, cut), digit_start(counters, cut + 1u), digit_start(counters, cut + 2u));
        cuts_at(cuts_word(tile_id, cut)) = halves(cuts.y, cuts.x);
    }
    return cuts.yz - cuts.xy;
}

// Adds to the sizes of the thread's two buckets, and returns the old sizes.
uvec2 add_sizes(uvec2 sizes)
{
    uvec2 before = uvec2(0u);
    if (2u * thread < s_buckets)
        for (int j = 0; j < 2; ++j)
            before[j] = atomicAdd(state_at(s_bank + BUCKET_SIZES + j * (k_bucket_room / 2u) + thread), sizes[j]);
    return before;
}

// Each warp stores one slab, unless it lies past the tile's end.
STATIC_ASSERT(k_short_tiles != 0);

void store_in_buckets(Tile tile, uint tile_id, Permutation order)
{
#if LOADS_VALUES
    permute(tile, order);
#else
    permute_keys(tile.keys, tile.extent.size, order);
    for (int k = 0; k < k_items; ++k)
        tile.payloads[k] = tile_id * s_tile_size + order.positions[k];
    tile.extent.size = order.size;
#endif
    store_run(tile, scratch_index(s_tiles, tile_id, warp_begin) - warp_begin);
}

void split_tiles(uint buckets, Fetched fetched)
{
    Splitters splitters;
    for (int q = 0; q < k_splitters; ++q)
    {
        splitters[q] = own_bucket(q) < buckets ? splitter_of(own_bucket(q), buckets) : Sample(0u);
        splitters[q] |= either(own_bucket(q) > u_last_splitter, ~0u, 0u);
    }
    index_splitters(splitters, buckets);

    uvec2 sizes = uvec2(0u);
    uvec2 of_others = uvec2(0u);
    for (uint tile_id = workgroup; tile_id < s_tiles; tile_id += u_groups)
    {
        Tile tile = unpack(fetched, indices_of_tile(tile_id), size_of_tile(tile_id));
        load_values(tile);
        ItemWords entries = find_buckets(tile, tile_id * s_tile_size, splitters);
        // All workgroups load at about the same time, and then all compute. This prefetch keeps the memory busy.
        fetched = fetch_keys(indices_of_tile(tile_id + u_groups), size_of_tile(tile_id + u_groups));

        Counters counters = count_digits(entries, s_buckets, tile.extent);
        sizes += note_cuts(tile_id, counters);
        if (tile_id + u_groups >= s_tiles) // The atomics return while the last tile is stored.
            of_others = add_sizes(sizes);
        store_in_buckets(tile, tile_id, order_by_digit(entries, counters, tile.extent.size));
    }
    // If a bucket is too large, the last workgroup to add to its size sees that.
    if (any(greaterThan(sizes + of_others, uvec2(u_finish_tile))))
        state_at(OVERFLOW_WORD) = u_epoch;
}

void main()
{
    if (thread == 0u)
        plan_tiles();
    sync();
    // The first tile's keys arrive while the buckets are chosen.
    Fetched fetched = fetch_keys(indices_of_tile(workgroup), either(splits_keys, size_of_tile(workgroup), 0u));
    if (thread == k_threads - 2u * WARP) // A warp with little else to do.
        s_bank = current_bank();
    uint buckets = choose_buckets();
    clear_other_bank(s_bank);

    if (thread == 0u)
        s_buckets = buckets;
    if (workgroup + thread == 0u)
    {
        state_at(TILES_WORD) = s_tiles;
        state_at(BUCKETS_WORD) = buckets;
    }
    if (buckets != 0u && workgroup < s_tiles)
        split_tiles(buckets, fetched);
}
