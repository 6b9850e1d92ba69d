// A stable sort of a tile by one digit, in two steps: count_digits() and order_by_digit().
//
// Each warp counts its digits with shared atomics, row by row, and what an atomic returns is the item's rank among its
// equals. That is several times cheaper than matching digits by ballot, but stable only if the hardware serves a warp's
// lanes in order, which nothing promises. So every result is checked, and repaired if it is wrong.
//
// Counters have 16 bits. They are ordered by digit and then by warp, so one scan turns them all into positions. Where
// there is no room for a counter for each warp, neighbouring warps share a counter in turns.

#pragma constant k_atomic_rank  // Whether lanes tend to be served in order. If not, every result is repaired.
#pragma constant k_counter_rows // Words of counters for each thread.

#include "sort/tile/tile.glsl"

#define COUNTER_WORDS (k_threads * k_counter_rows)
#define DIGIT_SORT_WORDS max(PADDED(COUNTER_WORDS), TILE + 2)
#define own_counters(j) s_overlay[padded(thread * k_counter_rows) + (j)]

struct Counters
{
    uint digits;
    uint words_log2; // log2 of the words of counters for each digit.
    uint turns_log2; // log2 of the number of warps that share a counter.
    uint total;
};

// Which of each digit's counters the thread's warp uses.
uint own_column(Counters counters) { return (thread / WARP) >> counters.turns_log2; }
uint own_shift(Counters counters) { return own_column(counters) % 2u * 16u; }

bool owns_counters(Counters counters)
{
    uint words = counters.digits << counters.words_log2;
    return words >= COUNTER_WORDS || thread * k_counter_rows < words;
}

// Counts an item in the counter at `word`, and returns halves(word, the item's rank in that counter).
uint count_item(uint word, Counters counters)
{
    return bitfieldInsert(atomicAdd(s_overlay[word], 1u << own_shift(counters)) >> own_shift(counters), word, 16, 16);
}

void count_in_turns(inout ItemWords entries, uint size, Counters counters)
{
    for (uint turn = 0u; turn < (1u << counters.turns_log2); ++turn)
    {
        bool is_own_turn = thread / WARP == (own_column(counters) << counters.turns_log2) + turn;
#if k_atomic_rank
        if (is_own_turn)
            FOR_ITEMS(k, size)
                entries[k] = count_item(entries[k], counters);
        sync();
#else
        // A row at a time, so that only items of one row can change places.
        for (int k = 0; k < k_items; ++k)
        {
            if (both(is_own_turn, warp_begin < size))
                entries[k] = count_item(entries[k], counters);
            sync();
        }
#endif
    }
}

// Replaces each counter by the sum of those before it, and returns the sum of all.
uint scan_counters(Counters counters)
{
    uint both_halves = 0u;
    if (owns_counters(counters))
        for (int j = 0; j < k_counter_rows; ++j)
            both_halves += own_counters(j);
    uint total;
    uint start = workgroup_scan(high_half(both_halves) + low_half(both_halves), total);
    if (owns_counters(counters))
        for (int j = 0; j < k_counter_rows; ++j)
        {
            uint word = own_counters(j);
            own_counters(j) = halves(start + low_half(word), start);
            start += high_half(word) + low_half(word);
        }
    sync();
    return total;
}

shared bool s_misordered;

// On entry, `entries` holds each item's digit, which is below `digits`. On return it holds halves(the word of the
// item's counter, the item's rank in that counter). Leaves the counters in s_overlay.
Counters count_digits(inout ItemWords entries, uint digits, Extent extent)
{
    uint words_log2 = min(log2_of(COUNTER_WORDS) - bit_width(digits - 1u), log2_of(WARPS / 2u));
    Counters counters = Counters(digits, words_log2, log2_of(WARPS / 2u) - words_log2, 0u);
    if (owns_counters(counters))
        for (int j = 0; j < k_counter_rows; ++j)
            own_counters(j) = 0u;
    // The spare counters start so high that absent items get places past the end of any tile.
    if (thread < WARP)
        s_overlay[spare_word] = halves(0x4000u, 0x4000u);
    for (int k = 0; k < k_items; ++k)
        entries[k] = padded((entries[k] << words_log2) + own_column(counters) / 2u);
    divert_absent(entries, extent);
    sync();

    count_in_turns(entries, extent.size, counters);
    if (thread == 0u)
        s_misordered = false;
    counters.total = scan_counters(counters);
    return counters;
}

// Between the two steps: how many items have a lower digit.
uint digit_start(Counters counters, uint digit)
{
    uint word = s_overlay[padded(min(digit, counters.digits - 1u) << counters.words_log2)];
    return either(digit < counters.digits, low_half(word), counters.total);
}

// The sorted entries are halves(the counter's word, the item's old position), so they ascend if and only if the sort is
// stable. A 0 comes first, so that every entry has a predecessor.
#define sorted_entry(position) s_overlay[(position) + 1u]

// Only items of one counter, whose atomics had no barrier between them, can be in the wrong order.
bool may_be_swapped(uint a, uint b)
{
    const uint REACH = k_atomic_rank != 0 ? STRETCH : WARP;
    return both(high_half(a) == high_half(b), low_half(a) / REACH == low_half(b) / REACH);
}

// Items that may be swapped are adjacent. The thread at the start of each run of them sorts the run by insertion. That
// does not move the runs' boundaries, which other threads are reading.
void mend_order(uint size)
{
    for (uint begin = thread; begin < size; begin += k_threads)
    {
        uint first = sorted_entry(begin);
        bool is_head = !both(begin != 0u, may_be_swapped(sorted_entry(begin - 1u), first));
        uint end = either(is_head, size, 0u);
        for (uint next = begin + 1u; both(next < end, may_be_swapped(first, sorted_entry(next))); ++next)
        {
            uint entry = sorted_entry(next);
            uint place = next;
            for (; sorted_entry(place - 1u) > entry; --place)
                sorted_entry(place) = sorted_entry(place - 1u);
            sorted_entry(place) = entry;
        }
    }
    sync();
}

Permutation order_by_digit(ItemWords entries, Counters counters, uint size)
{
    FOR_ITEMS(k, size)
        entries[k] += high_half(s_overlay[high_half(entries[k])] << (16u - own_shift(counters)));
    sync();
    FOR_ITEMS(k, size)
        sorted_entry(min(low_half(entries[k]), spare_word - 1u)) = bitfieldInsert(entries[k], position_of(k), 0, 16);
    if (thread == 0u)
        s_overlay[0] = 0u;
    sync();

    Permutation order = Permutation(entries, false, counters.total);
    uint differences = 0u; // Gets its sign bit if any entry is below its predecessor.
    FOR_ITEMS(k, order.size)
    {
        uint entry = sorted_entry(clamped_position(k, order.size));
        differences |= entry - sorted_entry(clamped_position(k, order.size) - 1u);
        order.positions[k] = low_half(entry);
    }
    if (int(differences) < 0)
        s_misordered = true;
    sync();
    if (k_atomic_rank == 0 || s_misordered)
    {
        mend_order(order.size);
        FOR_ITEMS(k, order.size)
            order.positions[k] = low_half(sorted_entry(clamped_position(k, order.size)));
        sync();
    }
    return order;
}
