// The first kernel of a onesweep sort: counts the digits of all passes in one read of the keys, notes which passes are
// needed, and clears the first pass's `status`.

#pragma source in
#pragma count in
#pragma view status
#pragma constant k_chunk k_rows
#pragma constant k_radix_tile
#pragma argument u_passes                          // An even number.
#pragma argument u_shift u_digit_bits u_digit_mask // Of the first pass's digit.
#pragma argument u_may_be_sorted                   // Whether to skip all passes if the keys are already sorted.

#include "sort/radix/onesweep_state.glsl"
#include "core/ordinal.glsl"

const uint TILE = k_threads * k_rows * k_chunk;

const uint MOST_PASSES = KEY_BITS / 8u;

shared uint s_counts[MOST_PASSES * 256];
shared bool s_unsorted;

uint digit_of(Ordinal ordinal, uint pass)
{
    return bits_from(ordinal, min(u_shift + pass * u_digit_bits, KEY_BITS - 1u)) & u_digit_mask;
}

// Whether any of the loaded keys belongs before its predecessor.
bool has_inversion(uint first, uint count)
{
    bool is_inverted = false;
    for (int row = 0; row < k_rows; ++row)
    {
        uint i = first + row * k_threads * k_chunk;
        Ordinal previous = ordinal_of(in_load(clamp(i, 1u, count) - 1u));
        for (int k = 0; k < k_chunk; ++k)
        {
            Ordinal ordinal = ordinal_of(in_items[row * k_chunk + k]);
            is_inverted = is_inverted || (i + k < count && precedes(ordinal, previous, false));
            previous = ordinal;
        }
    }
    return is_inverted;
}

void main()
{
    uint me = gl_LocalInvocationIndex;
    uint count = in_count;
    uint status_words = divide_up(count, k_radix_tile) * 256u;
    for (uint i = workgroup * k_threads + me; i < status_words; i += u_groups * k_threads)
        status_at(i) = 0u;
    uint bank = current_bank();
    clear_other_bank(bank);
    if (workgroup * TILE >= count)
        return;

    for (uint i = me; i < u_passes * 256u; i += k_threads)
        s_counts[i] = 0u;
    if (me == 0u)
        s_unsorted = u_may_be_sorted == 0u;
    sync();
    for (uint first = workgroup * TILE + me * k_chunk; first < count; first += u_groups * TILE)
    {
        in_load_rows(first, k_threads * k_chunk, count);
        for (uint pair = 0u; pair < MOST_PASSES; pair += 2u)
            for (int n = 0; n < k_rows * k_chunk; ++n)
                if (both(pair < u_passes, first + n / k_chunk * k_threads * k_chunk + n % k_chunk < count))
                    for (uint pass = pair; pass < pair + 2u; ++pass)
                        atomicAdd(s_counts[pass * 256u + digit_of(ordinal_of(in_items[n]), pass)], 1u);
        // A race, but a harmless one: the flag only goes from false to true.
        if (!s_unsorted && has_inversion(first, count))
            s_unsorted = true;
    }
    sync();
    if (me == 0u && s_unsorted)
        state_at(UNSORTED_FLAG) = u_epoch;

    Ordinal some_key = ordinal_of(in_load(0u));
    for (uint i = me; i < u_passes * 256u; i += k_threads)
    {
        if (s_counts[i] == 0u)
            continue;
        uint pass = i / 256u;
        atomicAdd(digit_count(bank, pass, i % 256u), s_counts[i]);
        if (i % 256u != digit_of(some_key, pass))
            state_at(varies_flag(pass)) = u_epoch;
    }
}
