// The range that a tile's keys span. A tile's sort looks only at each key's distance from the least key.

#include "sort/tile/tile.glsl"

struct KeyRange
{
    Ordinal least;
    uint shift; // Distances have this many bits below their top 32.
    uint width; // The greatest distance, in those top bits.
};

// How many bits it takes to order the keys.
uint bits_of(KeyRange range)
{
    return max(range.shift + bit_width(range.width), lowest_bit()) - lowest_bit();
}

Ordinal distance_of(Key key, KeyRange range)
{
    Ordinal ordinal = ordinal_of(key);
#if k_key_words == 1
    return ordinal - range.least;
#else
    return ordinal - range.least - uvec2(0u, ordinal.x < range.least.x);
#endif
}

// Narrows the range to the keys, by their 32 bits from its shift up.
void narrow_range(Tile tile, inout KeyRange range)
{
    uvec2 bounds = uvec2(~0u, 0u);
    FOR_ITEMS(k, tile.extent.size)
    {
        uint top = bits_from(distance_of(tile.keys[k], range), range.shift);
        uint ignored = either(is_dropped(tile.extent, k), ~0u, 0u);
        bounds = uvec2(min(bounds.x, top | ignored), max(bounds.y, top & ~ignored));
    }
    bounds = workgroup_bounds(bounds);
    range.least += shifted_up(bounds.x, range.shift);
    range.width = max(bounds.y, bounds.x) - bounds.x;
}

// Does not touch s_overlay, and acts as a sync().
KeyRange measure_keys(Tile tile)
{
    KeyRange range = KeyRange(Ordinal(0u), 32u * (k_key_words - 1u), 0u);
    narrow_range(tile, range);
#if k_key_words > 1
    range.shift = bit_width(range.width);
    narrow_range(tile, range);
#endif
    return range;
}
