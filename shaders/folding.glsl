// Between the two middle passes, pairs lie interleaved in the caller's own buffers, as they do in scratch. The first
// `fold` of them fill the keys' memory, seen as `low`, and the next `fold` the values', seen as `high`. The few that
// remain lie apart as usual. So do all of them, if either pair of passes is skipped.

#include "onesweep_state.glsl"
#include "sort_items.glsl"

bool all_passes_run = uvec2(state_at(varies_word(1u)), state_at(varies_word(2u))) == uvec2(u_epoch);

// Whole tiles, so that a tile's loads need no conditions.
uint fold = all_passes_run ? in_count / (2u * TILE) * TILE : 0u;

// Both return false for a place that is not folded.
#ifdef OUT_FOLDED

bool store_folded(int k, uint i)
{
    if (i < fold)
        low_store(i, uvec2(keys[k], values[k]));
    else if (i < 2u * fold)
        high_store(i - fold, uvec2(keys[k], values[k]));
    return i < 2u * fold;
}

#else

bool load_folded(uint begin)
{
    if (begin >= 2u * fold)
        return false;
    uvec2 pairs[ITEMS];
    if (begin < fold)
        for (int k = 0; k < ITEMS; ++k)
            pairs[k] = low_load(begin + position_of(k));
    else
        for (int k = 0; k < ITEMS; ++k)
            pairs[k] = high_load(begin - fold + position_of(k));
    for (int k = 0; k < ITEMS; ++k)
    {
        keys[k] = pairs[k].x;
        values[k] = pairs[k].y;
    }
    tile_size = TILE;
    return true;
}

#endif
