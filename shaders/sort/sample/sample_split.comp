// First half of the sample sort: chooses the splitters, and stores each tile of `in` in `out`, grouped by bucket.

#pragma argument u_bucket_capacity // The largest bucket that the finish can sort.
#pragma argument u_last_splitter   // Tests lower it, so that buckets overflow.

#include "sort/tile/digit_sort.glsl"
#include "sort/tile/load_store.glsl"
#include "grid/banks.glsl"
#include "sort/sample/bucket_search.glsl"
#include "sort/sample/splitters.glsl"

// What shared memory holds in each phase. The lookup table has memory of its own.
//
//                         s_ordinals                   s_overlay
//     sort the pivots     | pivots | merge buffer |    | pivots' ranks   |
//     draw a part         | pivots |                   | pivots' indices | report | a word of each sample |
//     pick splitters      | pivots | picks        |    | pivots' indices | picks' indices | bins | ... | runs |
//     find buckets        | splitters             |    | splitters' indices                    |
//     order by bucket     | splitters             |    | counters, and then the sorted entries |
//     permute             | splitters             |    | a word of each item                   |
STATIC_ASSERT(max(SPLITTER_WORDS, TIE_WORDS) <= USABLE_WORDS);
STATIC_ASSERT(max(DIGIT_SORT_WORDS, PERMUTE_WORDS) <= USABLE_WORDS);
STATIC_ASSERT(TILES_WORD >= FIRST_OWN_WORD && SORTED_TILES_WORD < FIRST_BANK);

// One thread computes these. If they were ordinary variables, NVIDIA's compiler would recompute them at each use.
shared uint s_bank, s_tile_size, s_tiles, s_buckets;

// Gives every worker the same number of tiles, and makes a tile a whole number of warps' stretches.
void plan_tiles()
{
    uint tiles = min(divide_up(max(in_count, 1u), TILE * workers) * workers, u_most_tiles);
    s_tile_size = round_up(divide_up(max(in_count, 1u), tiles), STRETCH);
    s_tiles = divide_up(in_count, s_tile_size);
}

// Past the last tile, the span is empty. It then begins at 0, as the user's GLSL may look something up by the index.
Span span_of(uint tile_id)
{
    uint begin = min(tile_id * s_tile_size, in_count);
    uint size = min(in_count - begin, s_tile_size);
    return Span(opaque(either(size != 0u, begin, 0u)), opaque(size));
}

// A thread writes two cuts, and returns the sizes of the two buckets that begin there. Cut u_most_buckets is
// always written, since an overflow reads the tile's size from it.
uvec2 note_cuts(uint tile_id, Counters counters)
{
    uint cut = 2u * thread;
    uvec3 cuts = uvec3(0u);
    if (!is_scout && (cut <= s_buckets || thread == u_most_buckets / 2u))
    {
        cuts = uvec3(digit_start(counters, cut), digit_start(counters, cut + 1u), digit_start(counters, cut + 2u));
        cuts_at(cuts_word(tile_id, cut)) = halves(cuts.y, cuts.x);
    }
    return cuts.yz - cuts.xy;
}

// The call's bank has a word for each bucket's size. The last workgroup to add to it sees if the bucket is too large.
void add_sizes(uvec2 sizes)
{
    if (2u * thread < s_buckets)
        for (int j = 0; j < 2; ++j)
            sizes[j] += atomicAdd(state_at(s_bank + j * (k_bank_words / 2u) + thread), sizes[j]);
    if (max(sizes.x, sizes.y) > u_bucket_capacity)
        state_at(OVERFLOW_WORD) = u_epoch;
}

// Scratch has room for a warp's padding, but not for whole warps past the tile's end.
STATIC_ASSERT(k_short_tiles != 0);

void store_in_scratch(Tile tile, uint tile_id)
{
    ItemWords indices;
    for (int k = 0; k < k_items; ++k)
        indices[k] = scratch_index(s_tiles, tile_id, first_position) + k * WARP * s_tiles;
    store_keys(tile, indices);
    store_values(tile, indices);
}

// On NVIDIA's driver, the use of any load waits for all loads in flight. So keys and values take turns: each is loaded
// just after the other's first use, and has several steps in which to arrive.
void split_tiles(uint buckets)
{
    uint tile_id = either(is_scout, s_tiles, worker); // The scout runs the loop once, on the empty tile past the last.
    Span span = span_of(tile_id);
    Fetched fetched = fetch_keys(span);
    Splitters splitters;
    for (int q = 0; q < k_splitters; ++q)
    {
        splitters[q] = has_splitter(q, buckets) ? splitter_of(own_bucket(q), buckets) : Sample(0u);
        splitters[q] |= either(own_bucket(q) > u_last_splitter, ~0u, 0u);
    }
    index_splitters(splitters, buckets);

    uvec2 sizes = uvec2(0u);
    do
    {
        Tile tile = unpack(fetched, indices_of(span), span.size);
        ItemWords entries = find_buckets(tile, span.begin, splitters, buckets);
        load_values(tile);
        Counters counters = count_digits(entries, s_buckets, tile.extent);
        sizes += note_cuts(tile_id, counters);
        Permutation order = order_by_digit(entries, counters, span.size);
#if LOADS_VALUES
        permute_words(tile.payloads, span.size, order);
#else
        for (int k = 0; k < k_items; ++k)
            tile.payloads[k] = span.begin + order.positions[k];
#endif
        span = span_of(tile_id + workers);
        fetched = fetch_keys(span);
        permute_keys(tile.keys, tile.extent.size, order);
        tile.extent.size = order.size;
        if (span.size == 0u) // This is the last tile, and its stores would delay these atomics.
            add_sizes(sizes);
        store_in_scratch(tile, tile_id);
        tile_id += workers;
    } while (span.size != 0u);
}

void main()
{
    // Everything else waits for the pivots, so they go first. Then come two small tasks for idle warps.
    Draw own_pivot = thread < pivot_count() && needs_pivots ? draw(thread, pivot_count()) : NO_DRAW;
    if (thread == k_threads - 2u * WARP)
        s_bank = current_bank();
    if (thread == k_threads - 3u * WARP)
        plan_tiles();
    uint buckets = choose_buckets(own_pivot);
    if (thread == 0u)
        s_buckets = buckets;
    if (takes(SPLIT_STEP) && buckets != 0u && (is_scout || worker < s_tiles))
        split_tiles(buckets);

    clear_other_bank(s_bank);
    if (both(worker == 0u, thread == 0u))
    {
        state_at(TILES_WORD) = s_tiles;
        state_at(BUCKETS_WORD) = buckets;
    }
}
