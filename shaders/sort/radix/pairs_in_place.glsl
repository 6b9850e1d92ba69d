// Between the two middle passes, pairs lie interleaved in the caller's own buffers, as they do in scratch. The first
// `half_pairs` of them fill the keys' memory, and as many more the values'. The few that remain lie apart as usual. So
// do all of them, if either pair of passes is skipped.

#pragma view low high // Optional: the keys' and the values' memory, as pairs. One pass writes them, and the next reads.

#include "sort/state.glsl"
#include "sort/tile/items.glsl"

#if low_GIVEN
bool all_passes_run = uvec2(state_at(varies_flag(1u)), state_at(varies_flag(2u))) == uvec2(u_epoch);

// Whole tiles, so that a tile's loads need no conditions.
uint half_pairs = all_passes_run ? in_count / (2u * TILE) * TILE : 0u;
#endif

// Returns false if the key and the value at place i lie apart.
bool store_pair_in_place(int k, uint i)
{
#if low_GIVEN && low_WRITTEN
    if (i < half_pairs)
        low_store(i, uvec2(keys[k], payloads[k]));
    else if (i < 2u * half_pairs)
        high_store(i - half_pairs, uvec2(keys[k], payloads[k]));
    return i < 2u * half_pairs;
#else
    return false;
#endif
}

// The same for the tile at `begin`.
bool load_pairs_in_place(uint begin)
{
#if low_GIVEN && !low_WRITTEN
    if (begin >= 2u * half_pairs)
        return false;
    begin_tile(TILE);
    uvec2 pairs[k_items];
    if (begin < half_pairs)
        for (int k = 0; k < k_items; ++k)
            pairs[k] = low_read(begin + position_of(k));
    else
        for (int k = 0; k < k_items; ++k)
            pairs[k] = high_read(begin - half_pairs + position_of(k));
    for (int k = 0; k < k_items; ++k)
    {
        keys[k] = pairs[k].x;
        payloads[k] = pairs[k].y;
    }
    return true;
#else
    return false;
#endif
}
