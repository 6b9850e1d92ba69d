// The pivots are a small sample, which each worker draws and sorts for itself. One seed makes all agree.

#pragma count in
#pragma constant k_pivots         // The most pivots: a power of two up to k_threads.
#pragma constant k_shared_samples // How many samples shared memory holds: see below.
#pragma argument u_seed           // New for each call, so that no input is always unlucky.

#include "sort/sample/sample.glsl"

// A key as it is stored. Nothing waits for its load until sample_of().
struct Draw
{
    uint index;
    in_Stored stored;
};

#define NO_DRAW Draw(0u, ZERO_WORDS(in_STORED_WORDS))

// Draws a key at random from the n-th of `strata` equal stretches of the input.
Draw draw(uint n, uint strata)
{
    uint random = (n + strata + u_seed) * 0x9e3779b1u;
    random = (random ^ (random >> 15)) * 0x85ebca6bu;
    float stratum = float(in_count) / float(strata);
    uint index = index_for_user(uint((float(n) + float(random) / 4294967296.0) * stratum), in_count);
    return Draw(index, in_read(index));
}

Sample sample_of(Draw drawn, out bool kept)
{
    return Sample(drawn.index, ordinal_of(in_apply(drawn.stored, drawn.index, kept)));
}

// Samples in shared memory. Their indices are seldom needed for long, so they borrow the start of s_overlay.
shared Ordinal s_ordinals[k_shared_samples];
#define shared_sample(i) Sample(s_overlay[i], s_ordinals[i])

void store_shared_sample(uint i, Sample x)
{
    s_overlay[i] = x.x;
    s_ordinals[i] = ordinal_in(x);
}

#define pivot(rank) shared_sample(rank)

// The merge steps alternate between two stretches of s_ordinals, which saves a barrier in each step.
#define PIVOT_ARRAY PADDED(k_pivots)
STATIC_ASSERT(2 * PIVOT_ARRAY <= k_shared_samples);

// First, runs of pivots are sorted by comparing all pairs. Where several threads share a pivot, the runs are longer.
const uint COMPARISONS = 16u;
const uint FIRST_RUN = COMPARISONS * k_threads / k_pivots;
STATIC_ASSERT(FIRST_RUN <= k_pivots);

uint place_in_first_run(Ordinal own, uint pivots)
{
    uint helped = thread % k_pivots;
    uint run_begin = helped / FIRST_RUN * FIRST_RUN;
    if (thread < pivots)
    {
        s_ordinals[thread] = own;
        s_overlay[thread] = run_begin;
    }
    sync();
    if (helped < pivots)
    {
        Ordinal ordinal = s_ordinals[helped];
        uint first = run_begin + thread / k_pivots * COMPARISONS;
        uint lower = 0u;
        for (uint j = 0u; j < COMPARISONS; ++j)
            lower += uint(precedes(s_ordinals[first + j], ordinal, first + j < helped));
        atomicAdd(s_overlay[helped], lower);
    }
    sync();
    return s_overlay[helped];
}

// Returns a pivot's place once its sorted run is merged with the neighbouring run. The runs are in s_ordinals from
// `first` on. The search steps by powers of two, so without the padding a warp's loads would all hit one bank.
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
            next += either(precedes(s_ordinals[first + padded(next + step - 1u)], own, follows_equals), step, 0u);
        }
    return (place & ~run) + next - other;
}

// A merge sort in which no pivot leaves its thread. Stores the sorted pivots, and returns `drawn`'s rank.
uint sort_pivots(Draw drawn, uint pivots)
{
    bool kept; // Ignored: a key that the filter drops is as good a pivot as any.
    Sample own = sample_of(drawn, kept);
    uint place = place_in_first_run(ordinal_in(own), pivots);
    for (int level = findMSB(FIRST_RUN); level < findMSB(k_pivots); ++level)
        if ((1u << level) < pivots)
        {
            uint first = (level - findMSB(FIRST_RUN)) % 2 * PIVOT_ARRAY;
            if (thread < pivots)
                s_ordinals[first + padded(place)] = ordinal_in(own);
            sync();
            if (thread < pivots)
                place = merged_place(ordinal_in(own), place, level, first);
        }
    sync();
    if (thread < pivots)
        store_shared_sample(place, own);
    sync();
    // The first pivot with each key moves before all equal keys, as the split is quicker if all indices are 0.
    if (thread < pivots && (place == 0u || s_ordinals[max(place, 1u) - 1u] != ordinal_in(own)))
        s_overlay[place] = 0u;
    sync();
    return place;
}
