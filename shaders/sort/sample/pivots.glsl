// The pivots are a small sample, which every workgroup draws and sorts for itself. One seed makes them agree.

#pragma constant k_pivots // At most: a power of two up to k_threads.

#include "sort/sample/sample.glsl"

#define pivot(rank) load_sample(rank)

// A key that the filter drops divides the others as well as any.
Sample draw_pivot(uint pivots)
{
    bool kept;
    return thread < pivots ? draw(thread, pivots, kept) : Sample(0u);
}

// A pivot's place once its sorted run is merged with the neighbouring run, which lies in the overlay from `first` on.
// The search takes steps of powers of two, so without the padding a warp's loads would all meet in one bank.
uint merged_place(Ordinal own, uint place, int level, uint first)
{
    uint run = 1u << level;
    bool follows_equals = (place & run) != 0u;
    uint other = (place ^ run) & -run;
    uint next = other;
    for (int halving = 1; halving <= findMSB(k_pivots); ++halving)
        if (halving <= level + 1)
        {
            uint step = max(run >> halving, 1u);
            next += either(precedes(load_ordinal(first + padded(next + step - 1u)), own, follows_equals), step, 0u);
        }
    return (place & ~run) + next - other;
}

// A merge sort in which no pivot leaves its thread. Leaves them sorted in the overlay, and returns `own`'s rank.
uint sort_pivots(Sample own, uint pivots)
{
    uint place = thread;
    for (int level = 0; level < findMSB(k_pivots); ++level)
        if ((1u << level) < pivots)
        {
            // Levels take turns between two arrays, which saves a barrier.
            uint first = level % 2 * k_key_words * PLANE;
            if (thread < pivots)
                store_ordinal(first + padded(place), ordinal_in(own));
            sync();
            if (thread < pivots)
                place = merged_place(ordinal_in(own), place, level, first);
        }
    sync();
    if (thread < pivots)
        store_sample(place, own);
    sync();
    // Only a repeated key needs its index, and the split is quicker if no splitter has one.
    if (thread < pivots && (place == 0u || ordinal_in(pivot(max(place, 1u) - 1u)) != ordinal_in(own)))
        s_overlay[place] = 0u;
    sync();
    return place;
}
