// Finds each item's bucket: the last bucket whose splitter is not above the item.
//
// A lookup table narrows the search. The table cuts the splitters' range into equal cells, and tells how many splitters
// lie in lower cells. A key is then compared only with the splitters of its own cell. Every search takes as many steps
// as the fullest cell needs.

#pragma constant k_splitters   // How many splitters each thread handles.
#pragma constant k_index_words // Words in the table, up to k_threads. Each word holds two cells.

#include "sort/sample/sample.glsl"

// Splitter q of a thread begins this bucket. Bucket 0 needs none.
#define own_bucket(q) (thread + (q) * k_threads)
#define Splitters Sample[k_splitters]

// The splitters' indices are needed only to break ties, which is rare, so they borrow s_overlay.
#define TIE_WORDS (k_splitters * k_threads)

shared Ordinal s_splitters[k_splitters * k_threads];
shared uint s_cell_starts[k_index_words];
shared uint s_most_in_a_cell;
shared bool s_has_ties; // A splitter divides a run of equal keys.

// These map the top word of an ordinal linearly to its cell.
shared uint s_lowest, s_width, s_slope;

uint cell_of(Ordinal ordinal)
{
    return multiply_high(min(max(word_of(ordinal, k_key_words - 1), s_lowest) - s_lowest, s_width), s_slope);
}

void index_splitters(Splitters splitters, uint buckets)
{
    for (int q = 0; q < k_splitters; ++q)
        s_splitters[own_bucket(q)] = ordinal_in(splitters[q]);
    s_cell_starts[thread % k_index_words] = 0u;
    sync();
    if (thread == 0u)
    {
        s_lowest = word_of(s_splitters[min(buckets - 1u, 1u)], k_key_words - 1);
        s_width = word_of(s_splitters[buckets - 1u], k_key_words - 1) - s_lowest;
        s_slope = uint(4294900000.0 * min(2.0 * k_index_words / (float(s_width) + 1.0), 1.0));
        s_most_in_a_cell = min(buckets - 1u, 1u);
        s_has_ties = false;
    }
    sync();
    for (int q = 0; q < k_splitters; ++q)
        if (own_bucket(q) - 1u < buckets - 1u)
        {
            uint cell = cell_of(ordinal_in(splitters[q]));
            atomicAdd(s_cell_starts[cell / 2u], 1u << (cell % 2u * 16u));
            if (splitters[q].x != 0u)
                s_has_ties = true;
        }
    sync();

    uint word = either(thread < k_index_words, s_cell_starts[thread % k_index_words], 0u);
    if (max(low_half(word), high_half(word)) > 1u)
        atomicMax(s_most_in_a_cell, max(low_half(word), high_half(word)));
    uint total;
    uint before = workgroup_scan(low_half(word) + high_half(word), total);
    // No search may run past the last splitter.
    uvec2 starts = min(uvec2(before, before + low_half(word)), buckets - 1u - s_most_in_a_cell);
    if (thread < k_index_words)
        s_cell_starts[thread] = halves(starts.y, starts.x);
    sync();
}

void search_cells(inout ItemWords buckets, Ordinal ordinals[k_items], uint tile_begin, bool breaks_ties)
{
    for (uint open = s_most_in_a_cell + 1u; open > 1u; open -= open >> rolled(1u))
    {
        uint step = open / 2u;
        Sample probes[k_items];
        for (int k = 0; k < k_items; ++k)
            probes[k] = Sample(breaks_ties ? s_overlay[buckets[k] + step] : 0u, s_splitters[buckets[k] + step]);
        for (int k = 0; k < k_items; ++k)
            buckets[k] += either(is_below(Sample(tile_begin + position_of(k), ordinals[k]), probes[k]), 0u, step);
    }
}

ItemWords find_buckets(Tile tile, uint tile_begin, Splitters splitters)
{
    Ordinal ordinals[k_items];
    for (int k = 0; k < k_items; ++k)
        ordinals[k] = ordinal_of(tile.keys[k]);
    ItemWords buckets = zeros();
    FOR_ITEMS(k, tile.extent.size)
    {
        uint cell = cell_of(ordinals[k]);
        buckets[k] = half_of(s_cell_starts[cell / 2u], cell);
    }
    if (s_has_ties)
    {
        for (int q = 0; q < k_splitters; ++q)
            s_overlay[own_bucket(q)] = splitters[q].x;
        sync();
        if (warp_begin < tile.extent.size)
            search_cells(buckets, ordinals, tile_begin, true);
        sync();
    }
    else if (warp_begin < tile.extent.size)
        search_cells(buckets, ordinals, tile_begin, false);
    return buckets;
}
