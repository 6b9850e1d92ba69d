// A stable sort of a tile in one pass, whatever the width of its keys, provided that they are spread out.
//
// Keys are dealt into bins by interpolation between the least and the greatest. There are at least as many bins as
// keys, so each key then finds its rank by looking at the few others in its bin.

#pragma argument u_crowded_bin // The most keys that may share a bin, below 256.

#include "sort/tile/key_range.glsl"

#define BIN_SORT_WORDS (TILE + 2)
#define own_bin(j) s_overlay[thread * k_items + (j)]

#define POSITION_BITS bit_width(TILE - 1)

shared bool s_crowded;

// With segments, there is one bin for each item. Without them, there are two if the tile has room.
uint bins_for(uint size)
{
    return k_segmented != 0 ? size : min(2u * size, TILE);
}

// A sync() must follow.
void clear_bins(uint size)
{
    FOR_ITEMS(j, bins_for(size))
        own_bin(j) = 0u;
    if (thread == 0u)
        s_crowded = false;
}

// Where a tile's items fall among the bins.
struct Binned
{
    ItemWords bins;
    ItemWords tags; // Orders a bin's members:    | 31 how far into the bin the key lies | its position 0 |
    bool is_exact;  // Whether keys that differ are sure to differ in their bins or in the top of their tags.
    bool is_crowded;
    uint size;      // Without the dropped items.
};

// Scales each key's distance from the least key to fill 32 bits. If that leaves gaps between consecutive values, equal
// keys are spread over the gap in input order, so that they fall in different bins.
Binned interpolate(Tile tile, KeyRange range)
{
    const float MARGIN = 0.99999; // For the rounding of floats.
    uint size = tile.extent.size;
    uint headroom = 32u - bit_width(range.width);
    uint room = 1u << (headroom + (k_key_words == 1 ? lowest_bit() : 0u));
    uint spread = k_segmented == 0 ? uint(float(room) / float(size) * MARGIN) & ~3u : 0u;
    float slope_per_bin = 4294967296.0 / float((range.width << headroom) + size * spread) * MARGIN;
    uint slope = uint(slope_per_bin * float(bins_for(size)));

    // The two closest distinct keys must still differ in the tag's bits above the position. `spread` is 0 or at least
    // 4, which usually ensures that.
    float least_gap = float(room - (size - 1u) * spread) * float(slope);
    bool is_exact = all(bvec3(k_segmented == 0, range.shift == 0u, least_gap >= float(1u << POSITION_BITS)));
    Binned binned = Binned(zeros(), zeros(), is_exact, false, 0u);
    FOR_ITEMS(k, size)
    {
        if (k_segmented != 0)
            slope = uint(slope_per_bin * float(low_half(tile.segments[k])));
        uint top = bits_from(distance_of(tile.keys[k], range), range.shift);
        uint bin, fraction;
        umulExtended(top * (1u << headroom) + (first_position * spread + k * (WARP * spread)), slope, bin, fraction);
        binned.bins[k] = high_half(tile.segments[k]) + bin;
        binned.tags[k] = (fraction & (~0u << POSITION_BITS)) + position_of(k);
    }
    divert_absent(binned.bins, tile.extent);
    return binned;
}

// A bin once it is laid out:    | 31 start 16 | 15 size 8 | 7 members that have arrived 0 |
uint start_of(uint bin) { return bin >> 16; }
uint size_of(uint bin) { return bitfieldExtract(bin, 8, 8); }
uint arrivals_at(uint bin) { return bin & 0xffu; }

// The bins must be clear. Counts the items into them, and lays the bins out unless a bin is crowded.
Binned deal_into_bins(Tile tile, KeyRange range)
{
    Binned binned = interpolate(tile, range);
    uint size = tile.extent.size;
    // An atomic whose result is unused is no slower when all lanes hit one bin. So this only counts, and rank_in_bins()
    // assigns the slots once no bin is known to be crowded.
    FOR_ITEMS(k, size)
        atomicAdd(s_overlay[binned.bins[k]], 1u);
    sync();
    uint sum = 0u;
    uint largest = 0u;
    FOR_ITEMS(j, bins_for(size))
    {
        sum += own_bin(j);
        largest = max(largest, own_bin(j));
    }
    if (largest > u_crowded_bin)
        s_crowded = true;
    uint start = workgroup_scan(sum, binned.size) << 16;
    binned.is_crowded = s_crowded;
    if (!binned.is_crowded)
    {
        FOR_ITEMS(j, bins_for(size))
        {
            uint members = own_bin(j);
            own_bin(j) = start + (members << 8);
            start += members << 16;
        }
        // A spare word reads as an empty bin that starts at itself.
        if (thread < WARP)
            s_overlay[spare_word] = spare_word << 16;
        sync();
    }
    return binned;
}

