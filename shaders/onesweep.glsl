// Where a tile's digits go in a onesweep pass (Adinets and Merrill, 2022). This waits for lower workgroups, so it needs
// forward progress.
//
// `status` has a word for each tile and digit: zero, then the tile's own count, then the count up to and including the
// tile. Passes alternate between its two halves, and each clears the other's.

#include "onesweep_state.glsl"

const uint COUNTED = 1u << 30;
const uint SUMMED = 1u << 31;

uint status_word(uint pass, uint tile, uint digit)
{
    return (pass % 2u * u_tiles + tile) * DIGITS + digit;
}

// Returns whether this pass would change nothing, and if so clears its histogram as it would have.
bool skip_pass()
{
    uvec2 epochs = uvec2(state_at(UNSORTED_WORD), state_at(varies_word(u_pass)));
    bool skip = u_may_skip != 0u && epochs != uvec2(u_epoch);
    if (skip && u_group == 0u && thread < DIGITS)
        state_at(histogram_word(u_pass, thread)) = 0u;
    return skip;
}

// The first tile starts each digit after all lower digits, and the others inherit that by looking back.
uint first_tile_start()
{
    uint count = 0u;
    if (thread < DIGITS)
        count = atomicExchange(state_at(histogram_word(u_pass, thread)), 0u);
    uint total;
    return workgroup_scan(count, total);
}

// Dozens of tiles are unfinished at any time, so reading them one per round trip would be most of a tile's life.
uint look_back(uint tile, uint digit)
{
    uint sum = 0u;
    for (uint unread = tile; unread > 0u;)
    {
        uint words[LOOK_BACK];
        for (int j = 0; j < LOOK_BACK; ++j)
            words[j] = status_at(status_word(u_pass, max(unread, j + 1u) - (j + 1u), digit));

        bool usable = true;
        for (int j = 0; j < LOOK_BACK; ++j)
        {
            usable = usable && unread > 0u && words[j] != 0u;
            if (usable)
            {
                sum += words[j] & (COUNTED - 1u);
                unread = words[j] >= SUMMED ? 0u : unread - 1u;
            }
        }
    }
    return sum;
}
