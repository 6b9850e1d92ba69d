// Opens a onesweep sort: counts the digits of all PASSES in one read of the keys, notes which passes are needed, and
// clears the first pass's `status`.

#include "onesweep_state.glsl"
#include "sort_key.glsl"

const uint TILE = THREADS * ROWS * CHUNK;

shared uint s_counts[PASSES * 256];
shared bool s_unsorted;

uint digit_of(Ordinal ordinal, uint pass)
{
    return bits_from(ordinal, min(u_shift + pass * u_digit_bits, 32u * KEY_WORDS - 1u)) & u_digit_mask;
}

// Whether any of the loaded keys belongs before its predecessor.
bool any_key_falls(uint first, uint count)
{
    bool falls = false;
    for (int row = 0; row < ROWS; ++row)
    {
        uint i = first + row * THREADS * CHUNK;
        Ordinal previous = ordinal_of(in_load(clamp(i, 1u, count) - 1u));
        for (int k = 0; k < CHUNK; ++k)
        {
            Ordinal ordinal = ordinal_of(in_items[row * CHUNK + k]);
            falls = falls || (i + k < count && precedes(ordinal, previous, false));
            previous = ordinal;
        }
    }
    return falls;
}

void main()
{
    uint me = gl_LocalInvocationIndex;
    uint count = in_count;
    uint tiles = divide_up(count, RADIX_TILE);
    for (uint i = u_group * THREADS + me; i < (tiles + divide_up(tiles, STATUS_BLOCK)) * 256u; i += u_groups * THREADS)
        status_at(i) = 0u;
    if (u_group * TILE >= count)
        return;

    for (uint i = me; i < PASSES * 256; i += THREADS)
        s_counts[i] = 0u;
    if (me == 0u)
        s_unsorted = u_may_be_sorted == 0u;
    sync();
    for (uint first = u_group * TILE + me * CHUNK; first < count; first += u_groups * TILE)
    {
        in_load_rows(first, THREADS * CHUNK, count);
        for (int n = 0; n < ROWS * CHUNK; ++n)
            if (first + n / CHUNK * THREADS * CHUNK + n % CHUNK < count)
                for (uint pass = 0u; pass < PASSES; ++pass)
                    atomicAdd(s_counts[pass * 256u + digit_of(ordinal_of(in_items[n]), pass)], 1u);
        // A race, but a harmless one: the flag only rises.
        if (!s_unsorted && any_key_falls(first, count))
            s_unsorted = true;
    }
    sync();
    if (me == 0u && s_unsorted)
        state_at(UNSORTED_WORD) = u_epoch;

    Ordinal some_key = ordinal_of(in_load(0u));
    for (uint i = me; i < PASSES * 256; i += THREADS)
    {
        if (s_counts[i] == 0u)
            continue;
        uint pass = i / 256u;
        atomicAdd(state_at(histogram_word(pass, i % 256u)), s_counts[i]);
        if (i % 256u != digit_of(some_key, pass))
            state_at(varies_word(pass)) = u_epoch;
    }
}
