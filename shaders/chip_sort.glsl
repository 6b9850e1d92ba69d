// A stable sort of the whole tile on chip, or if SEGMENTED of each segment in it.
//
// Keys are dealt into about as many bins as there are keys, by interpolation between the least and the greatest. Then
// each finds its rank by looking at the few others in its bin. That is one pass for keys of any width. Where keys crowd
// into a bin, the tile takes a radix pass for each byte that varies instead.

#include "digit_sort.glsl"

#if TILE > 4096
#error A bin entry has 12 bits for a position
#endif

#if SEGMENTED
// The first position and the size of the segment that holds `position`.
uvec2 segment_around(uint position);
#endif

shared Ordinal s_ordinals[TILE];
shared bool s_crowded;

void on_digit_counted(uint digit, uint count) {}

// Returns how many low bits it takes to tell the tile's keys apart. `least` and `range` span the top 32 of those.
uint measure_keys(out uint shift, out uint least, out uint range)
{
    shift = 0u;
#if KEY_WORDS == 2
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

// Turns the bins' sizes into (start << 19 | size << 12). Returns false if a bin is crowded.
bool lay_out_bins()
{
    uint sizes[ITEMS];
    uint sum = 0u;
    FOR_ITEMS(k)
    {
        sizes[k] = s_tile[padded(thread * tile_rows + k)];
        sum += sizes[k];
        if (sizes[k] > u_crowded_bin)
            s_crowded = true;
    }
    uint total;
    uint start = workgroup_tally(sum, total);
    FOR_ITEMS(k)
    {
        s_tile[padded(thread * tile_rows + k)] = start << 19 | sizes[k] << 12;
        start += sizes[k];
    }
    sync();
    return !s_crowded;
}

// Needs the bins zeroed.
bool sort_by_bins(uint shift, uint least, uint range)
{
    float scale = 1.0 / (float(range) + 1.0);
    uint entries[ITEMS];
    FOR_ITEMS(k)
        if (position_of(k) < tile_size)
        {
#if SEGMENTED
            uvec2 bins = segment_around(position_of(k));
#else
            uvec2 bins = uvec2(0u, tile_rows * THREADS);
#endif
            // Rounding may merge keys, but never reorders them.
            precise float fraction = float(bits_from(ordinal_of(keys[k]), shift) - least) * scale;
            uint bin = padded(bins.x + min(uint(fraction * float(bins.y)), bins.y - 1u));
            entries[k] = bin << 16 | atomicAdd(s_tile[bin], 1u);
        }
    sync();
    if (!lay_out_bins())
        return false;

    uint places[ITEMS];
    FOR_ITEMS(k)
        if (position_of(k) < tile_size)
        {
            uint bin = s_tile[entries[k] >> 16];
            places[k] = (bin >> 19) + (entries[k] & 0xffffu);
            entries[k] = bin | position_of(k);
        }
    sync();
    FOR_ITEMS(k)
        if (position_of(k) < tile_size)
        {
            s_tile[places[k]] = entries[k];
            s_ordinals[places[k]] = ordinal_of(keys[k]);
        }
    sync();

    // Threads now take items in bin order, so that neighbours read the same few words.
    FOR_ITEMS(k)
    {
        uint place = position_of(k);
        places[k] = place;
        entries[k] = place;
        if (place < tile_size)
        {
            uint entry = s_tile[place];
            Ordinal ordinal = s_ordinals[place];
            uint start = entry >> 19;
            uint end = start + (entry >> 12 & 127u);
            uint rank = start;
            for (uint other = start; other < end; ++other)
            {
                Ordinal rival = s_ordinals[other];
                uint rival_entry = s_tile[other];
                rank += uint(rival == ordinal ? rival_entry < entry : precedes(rival, ordinal));
            }
            places[k] = rank;
            entries[k] = entry & 0xfffu;
        }
    }
    sync();
    FOR_ITEMS(k)
        s_tile[places[k]] = entries[k];
    sync();
    FOR_ITEMS(k)
        sources[k] = s_tile[position_of(k)];
    sync();
    return true;
}

void sort_by_radix(uint key_bits)
{
    uint origins[ITEMS];
    FOR_ITEMS(k)
    {
        origins[k] = position_of(k);
        s_ordinals[position_of(k)] = ordinal_of(keys[k]);
    }
    sync();

    // Two more digits, of the segment's first position, bring the segments back together.
    uint key_passes = divide_up(key_bits, 8u);
    for (uint pass = 0u; pass < key_passes + 2u * SEGMENTED; ++pass)
    {
        FOR_ITEMS(k)
        {
            uint digit = DIGITS - 1u;
            if (origins[k] < tile_size)
            {
                if (pass < key_passes)
                    digit &= bits_from(s_ordinals[origins[k]], 8u * pass);
#if SEGMENTED
                else
                    digit &= segment_around(origins[k]).x >> 8u * (pass - key_passes);
#endif
            }
            sources[k] = digit << 16;
        }
        sort_by_digit();
        reorder(origins);
    }
    sources = origins;
}

// Sorts `keys`, and leaves in `sources` where each came from.
void sort_tile()
{
    FOR_ITEMS(k)
        s_tile[padded(k * THREADS + thread)] = 0u;
    if (thread == 0u)
        s_crowded = false;

    uint shift, least, range;
    uint key_bits = measure_keys(shift, least, range);
    if (key_bits == 0u)
    {
        FOR_ITEMS(k)
            sources[k] = position_of(k);
        return;
    }
    if (!sort_by_bins(shift, least, range))
        sort_by_radix(key_bits);
    reorder_keys();
}
