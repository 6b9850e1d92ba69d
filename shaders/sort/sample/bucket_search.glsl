// Finds each item's bucket: the last one whose splitter is not above the item. An item near a splitter may land on its
// other side. That only changes the buckets' sizes, as a greater item never gets a lower bucket.
//
// A lookup table cuts the splitters' range into equal cells. A cell's word gives the bucket in which the cell begins,
// and how far into the cell its first splitter lies. Most cells hold at most one splitter, so that settles the bucket.
// A binary search takes care of any further splitters, in as many steps as the fullest cell needs.

#pragma constant k_splitters // How many splitters each thread handles.
#pragma constant k_cells     // A multiple of 2, up to 2 * k_threads.

#include "sort/sample/pivots.glsl"

// Splitter q of a thread begins this bucket. Only buckets 1 to buckets - 1 have a splitter.
#define own_bucket(q) (thread + (q) * k_threads)
#define has_splitter(q, buckets) (own_bucket(q) - 1u < (buckets) - 1u)
#define Splitters Sample[k_splitters]

// The splitters stay in s_ordinals. Their indices go back into s_overlay only if they must break ties.
#define TIE_WORDS (k_splitters * k_threads)
STATIC_ASSERT(TIE_WORDS <= k_shared_samples);

// A cell's word has the bucket above its low OFFSET_BITS. Those hold the distance from the cell's first splitter to its
// end, so adding a key's offset in the cell carries into the bucket once the key has reached that splitter. They hold 0
// if the cell has no splitter, or leaves all its splitters to the search.
const uint OFFSET_BITS = 21u;
shared uint s_cells[k_cells];
shared uint s_most_undecided; // The most splitters that one cell leaves to the search.
shared bool s_has_ties;       // A splitter divides a run of equal keys.

// The range of top words that the cells divide. It begins far enough below the first splitter to give lesser keys a
// lesser offset.
shared uint s_lowest, s_highest;
const uint MARGIN = 16u;

// Returns the cell, and gives the offset into it.
uint cell_of(Ordinal ordinal, out uint offset)
{
    uint width = s_highest - s_lowest;
    uint slope = uint(4294900000.0 * min(float(k_cells) / (float(width) + 1.0), 1.0)); // Just under 2^32.
    uint cell;
    umulExtended(min(max(top_word_of(ordinal), s_lowest) - s_lowest, width), slope, cell, offset);
    offset >>= 32u - OFFSET_BITS;
    return cell;
}

void index_splitters(Splitters splitters, uint buckets)
{
    for (int q = 0; q < k_splitters; ++q)
    {
        if (own_bucket(q) == 1u)
            s_lowest = max(splitters[q][k_key_words], MARGIN) - MARGIN;
        if (own_bucket(q) == buckets - 1u)
            s_highest = splitters[q][k_key_words];
    }
    uint own_cell = min(2u * thread, k_cells - 2u);
    s_cells[own_cell] = s_cells[own_cell + 1u] = s_most_undecided = 0u;
    s_has_ties = false;
    sync();
    uint offset;
    for (int q = 0; q < k_splitters; ++q)
        if (has_splitter(q, buckets))
        {
            s_ordinals[own_bucket(q)] = ordinal_in(splitters[q]);
            atomicAdd(s_cells[cell_of(ordinal_in(splitters[q]), offset)], 1u);
            if (splitters[q].x != 0u)
                s_has_ties = true;
        }
    sync();

    uvec2 counts = uvec2(s_cells[own_cell], s_cells[own_cell + 1u]) * uint(own_cell == 2u * thread);
    uint total;
    uint bucket = workgroup_scan(counts.x + counts.y, total);
    if (own_cell == 2u * thread)
        for (int j = 0; j < 2; ++j)
        {
            // Whether the cell's word settles its first splitter. Keys just below a splitter can share its offset, and
            // where splitters crowd, or differ only in their low word or index, those could be a whole bucket's keys.
            bool decides = both(counts[j] == 1u || counts[j] == 2u, k_key_words == 1 && !s_has_ties);
            cell_of(s_ordinals[min(bucket + 1u, buckets - 1u)], offset);
            s_cells[own_cell + j] = (bucket << OFFSET_BITS) + either(decides, (1u << OFFSET_BITS) - offset, 0u);
            if (counts[j] > uint(decides))
                atomicMax(s_most_undecided, counts[j] - uint(decides));
            bucket += counts[j];
        }
    sync();
}

// To break ties, all of a warp's items use the index of its first. That moves a bucket's edge by under STRETCH keys.
void search_cells(inout ItemWords buckets, Ordinal ordinals[k_items], uint tile_begin, uint last, bool breaks_ties)
{
    for (int k = 0; k < k_items; ++k)
        buckets[k] = min(buckets[k], last - s_most_undecided); // So that no probe passes the last splitter.
    for (uint choices = s_most_undecided + 1u; choices > 1u; choices -= choices >> opaque(1u))
        for (int k = 0; k < k_items; ++k)
        {
            uint probe = buckets[k] + choices / 2u;
            Sample own = Sample(tile_begin + warp_begin, ordinals[k]);
            bool is_lower = breaks_ties ? is_below(own, shared_sample(probe)) : is_less(ordinals[k], s_ordinals[probe]);
            buckets[k] = either(is_lower, buckets[k], probe);
        }
}

ItemWords find_buckets(Tile tile, uint tile_begin, Splitters splitters, uint bucket_count)
{
    Ordinal ordinals[k_items];
    ItemWords buckets;
    for (int k = 0; k < k_items; ++k)
    {
        uint offset;
        ordinals[k] = ordinal_of(tile.keys[k]);
        uint cell = cell_of(ordinals[k], offset);
        buckets[k] = (s_cells[cell] + offset) >> OFFSET_BITS;
    }
    if (s_has_ties)
    {
        for (int q = 0; q < k_splitters; ++q)
            s_overlay[own_bucket(q)] = splitters[q].x;
        sync();
        if (warp_begin < tile.extent.size)
            search_cells(buckets, ordinals, tile_begin, bucket_count - 1u, true);
        sync();
    }
    else if (both(s_most_undecided != 0u, warp_begin < tile.extent.size))
        search_cells(buckets, ordinals, tile_begin, bucket_count - 1u, false);
    return buckets;
}
