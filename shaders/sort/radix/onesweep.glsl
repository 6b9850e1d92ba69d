// Where a tile's digits go in a onesweep pass (Adinets and Merrill, 2022). This waits for lower workgroups, so it needs
// forward progress.
//
// `status` has a row for each tile, with a word for each digit. A word is zero until its count is known. Passes
// alternate between the two halves of `status`, and each pass clears the half that the next will use. The first tile's
// counts include where each digit starts in the output.

#pragma view status
#pragma constant k_look_back     // Earlier tiles read per round trip.
#pragma argument u_pass
#pragma argument u_may_skip

#include "sort/radix/onesweep_state.glsl"

const uint COUNTED = 1u << 30;
const uint SUMMED = 1u << 31;

#define status_of(pass, row) status_at(((pass) % 2u * u_groups + (row)) * DIGITS + thread)

bool changes_nothing()
{
    return u_may_skip != 0u && uvec2(state_at(UNSORTED_FLAG), state_at(varies_flag(u_pass))) != uvec2(u_epoch);
}

// How many keys have a lower digit than this thread's.
uint lower_digits()
{
    uint total;
    return workgroup_scan(thread < DIGITS ? digit_count(current_bank(), u_pass, thread) : 0u, total);
}

// Decoupled look-back: a tile's row first holds its own counts (COUNTED), and later the inclusive prefixes (SUMMED).
void publish_count(uint count)
{
    status_of(u_pass, workgroup) = COUNTED | count;
}

// Returns how many keys of earlier tiles have this thread's digit. Dozens of tiles are unfinished at any time, so
// reading one per memory round trip would take much of the workgroup's time.
uint look_back(uint own_count)
{
    uint sum = 0u;
    for (uint unread = workgroup; unread > 0u;)
    {
        uint words[k_look_back];
        for (int j = 0; j < k_look_back; ++j)
            words[j] = status_of(u_pass, max(unread, j + 1u) - (j + 1u));

        bool usable = true;
        for (int j = 0; j < k_look_back; ++j)
        {
            usable = usable && unread > 0u && words[j] != 0u;
            if (usable)
            {
                sum += words[j] & (COUNTED - 1u);
                unread = words[j] >= SUMMED ? 0u : unread - 1u;
            }
        }
    }
    status_of(u_pass, workgroup) = SUMMED | (sum + own_count);
    status_of(u_pass + 1u, workgroup) = 0u;
    return sum;
}
