// A radix select closes in on the key of some rank. Between its dispatches, `state` says what is known of that key.

#pragma view state

#include "sort/ordinal.glsl"

const uint KEY_BITS = 32u * k_key_words;

struct Selection
{
    Ordinal prefix; // The key has these bits, ...
    uint open;      // ... but for this many low ones.
    uint below;     // How many keys are less than any with that prefix.
    uint rank;
    bool settled;   // No more passes are needed.
};

// Word 0 is the counter of ticket.glsl.
Selection load_selection()
{
    Ordinal prefix = Ordinal(uvec2(state_at(1u), state_at(2u)));
    return Selection(prefix, state_at(3u), state_at(4u), state_at(5u), state_at(6u) != 0u);
}

#if state_WRITTEN
void store_selection(Selection selection)
{
    for (int w = 0; w < k_key_words; ++w)
        state_at(1u + w) = word_of(selection.prefix, w);
    state_at(3u) = selection.open;
    state_at(4u) = selection.below;
    state_at(5u) = selection.rank;
    state_at(6u) = uint(selection.settled);
}
#endif

Ordinal low_bits(uint bits)
{
    uvec2 each = uvec2(min(bits, 32u), max(bits, 32u) - 32u);
    // In two steps, as a shift by 32 is undefined.
    return Ordinal(~(uvec2(~0u) << each / 2u << each - each / 2u));
}
