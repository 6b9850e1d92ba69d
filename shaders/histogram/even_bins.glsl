// The bin of x among equal bins from low to high. Float arithmetic would put elements on the wrong side of an edge, so
// this works in fixed point, with a word more than an element has.
//
// The host's EvenBins picks the unit, so that high - low nearly fills all words. Other numbers may overflow, which does
// no harm, as only differences within the range count.

#pragma argument u_least u_greatest // The least and greatest element within the range.
#pragma argument u_low u_high       // In units.
#pragma argument u_slope            // Bins for each step of the top word, as a fraction of 32 bits, rounded down.

#include "grid/counters.glsl"
#include "core/ordinal.glsl"

const int TOP = k_key_words;
#if k_key_words == 1
#define Fixed uvec2
#else
#define Fixed uvec3
#endif

Fixed add(Fixed a, Fixed b, uint carry)
{
    for (int w = 0; w <= TOP; ++w)
    {
        uint first, second;
        uint sum = uaddCarry(a[w], b[w], first);
        a[w] = uaddCarry(sum, carry, second);
        carry = first + second;
    }
    return a;
}

Fixed subtract(Fixed a, Fixed b)
{
    return add(a, ~b, 1u);
}

Fixed multiply(Fixed a, uint n)
{
    Fixed high, low;
    umulExtended(a, Fixed(n), high, low);
    return add(low, Fixed(0u, Key(high)), 0u);
}

#if k_float_key

#pragma argument u_unit_exponent
#pragma argument u_rounded_high // `high`, rounded. It is in the last bin, however far it is from the true `high`.

// The bits of x from `shift` up, where that may be negative or past its end.
uint window(uint x, int shift)
{
    return either(uint(shift) < 32u, x >> (shift & 31), either(uint(-shift) < 32u, x << (-shift & 31), 0u));
}

// An edge counts as rounded to the element's type. So this is the greatest number that rounds to x: the midpoint
// between x and the next float up, or a unit less if that midpoint rounds away from x.
Fixed fixed_of(Key x)
{
    const int MANTISSA_BITS = k_key_words == 1 ? 23 : 52;
    const int BIAS = k_key_words == 1 ? 127 : 1023;
    const int TOP_MANTISSA_BITS = MANTISSA_BITS % 32;

    // Of the two floats around the midpoint, the one nearer to zero.
    uint is_negative = uint(is_less(SIGN_BIT, x));
    Fixed inner = add(Fixed(x & ~SIGN_BIT, 0u), Fixed(-is_negative), 0u);
    int exponent = max(int(inner[TOP - 1] >> TOP_MANTISSA_BITS), 1);
    inner[TOP - 1] -= uint(exponent - 1) << TOP_MANTISSA_BITS;

    Fixed significand = add(inner, inner, 1u);
    int shift = exponent - BIAS - MANTISSA_BITS - 1 - int(u_unit_exponent);
    Fixed midpoint = Fixed(0u);
    for (int to = 0; to <= TOP; ++to)
        for (int from = 0; from < TOP; ++from)
            midpoint[to] |= window(significand[from], 32 * (to - from) - shift);
    uint rounds_outwards = inner.x & uint(shift >= 0);
    return add(midpoint, Fixed(-rounds_outwards), 0u) ^ -is_negative;
}

#else

#pragma argument u_origin u_one // The least element, and the number 1, in units.

Fixed fixed_of(Key x)
{
    Fixed steps = subtract(Fixed(x, 0u), Fixed(u_least, 0u));
    Fixed sum = add(u_origin, multiply(u_one, steps.x), 0u);
    return k_key_words == 1 ? sum : add(sum, Fixed(0u, Key(multiply(u_one, steps.y))), 0u);
}

#endif

uint bin_of(Key x)
{
    // The top word gives the bin or the one below it, and an exact comparison of products decides which.
    Fixed past_low = subtract(fixed_of(x), u_low);
    uint edge = multiply_high(max(int(past_low[TOP]), 0), u_slope) + 1u;
    Fixed past_edge = subtract(multiply(past_low, u_bins), multiply(subtract(u_high, u_low), edge));
    uint bin = min(edge - (past_edge[TOP] >> 31), u_bins - 1u);

    // NaNs have ordinals beyond the infinities.
    Ordinal ordinal = ordinal_of(x);
    bool is_inside = both(!is_less(ordinal, ordinal_of(u_least)), !is_less(ordinal_of(u_greatest), ordinal));
#if k_float_key
    bin = either(ordinal == ordinal_of(u_rounded_high), u_bins - 1u, bin);
#endif
    return either(is_inside, bin, NO_BIN);
}

#if HAS_QUICK_BINS
#pragma argument u_rough_slope u_rough_offset u_sure_within // Floats. The first two put the middle of bin b at b.

// Away from the edges float arithmetic is right, and far cheaper. Adding ROUNDER rounds to a whole number, which can be
// read from the sum's low bits. Whatever is out of range comes out as a bin past the last, or as not sure.
bool find_bin_quickly(Key x, out uint bin)
{
    const float ROUNDER = 1.5 * float(1 << 23);
    precise float place = fma(uintBitsToFloat(x), uintBitsToFloat(u_rough_slope), uintBitsToFloat(u_rough_offset));
    precise float rounded = place + ROUNDER;
    precise float off_centre = place - (rounded - ROUNDER);
    bin = floatBitsToUint(rounded) - floatBitsToUint(ROUNDER);
    return abs(off_centre) < uintBitsToFloat(u_sure_within);
}
#endif
