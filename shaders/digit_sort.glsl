// A stable sort of the tile by one 8-bit digit.
//
// Each team counts its digits with shared atomics, row by row, and what an atomic returns is the item's rank among its
// equals. That is several times cheaper than matching digits by ballot, but stable only if the hardware serves a team's
// lanes in order, which nothing promises. So every result is checked, and redone the careful way if it is wrong.

#include "sort_items.glsl"

// Called by thread `digit` as soon as the count is known, perhaps twice.
void on_digit_counted(uint digit, uint count);

shared bool s_misordered;

uint counter_of(uint entry)
{
    return thread / TEAM * DIGITS + (entry >> 16);
}

// Half a team at a time marks its lanes in the counters' upper halves, and counts the marks below its own.
void rank_carefully()
{
    uint mark = 0x10000u << thread % 16u;
    for (uint turn = 0u; turn < 2u * tile_rows; ++turn)
    {
        // Picking the row by comparison keeps this loop rolled and `sources` in registers.
        uint entry = 0u;
        for (int k = 0; k < ITEMS; ++k)
            entry = k == turn / 2u ? sources[k] : entry;

        bool my_turn = thread % TEAM / 16u == turn % 2u;
        if (my_turn)
            atomicAdd(s_tile[counter_of(entry)], mark);
        sync();
        uint counter = s_tile[counter_of(entry)];
        sync();
        if (my_turn)
        {
            atomicAdd(s_tile[counter_of(entry)], 1u - mark);
            entry += (counter & 0xffffu) + uint(bitCount((counter & (mark - 1u)) >> 16));
        }
        for (int k = 0; k < ITEMS; ++k)
            sources[k] = k == turn / 2u ? entry : sources[k];
    }
}

// Takes each item's digit << 16 in `sources`, and leaves the sorted (digit << 16 | position). Padding needs the highest
// digit. Returns to each of the first DIGITS threads the position where its digit starts.
uint sort_by_digit()
{
    uint digit_start;
    for (bool careful = ATOMIC_RANK == 0;; careful = true)
    {
        for (uint i = 0u; i < TEAMS * DIGITS; i += THREADS)
            s_tile[i + thread] = 0u;
        sync();
        if (thread == 0u)
            s_misordered = false;
        if (careful)
            rank_carefully();
        else
            FOR_ITEMS(k)
                sources[k] += atomicAdd(s_tile[counter_of(sources[k])], 1u);
        sync();

        uint count = 0u;
        if (thread < DIGITS)
        {
            for (uint team = 0u; team < TEAMS; ++team)
                count += s_tile[team * DIGITS + thread];
            on_digit_counted(thread, count);
        }
        uint total;
        digit_start = workgroup_tally(count, total);
        if (thread < DIGITS)
        {
            uint start = digit_start;
            for (uint team = 0u; team < TEAMS; ++team)
            {
                uint team_count = s_tile[team * DIGITS + thread];
                s_tile[team * DIGITS + thread] = start;
                start += team_count;
            }
        }
        sync();
        FOR_ITEMS(k)
            sources[k] += s_tile[counter_of(sources[k])];
        sync();
        FOR_ITEMS(k)
            s_tile[source_of(k)] = (sources[k] & 0xffff0000u) | position_of(k);
        sync();

        // The sort is stable exactly if the entries rise.
        bool misordered = false;
        FOR_ITEMS(k)
        {
            sources[k] = s_tile[position_of(k)];
            misordered = s_tile[max(position_of(k), 1u) - 1u] > sources[k] || misordered;
        }
        if (misordered)
            s_misordered = true;
        sync();
        if (careful || !s_misordered)
            break;

        // Each digit goes back to the position that it came from.
        FOR_ITEMS(k)
            s_tile[source_of(k)] = sources[k] & 0xffff0000u;
        sync();
        FOR_ITEMS(k)
            sources[k] = s_tile[position_of(k)];
        sync();
    }
    return digit_start;
}
