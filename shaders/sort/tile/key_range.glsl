// The range that a tile's keys span. A sort on chip looks only at their distance from its start.

#pragma constant k_segmented

#include "sort/tile/digit_sort.glsl"

// For each position, the segment that holds it: the first position as the tag, and the size as the place.
#if k_segmented
uint segments[k_items];
void set_segment(int k, uvec2 begin_and_size) { segments[k] = entry_of(begin_and_size.x, begin_and_size.y); }
uint segment_begin(int k) { return tag_of(segments[k]); }
#else
uint segment_begin(int k) { return 0u; }
#endif

struct KeyRange
{
    Ordinal least;
    uint shift;     // Distances have this many bits below their top 32.
    uint width;     // The greatest distance, in its top bits.
    uint end_bit;   // Above the highest in which keys differ.
    uint headroom;  // The leading zeros of `width`, as it was measured.
    bool is_closed; // By gaps.glsl, which narrows `width` and `end_bit`.
};

// Bits below the call's bit range are 0 in every ordinal.
uint lowest_bit()
{
    return k_key_words == 1 || u_mask_low != 0u ? uint(max(findLSB(u_mask_low), 0)) : uint(32 + findLSB(u_mask_high));
}

uint bits_of(KeyRange range)
{
    return range.end_bit - lowest_bit();
}

Ordinal distance_of(KeyRange range, int k)
{
#if k_key_words == 1
    return ordinal_of(keys[k]) - range.least;
#else
    uint borrow;
    Ordinal ordinal = ordinal_of(keys[k]);
    uint low = usubBorrow(ordinal.x, range.least.x, borrow);
    return uvec2(low, ordinal.y - range.least.y - borrow);
#endif
}

uint top_bits(KeyRange range, int k)
{
    return bits_from(distance_of(range, k), range.shift);
}

// Returns the least of the top bits, and how far the greatest is above it. Each entry gets its own distance from it.
uvec2 span_of_top_bits(KeyRange range)
{
    uvec2 bounds = uvec2(~0u, 0u);
    FOR_ITEMS(k)
    {
        entries[k] = top_bits(range, k);
        uint dropped = -(dropped_items >> k & 1u);
        bounds = uvec2(min(bounds.x, entries[k] | dropped), max(bounds.y, entries[k] & ~dropped));
    }
    bounds = workgroup_bounds(bounds);
    for (int k = 0; k < k_items; ++k)
        entries[k] -= bounds.x;
    return uvec2(bounds.x, max(bounds.y, bounds.x) - bounds.x);
}

// Leaves each item's top bits in its entry.
KeyRange measure_keys()
{
    KeyRange range = KeyRange(Ordinal(0u), 32u * (k_key_words - 1u), 0u, 0u, 0u, false);
    uvec2 span = span_of_top_bits(range);
#if k_key_words == 1
    range.least = span.x;
#else
    range.least.y = span.x;
    range.shift = uint(findMSB(span.y) + 1);
    span = span_of_top_bits(range);
    uvec2 shifted = uvec2(span.x << range.shift % 32u, span.x >> 1 >> 31u - range.shift % 32u);
    range.least += range.shift == 32u ? shifted.yx : shifted;
#endif
    range.width = span.y;
    range.headroom = uint(31 - findMSB(span.y));
    range.end_bit = max(range.shift + 32u - range.headroom, lowest_bit());
    return range;
}
