// A stable sort of the tile by one 8-bit digit.
//
// Each team counts its digits with shared atomics, row by row, and what an atomic returns is the item's rank among its
// equals. That is several times cheaper than matching digits by ballot, but stable only if the hardware serves a team's
// lanes in order, which nothing promises. So every result is checked, and redone the careful way if it is wrong.

#pragma constant k_atomic_rank // Whether to try the quick way first.

#include "sort/tile/items.glsl"

// Called by each of the first DIGITS threads, as soon as its digit's count is known.
void on_digit_counted(uint count);

shared bool s_misordered;

uint counter_of(uint entry)
{
    return thread / TEAM * DIGITS + tag_of(entry);
}

void clear_counters()
{
    for (uint i = 0u; i < TEAMS * DIGITS; i += k_threads)
        s_tile[i + thread] = 0u;
    sync();
}

// Half a team at a time marks its lanes in the counters' upper halves, and counts the marks below its own.
void rank_carefully()
{
    uint mark = 0x10000u << thread % 16u;
    bool busy = k_short_tiles == 0 || team_begin < tile_size;
    // The rows rotate, so that the current one is always the first and `entries` stays in registers.
    for (uint turns = 0u; turns < rolled(2u * k_items); ++turns)
    {
        uint counter = busy ? counter_of(entries[0]) : 0u;
        bool my_turn = busy && thread % TEAM / 16u == turns % 2u;
        if (my_turn)
            atomicAdd(s_tile[counter], mark);
        sync();
        uint marks = s_tile[counter];
        sync();
        if (my_turn)
        {
            atomicAdd(s_tile[counter], 1u - mark);
            entries[0] += (marks & 0xffffu) + uint(bitCount((marks & (mark - 1u)) >> 16));
        }
        if (turns % 2u == 1u)
        {
            uint ranked = entries[0];
            for (int k = 0; k < k_items - 1; ++k)
                entries[k] = entries[k + 1];
            entries[k_items - 1] = ranked;
        }
    }
}

uint count_of_digit()
{
    uint count = 0u;
    if (thread < DIGITS)
        for (uint team = 0u; team < TEAMS; ++team)
            count += s_tile[team * DIGITS + thread];
    return count;
}

// From ranks within teams to the sorted entries, in s_tile and in `entries`.
void place_entries(uint digit_start)
{
    if (thread < DIGITS)
        for (uint team = 0u; team < TEAMS; ++team)
        {
            uint count = s_tile[team * DIGITS + thread];
            s_tile[team * DIGITS + thread] = digit_start;
            digit_start += count;
        }
    sync();
    FOR_ITEMS(k)
        entries[k] += s_tile[counter_of(entries[k])];
    sync();
    FOR_ITEMS(k)
        s_tile[place_of(entries[k])] = with_place(entries[k], position_of(k));
    sync();
    FOR_ITEMS(k)
        entries[k] = s_tile[position_of(k)];
}

// Takes entries with each item's digit as the tag and a place of 0, and leaves them sorted. Padding needs the highest
// digit. Returns to each of the first DIGITS threads the position where its digit starts.
uint sort_by_digit()
{
    clear_counters();
    if (thread == 0u)
        s_misordered = k_atomic_rank == 0;
    FOR_ITEMS(k)
        entries[k] += atomicAdd(s_tile[counter_of(entries[k])], 1u);
    sync();
    uint count = count_of_digit();
    if (thread < DIGITS)
        on_digit_counted(count);
    uint total;
    uint digit_start = workgroup_scan(count, total);
    place_entries(digit_start);

    // The sort is stable exactly if the entries rise.
    uint falls = 0u;
    FOR_ITEMS(k)
        falls |= entries[k] - s_tile[k == 0 ? max(position_of(k), 1u) - 1u : position_of(k) - 1u];
    if (falls >= SIGN)
        s_misordered = true;
    sync();
    if (s_misordered)
    {
        // Each digit goes back to the position that it came from.
        FOR_ITEMS(k)
            s_tile[place_of(entries[k])] = with_place(entries[k], 0u);
        sync();
        FOR_ITEMS(k)
            entries[k] = s_tile[position_of(k)];
        sync();
        clear_counters();
        rank_carefully();
        sync();
        place_entries(digit_start);
        sync();
    }
    return digit_start;
}
