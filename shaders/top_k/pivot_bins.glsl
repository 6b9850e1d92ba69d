// Bins that widen with the distance from the pivot, as floats do from 0. A key's level is set by the highest bit in
// which it differs from the pivot, and its digit is the k_pivot_bits after that. At level 0 the digit is the key's
// lowest bits.
//
//     bin = | LEVELS - level for keys below the pivot, and LEVELS + level for the rest | digit |

#pragma constant k_samples // Samples per thread.
#pragma argument u_rank

#include "top_k/best.glsl"

const uint LEVELS = KEY_BITS - k_pivot_bits;
const uint PIVOT_DIGIT_MASK = (1u << k_pivot_bits) - 1u;

// The pivot is the least key of a sample that is the same in every workgroup. It is kept in selection.prefix, although
// no bit of the prefix is fixed yet.
void choose_pivot()
{
    // Short runs, evenly spaced from end to end. Single keys would each cost a whole cache line.
    const uint RUN = 32u;
    const uint SPACING = ~0u / (k_threads * k_samples / RUN - 1u);
    for (int n = 0; n < k_samples; ++n)
    {
        uint slot = gl_LocalInvocationIndex + n * k_threads;
        uint i = multiply_high(slot / RUN * SPACING, in_count) / RUN * RUN + slot % RUN;
        bool kept;
        Key x = in_load(index_for_user(i, in_count), kept);
        offer(Entry(ordinal_of(x), 0u), kept);
    }
    selection.prefix = Ordinal(workgroup_best());
    selection.rank = u_rank;
}

uint bin_of(Key x)
{
    Ordinal ordinal = ordinal_of(x);
    Ordinal differences = ordinal ^ selection.prefix;
    uint top = top_word_of(differences);
    int highest = k_key_words == 2 && top != 0u ? 32 + findMSB(top) : findMSB(word_of(differences, 0));
    uint level = uint(max(highest + 1 - k_pivot_bits, 0));
    uint row = precedes(ordinal, selection.prefix, false) ? LEVELS - level : LEVELS + level;
    return row << k_pivot_bits | bits_from(ordinal, max(level, 1u) - 1u) & PIVOT_DIGIT_MASK;
}

void fix_bin(uint bin)
{
    uint row = bin >> k_pivot_bits;
    uint level = max(row, LEVELS) - min(row, LEVELS);
    uint differing_bit = uint(row > LEVELS) << k_pivot_bits;
    fix_digit(differing_bit | bin & PIVOT_DIGIT_MASK, max(level, 1u) - 1u, k_pivot_bits + min(level, 1u));
}
