// A sample is a key's ordinal with its index, so a sample can divide a run of equal keys.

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
