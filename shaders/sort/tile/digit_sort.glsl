// A stable sort of the tile by one digit, which also closes the gaps that a filter has left.
//
// Each team counts its digits with shared atomics, row by row, and what an atomic returns is the item's rank among its
// equals. That is several times cheaper than matching digits by ballot, but stable only if the hardware serves a team's
// lanes in order, which nothing promises. So every result is checked, and mended if it is wrong.
//
// Counters have 16 bits, and each digit has a row of them. Where a row is too short to give each team its own, teams
// take turns. So a wide digit needs no more counters than a narrow one.

#pragma constant k_atomic_rank  // Whether lanes tend to be served in order. If not, every result is mended.
#pragma constant k_counter_rows // Words of counters for each thread.

#include "sort/tile/items.glsl"

const uint COUNTER_WORDS = k_threads * k_counter_rows;

shared bool s_misordered;

uint row_words_log2 = 0u;
uint column = 0u;
uint counted_items = 0u;

// An absent item counts in a spare word, from so high that its place is past every tile.
const uint SPARE_COUNTERS = 0x40004000u;

// A row's place in the stage is also the tag of its items, and so rises with their digit.
uint counter_of(uint digit)
{
    return padded((digit << row_words_log2) + column / 2u);
}

uint half_shift()
{
    return column % 2u * 16u;
}

// First half: takes each item's digit as its entry. The stage must be free.
void count_digits(uint digit_bits)
{
    row_words_log2 = uint(min(findMSB(COUNTER_WORDS) - int(digit_bits), findMSB(TEAMS / 2u)));
    uint turns_log2 = uint(findMSB(TEAMS / 2u)) - row_words_log2;
    uint own_turn = thread / TEAM & (1u << turns_log2) - 1u;
    column = thread / TEAM >> turns_log2;
    for (int j = 0; j < k_counter_rows; ++j)
        s_tile[padded(thread) + padded(j * k_threads)] = 0u;
    if (thread < TEAM)
        s_tile[spare_word] = SPARE_COUNTERS;
    FOR_ITEMS(k)
        entries[k] = either(is_present(k), counter_of(entries[k]), spare_word);
    sync();

    // All other teams wait through a turn, so it holds nothing but the atomics.
    uint counts[k_items];
    for (int k = 0; k < k_items; ++k)
        counts[k] = 0u;
    for (uint turn = 0u; turn < 1u << turns_log2; ++turn)
    {
#if k_atomic_rank
        if (turn == own_turn)
            FOR_ITEMS(k)
                counts[k] = atomicAdd(s_tile[entries[k]], 1u << half_shift());
        sync();
#else
        // A row at a time, so that only items of one row can change places.
        for (int k = 0; k < k_items; ++k)
        {
            if (turn == own_turn && (team_works || k_short_tiles == 0))
                counts[k] = atomicAdd(s_tile[entries[k]], 1u << half_shift());
            sync();
        }
#endif
    }
    FOR_ITEMS(k)
        entries[k] = bitfieldInsert(counts[k] >> half_shift(), entries[k], 16, 16);

    uint counters[k_counter_rows];
    uint sum = 0u;
    for (int j = 0; j < k_counter_rows; ++j)
    {
        counters[j] = s_tile[padded(thread * k_counter_rows) + j];
        sum += counters[j];
    }
    if (thread == 0u)
        s_misordered = false;
    uint start = workgroup_scan(tag_of(sum) + place_of(sum), counted_items);
    for (int j = 0; j < k_counter_rows; ++j)
    {
        s_tile[padded(thread * k_counter_rows) + j] = start * 0x10001u + (counters[j] << 16);
        start += tag_of(counters[j]) + place_of(counters[j]);
    }
    sync();
}

// Between the halves: how many items have a lower digit.
uint digit_start(uint digit)
{
    uint word = digit << row_words_log2;
    return either(word < COUNTER_WORDS, place_of(s_tile[padded(min(word, COUNTER_WORDS - 1u))]), counted_items);
}

bool may_swap(uint a, uint b, uint reach)
{
    return uvec2(tag_of(a), place_of(a) / reach) == uvec2(tag_of(b), place_of(b) / reach);
}

// Sorted entries lie one word up the stage, after a 0. So each has a predecessor.
#define sorted_entry(position) s_tile[(position) + 1u]

// Only items of one digit, and from the same `reach` positions, can be in the wrong order. They lie together. The
// thread at the start of each such run sorts it by insertion, which changes nothing that other threads look for.
void mend_order(uint reach)
{
    for (uint begin = thread; begin < tile_size; begin += k_threads)
    {
        uint first = sorted_entry(begin);
        bool is_head = any(bvec2(begin == 0u, !may_swap(sorted_entry(begin - 1u), first, reach)));
        for (uint p = begin + 1u; all(bvec3(is_head, p < tile_size, may_swap(first, sorted_entry(p), reach))); ++p)
        {
            uint entry = sorted_entry(p);
            uint place = p;
            for (; sorted_entry(place - 1u) > entry; --place)
                sorted_entry(place) = sorted_entry(place - 1u);
            sorted_entry(place) = entry;
        }
    }
    sync();
    FOR_ITEMS(k)
        entries[k] = sorted_entry(clamped_position(k));
    sync();
}

// Second half: leaves the entries sorted, each with the position that its item is to be taken from.
void place_by_digit()
{
    FOR_ITEMS(k)
        entries[k] += s_tile[tag_of(entries[k])] >> half_shift() & 0xffffu;
    sync();
    FOR_ITEMS(k)
        sorted_entry(min(place_of(entries[k]), spare_word - 1u)) = bitfieldInsert(entries[k], position_of(k), 0, 16);
    // If the filter has dropped all, padding still needs an entry to copy.
    if (thread <= uint(in_FILTERED != 0 && counted_items == 0u))
        s_tile[thread] = 0u;
    sync();
    resize_tile(counted_items);

    // The sort is stable exactly if the entries rise.
    uint falls = 0u;
    FOR_ITEMS(k)
    {
        entries[k] = sorted_entry(clamped_position(k));
        falls |= entries[k] - sorted_entry(clamped_position(k) - 1u);
    }
    if (falls >= SIGN)
        s_misordered = true;
    sync();
    if (k_atomic_rank == 0 || s_misordered)
        mend_order(k_atomic_rank != 0 ? TEAM * k_items : TEAM);
}
