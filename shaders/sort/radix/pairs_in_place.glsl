// Between the two middle passes, the caller's own buffers hold interleaved (key, value) pairs, as scratch does. The
// first `half_pairs` pairs fill the keys' memory, and the next `half_pairs` fill the values' memory. The few items that
// remain are stored separately as usual. Nothing is interleaved if either pair of passes is skipped.

#pragma view low high // Optional: the keys' and the values' memory, as pairs. One pass writes them, and the next reads.

#include "sort/radix/onesweep_state.glsl"
#include "sort/tile/load_store.glsl"

#if low_GIVEN
#pragma argument u_is_middle_pass
STATIC_ASSERT(k_short_tiles == 0);

bool all_passes_run = uvec2(state_at(varies_flag(1u)), state_at(varies_flag(2u))) == uvec2(u_epoch);

// Whole tiles, so that a tile's loads need no conditions.
uint half_pairs = both(all_passes_run, u_is_middle_pass != 0u) ? in_count / (2u * TILE) * TILE : 0u;
#endif

// These two return false if the keys and values are not interleaved.
bool store_in_place(Tile tile, ItemWords indices)
{
#if low_GIVEN && low_WRITTEN
    if (half_pairs != 0u)
        for (int k = 0; k < k_items; ++k)
        {
            if (indices[k] < half_pairs)
                low_store(indices[k], uvec2(tile.keys[k], tile.payloads[k]));
            else if (indices[k] < 2u * half_pairs)
                high_store(indices[k] - half_pairs, uvec2(tile.keys[k], tile.payloads[k]));
            else
            {
                out_store(indices[k], tile.keys[k]);
                out_values_store(indices[k], tile.payloads[k]);
            }
        }
    return half_pairs != 0u;
#else
    return false;
#endif
}

bool load_in_place(uint begin, inout Tile tile)
{
#if low_GIVEN && !low_WRITTEN
    if (begin >= 2u * half_pairs)
        return false;
    uvec2 pairs[k_items];
    if (begin < half_pairs)
        for (int k = 0; k < k_items; ++k)
            pairs[k] = low_read(begin + position_of(k));
    else
        for (int k = 0; k < k_items; ++k)
            pairs[k] = high_read(begin - half_pairs + position_of(k));
    for (int k = 0; k < k_items; ++k)
    {
        tile.keys[k] = pairs[k].x;
        tile.payloads[k] = pairs[k].y;
    }
    return true;
#else
    return false;
#endif
}