// Puts the tags in their bins, and returns each item's place: its bin's start plus the number of lesser tags there.
ItemWords rank_in_bins(Binned binned, Extent extent)
{
    ItemWords bins = binned.bins;
    FOR_ITEMS(k, extent.size)
        bins[k] = atomicAdd(s_overlay[bins[k]], uint(bins[k] < USABLE_WORDS));
    sync();
    FOR_ITEMS(k, extent.size)
        s_overlay[start_of(bins[k]) + arrivals_at(bins[k])] = binned.tags[k];
    sync();
    ItemWords places = bins;
    FOR_ITEMS(k, extent.size)
    {
        uint tag = binned.tags[k];
        uint start = start_of(bins[k]);
        uint size = size_of(bins[k]);
        places[k] = start;
        if (size > 1u)
            places[k] += uint(s_overlay[start] < tag) + uint(s_overlay[start + 1u] < tag);
        if (size > 2u)
            places[k] += uint(s_overlay[start + 2u] < tag);
        if (size > 3u)
            places[k] += uint(s_overlay[start + 3u] < tag);
        for (; size > 4u; size -= opaque(1u))
            places[k] += uint(s_overlay[start + size - 1u] < tag);
    }
    sync();
    return places;
}

// `inversions.x` has a bit for each item that is less than the one before it in its segment, and `.y` for each that is
// greater than the one after it. Word w of the keys overrules the result from lower words, unless word w ties.
uvec2 find_inversions(Tile tile, int w, uvec2 inversions)
{
    uint size = tile.extent.size;
    FOR_ITEMS(k, size)
        s_overlay[position_of(k)] = word_of(ordinal_of(tile.keys[k]), w);
    sync();
    FOR_ITEMS(k, size)
    {
        uint own = word_of(ordinal_of(tile.keys[k]), w);
        uint end = k_segmented != 0 ? high_half(tile.segments[k]) + low_half(tile.segments[k]) : size;
        uint before = s_overlay[max(position_of(k), high_half(tile.segments[k]) + 1u) - 1u];
        uint after = s_overlay[min(position_of(k) + 1u, end - 1u)];
        inversions &= ~(uvec2(own > before, own < after) << k);
        inversions |= uvec2(own < before, own > after) << k;
    }
    sync();
    return inversions;
}

// Returns false if the tile still needs sorting. Equal keys are then still in their order.
bool sort_bins(inout Tile tile, Binned binned)
{
    Permutation order = Permutation(rank_in_bins(binned, tile.extent), true, opaque(binned.size));
    bool is_sorted = true;
#if k_key_words == 1
    permute(tile, order);
    if (!binned.is_exact)
        is_sorted = workgroup_max(uvec2(find_inversions(tile, 0, uvec2(0u)).x)).x == 0u;
#else
    // About one tile of 64-bit keys in 100 has two keys that differ only in low bits. A swap saves the radix passes.
    for (uint swaps = opaque(2u);; --swaps)
    {
        permute(tile, order);
        if (binned.is_exact)
            break;
        uvec2 inversions = find_inversions(tile, 1, find_inversions(tile, 0, uvec2(0u)));
        uvec2 any_and_adjacent = workgroup_max(uvec2(inversions.x, inversions.x & inversions.y));
        is_sorted = any_and_adjacent.x == 0u;
        if (any(bvec3(is_sorted, any_and_adjacent.y != 0u, swaps == 0u)))
            break;
        for (int k = 0; k < k_items; ++k)
            order.positions[k] = position_of(k) - ((inversions.x >> k) & 1u) + ((inversions.y >> k) & 1u);
    }
#endif
    return is_sorted;
}
