// A radix select closes in on the key of some rank. Between its passes, `progress` says what is known of that key.

#pragma view progress

#include "core/ordinal.glsl"

const uint SETTLED = ~0u;

struct Selection
{
    Ordinal prefix; // The key has these bits, ...
    uint open;      // ... except for this many low bits.
    uint below;     // How many keys are less than any with that prefix.
    uint rank;
    uint next_pass; // Or SETTLED, if no more are needed.
    bool fits;      // All keys up to the prefix fit on the list.
};

Selection load_selection()
{
    uvec4 low = progress_read(0u);
    uvec4 high = progress_read(1u);
    return Selection(Ordinal(low), low.z, low.w, high.x, high.y, high.z != 0u);
}

#if progress_WRITTEN
// The last word is the length of the list, which starts out empty. The next pass may be waiting, so next_pass goes
// last.
void store_selection(Selection selection)
{
    progress_store(0u, uvec4(uvec2(selection.prefix), selection.open, selection.below));
    memoryBarrierBuffer();
    progress_store(1u, uvec4(selection.rank, selection.next_pass, selection.fits, 0u));
}
#endif

Ordinal low_bits(uint bits)
{
    uvec2 each = uvec2(min(bits, 32u), max(bits, 32u) - 32u);
    // In two steps, as a shift by 32 is undefined.
    return Ordinal(~(uvec2(~0u) << each / 2u << each - each / 2u));
}
