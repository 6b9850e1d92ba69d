// Bins that widen with the distance from the pivot, as floats do from 0. A key's level is set by the highest bit in
// which it differs from the pivot, and its digit is the k_pivot_bits after that. At level 0 they are its last bits.
//
//     bin = | LEVELS - level for keys below the pivot, and LEVELS + level for the rest | digit |

const uint LEVELS = KEY_BITS - k_pivot_bits;
const uint PIVOT_DIGIT_MASK = (1u << k_pivot_bits) - 1u;

uint bin_of(Key x)
{
    Ordinal ordinal = ordinal_of(x);
    Ordinal differences = ordinal ^ selection.prefix;
    uint top = word_of(differences, k_key_words - 1);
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
