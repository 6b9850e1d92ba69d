// A stable sort of the whole tile on chip, or if k_segmented of each segment in it.
//
// Keys are dealt into as many bins as there are keys, by interpolation between the least and the greatest. Then each
// finds its rank by looking at the few others in its bin. That is one pass for keys of any width. Where keys crowd into
// a bin, the tile takes a radix pass for each byte that varies instead.

#pragma constant k_segmented
#pragma constant k_ordinals    // Shared memory has room for this many: a tile.
#pragma argument u_crowded_bin // The most keys that may share a bin.

#include "sort/tile/digit_sort.glsl"

#if TILE > 8192
#error A bin entry has 13 bits for a position
#endif

#if k_segmented
// The first position and the size of the segment that holds `position`.
uvec2 segment_around(uint position);
#endif

shared Ordinal s_ordinals[k_ordinals];
shared bool s_crowded;

// A bin, and with a position one of its members:    | 31 start 19 | 18 size 13 | 12 position 0 |
uint bin_of(uint start, uint size) { return start << 19 | size << 13; }
uint bin_start(uint bin) { return bin >> 19; }
uint bin_size(uint bin) { return bin >> 13 & 63u; }
uint member_position(uint member) { return member & 0x1fffu; }

void on_digit_counted(uint count) {}

// Returns how many low bits it takes to tell the tile's keys apart. `least` and `range` span the top 32 of those.
uint measure_keys(out uint shift, out uint least, out uint range)
{
    shift = 0u;
#if k_key_words == 2
    uvec2 high = uvec2(0u);
    FOR_ITEMS(k)
        high = max(high, uvec2(ordinal_of(keys[k]).y, ~ordinal_of(keys[k]).y));
    high = workgroup_max(high);
    shift = uint(findMSB(high.x ^ ~high.y) + 1);
#endif
    uvec2 bounds = uvec2(0u);
    FOR_ITEMS(k)
    {
        uint top = bits_from(ordinal_of(keys[k]), shift);
        bounds = max(bounds, uvec2(top, ~top));
    }
    bounds = workgroup_max(bounds);
    least = ~bounds.y;
    range = bounds.x - least;
    return shift + uint(findMSB(bounds.x ^ least) + 1);
}

// Leaves each item's bin and rank of arrival in its entry. The bins must be zero. Padding gets bins of its own.
void deal_into_bins(uint shift, uint least, uint range)
{
    uint scale_up = uint(31 - findMSB(range));
    float stretch = 4294967296.0 / float(range << scale_up);
    FOR_ITEMS(k)
    {
#if k_segmented
        uvec2 bins = segment_around(min(position_of(k), tile_size - 1u));
#else
        uvec2 bins = uvec2(0u, tile_size);
#endif
        uint bin, unused;
        uint fraction = (bits_from(ordinal_of(keys[k]), shift) - least) << scale_up;
        umulExtended(fraction, uint(stretch * float(bins.y)), bin, unused);
        bin = padded(position_of(k) < tile_size ? bins.x + min(bin, bins.y - 1u) : position_of(k));
        entries[k] = entry_of(bin, atomicAdd(s_tile[bin], 1u));
    }
    sync();
}

// Gives each bin its start. Returns false if a bin is crowded.
bool lay_out_bins()
{
    uint sizes[k_items];
    uint sum = 0u;
    uint largest = 0u;
    FOR_ITEMS(k)
    {
        sizes[k] = s_tile[padded(thread * k_items + k)];
        sum += sizes[k];
        largest = max(largest, sizes[k]);
    }
    if (largest > u_crowded_bin)
        s_crowded = true;
    uint total;
    uint start = workgroup_scan(sum, total);
    FOR_ITEMS(k)
    {
        s_tile[padded(thread * k_items + k)] = bin_of(start, sizes[k]);
        start += sizes[k];
    }
    sync();
    return !s_crowded;
}

void sort_within_bins()
{
    uint places[k_items];
    FOR_ITEMS(k)
    {
        uint bin = s_tile[tag_of(entries[k])];
        places[k] = bin_start(bin) + place_of(entries[k]);
        entries[k] = bin | position_of(k);
    }
    sync();
    FOR_ITEMS(k)
    {
        s_tile[places[k]] = entries[k];
        s_ordinals[places[k]] = ordinal_of(keys[k]);
    }
    sync();

    // Threads now take items in bin order, so that neighbours read the same few words.
    FOR_ITEMS(k)
    {
        entries[k] = s_tile[position_of(k)];
        Ordinal ordinal = s_ordinals[position_of(k)];
        uint start = bin_start(entries[k]);
        uint end = start + bin_size(entries[k]);
        places[k] = start;
        uint other = start;
        do
            places[k] += uint(precedes(s_ordinals[other], ordinal, s_tile[other] < entries[k]));
        while (++other < end);
    }
    sync();
    FOR_ITEMS(k)
        s_tile[places[k]] = member_position(entries[k]);
    sync();
    FOR_ITEMS(k)
        entries[k] = s_tile[position_of(k)];
    sync();
}

void sort_by_radix(uint key_bits)
{
    uint origins[k_items];
    FOR_ITEMS(k)
    {
        origins[k] = position_of(k);
        s_ordinals[position_of(k)] = ordinal_of(keys[k]);
    }
    sync();

    // Two more digits, of the segment's first position, bring the segments back together.
    uint key_passes = divide_up(key_bits, 8u);
    for (uint pass = 0u; pass < key_passes + 2u * k_segmented; ++pass)
    {
        FOR_ITEMS(k)
        {
            uint digit = bits_from(s_ordinals[origins[k]], 8u * min(pass, key_passes - 1u));
#if k_segmented
            if (pass >= key_passes)
                digit = segment_around(min(origins[k], tile_size - 1u)).x >> 8u * (pass - key_passes);
#endif
            entries[k] = entry_of(origins[k] < tile_size ? digit % DIGITS : DIGITS - 1u, 0u);
        }
        sort_by_digit();
        reorder(origins);
    }
    FOR_ITEMS(k)
        entries[k] = origins[k];
}

// Sorts `keys`, and leaves in `entries` where each came from.
void sort_tile()
{
    FOR_ITEMS(k)
        s_tile[padded(position_of(k))] = 0u;
    if (thread == 0u)
        s_crowded = false;

    uint shift, least, range;
    uint key_bits = measure_keys(shift, least, range);
    if (key_bits == 0u)
    {
        keep_order();
        return;
    }
    deal_into_bins(shift, least, range);
    if (lay_out_bins())
        sort_within_bins();
    else
        sort_by_radix(key_bits);
    reorder_keys();
}
