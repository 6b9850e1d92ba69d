// A sample is a key's ordinal with its index, so a sample can divide a run of equal keys.

#pragma count in
#pragma constant k_pivots // The most pivots: a power of two up to k_threads.
#pragma constant k_listed // The length of the list below.
#pragma argument u_seed   // New for each call, so that no input is always unlucky.

#include "sort/tile/tile.glsl"

// Least significant first, so word 0 is the index.
#define SAMPLE_WORDS (k_key_words + 1)
#if k_key_words == 1
#define Sample uvec2
Ordinal ordinal_in(Sample x) { return x.y; }
#else
#define Sample uvec3
Ordinal ordinal_in(Sample x) { return x.yz; }
#endif

bool is_below(Sample a, Sample b)
{
    return precedes(ordinal_in(a), ordinal_in(b), a.x < b.x);
}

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

// A list of samples in shared memory. Its indices are seldom needed for long, so they borrow the start of s_overlay.
shared Ordinal s_ordinals[k_listed];
#define listed(i) Sample(s_overlay[i], s_ordinals[i])

void list_sample(uint i, Sample x)
{
    s_overlay[i] = x.x;
    s_ordinals[i] = ordinal_in(x);
}
