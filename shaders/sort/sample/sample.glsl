// A sample is a key's ordinal with its index. So no two samples are equal, and one can divide a run of equal keys.

#pragma count in
#pragma constant k_pivots // The most samples that a workgroup holds: a power of two up to k_threads.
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

// If it is `wanted`, draws a key at random from the n-th of `strata` equal stretches of the input.
Draw draw(uint n, uint strata, bool wanted)
{
    Draw drawn = Draw(0u, ZERO_WORDS(in_STORED_WORDS));
    if (wanted)
    {
        uint random = (n + strata + u_seed) * 0x9e3779b1u;
        random = (random ^ (random >> 15)) * 0x85ebca6bu;
        // 32-bit fractions of the input. The strata cover slightly less than all of it, so the last step rescales.
        uint stratum = uint(4294960000.0 / float(strata));
        uint fraction = n * stratum + multiply_high(random, stratum);
        drawn.index = multiply_high(fraction + multiply_high(fraction, -(strata * stratum)), in_count);
        drawn.stored = in_read(drawn.index);
    }
    return drawn;
}

Sample sample_of(Draw drawn, out bool kept)
{
    return Sample(drawn.index, ordinal_of(in_apply(drawn.stored, drawn.index, kept)));
}

// Arrays in s_overlay are structures of arrays: one plane for each word of an element.
#define PLANE PADDED(k_pivots)

void store_ordinal(uint at, Ordinal ordinal)
{
    for (int w = 0; w < k_key_words; ++w)
        s_overlay[at + w * PLANE] = word_of(ordinal, w);
}

Ordinal load_ordinal(uint at)
{
    Ordinal ordinal = Ordinal(0u);
    for (int w = 0; w < k_key_words; ++w)
        set_word(ordinal, w, s_overlay[at + w * PLANE]);
    return ordinal;
}

void store_sample(uint at, Sample x)
{
    s_overlay[at] = x.x;
    store_ordinal(at + PLANE, ordinal_in(x));
}

Sample load_sample(uint at)
{
    return Sample(s_overlay[at], load_ordinal(at + PLANE));
}
