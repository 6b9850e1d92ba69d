// Where a tile's digits go in a onesweep pass (Adinets and Merrill, 2022). This waits for lower workgroups, so it needs
// forward progress.
//
// `status` has rows of a word per digit, which is zero until its count is known. Passes alternate between its two
// halves, and each clears the other's. The first tile's counts include where each digit starts.

#include "onesweep_state.glsl"

const uint COUNTED = 1u << 30;
const uint SUMMED = 1u << 31;

#define status_of(pass, row) status_at(((pass) % 2u * u_status_rows + (row)) * DIGITS + thread)

// Returns whether this pass would change nothing, and if so clears its histogram as it would have.
bool skip_pass()
{
    uvec2 epochs = uvec2(state_at(UNSORTED_WORD), state_at(varies_word(u_pass)));
    bool skip = u_may_skip != 0u && epochs != uvec2(u_epoch);
    if (skip && u_group == 0u && thread < DIGITS)
        state_at(histogram_word(u_pass, thread)) = 0u;
    return skip;
}

// How many keys have a lower digit than this thread's.
uint lower_digits()
{
    uint count = 0u;
    if (thread < DIGITS)
        count = atomicExchange(state_at(histogram_word(u_pass, thread)), 0u);
    uint total;
    return workgroup_scan(count, total);
}

#if BLOCKED

// For few tiles. They all start at once, so none would find a finished one to stop at. Instead each block of tiles adds
// up its counts in a row before their own, and a tile reads the earlier blocks and the earlier tiles of its block.
uint block_row = u_group / STATUS_BLOCK * (STATUS_BLOCK + 1u);
uint own_row = block_row + 1u + u_group % STATUS_BLOCK;

void publish_count(uint count)
{
    status_of(u_pass, own_row) = COUNTED | count;
    atomicAdd(status_of(u_pass, block_row), COUNTED / STATUS_BLOCK + count);
}

uint look_back(uint own_count)
{
    uint blocks = u_group / STATUS_BLOCK;
    uint rows = blocks + u_group % STATUS_BLOCK;
    uint sum = 0u;
    for (uint first = 0u; first < rows;)
    {
        uint words[LOOK_BACK];
        for (int j = 0; j < LOOK_BACK; ++j)
        {
            uint n = min(first + j, rows - 1u);
            words[j] = status_of(u_pass, n < blocks ? n * (STATUS_BLOCK + 1u) : block_row + 1u + n - blocks);
        }
        uint counted = COUNTED;
        uint batch = 0u;
        for (int j = 0; j < LOOK_BACK; ++j)
        {
            counted &= words[j];
            batch += first + j < rows ? words[j] - COUNTED : 0u;
        }
        if (counted != 0u)
        {
            sum += batch;
            first += LOOK_BACK;
        }
    }
    status_of(u_pass + 1u, own_row) = 0u;
    if (own_row == block_row + 1u)
        status_of(u_pass + 1u, block_row) = 0u;
    return sum;
}

#else

// Decoupled look-back: a tile's row holds its own counts, and later those up to and including it.
void publish_count(uint count)
{
    status_of(u_pass, u_group) = COUNTED | count;
}

// Dozens of tiles are unfinished at any time, so reading them one per round trip would be much of a tile's life.
uint look_back(uint own_count)
{
    uint sum = 0u;
    for (uint unread = u_group; unread > 0u;)
    {
        uint words[LOOK_BACK];
        for (int j = 0; j < LOOK_BACK; ++j)
            words[j] = status_of(u_pass, max(unread, j + 1u) - (j + 1u));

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
    status_of(u_pass, u_group) = SUMMED | (sum + own_count);
    status_of(u_pass + 1u, u_group) = 0u;
    return sum;
}

#endif
