// The bin of x among even ones over [low, high), from the numbers of the host's EvenBins. Float arithmetic would put
// elements on the wrong side of an edge, and with many bins miss by several.

#pragma argument u_least_low u_least_high u_greatest_low u_greatest_high // The elements that the range holds.

#include "grid/counters.glsl"
#include "sort/ordinal.glsl"

Key least = Key(uvec2(u_least_low, u_least_high));
Key greatest = Key(uvec2(u_greatest_low, u_greatest_high));

#if k_key_words == 1

#pragma argument u_scale  // A power of two that makes ints of the floats in the range.
#pragma argument u_origin // The first integer in the range, and its place among the bins:
#pragma argument u_offset_low u_offset_high u_offset_whole
#pragma argument u_slope_low u_slope_high u_slope_whole

// The high word of a * b + c + d.
uint multiply_add(uint a, uint b, uint c, uint d)
{
    uint high, low, first_carry, second_carry;
    umulExtended(a, b, high, low);
    uaddCarry(uaddCarry(low, c, first_carry), d, second_carry);
    return high + first_carry + second_carry;
}

uint bin_within(Key x)
{
#if k_float_key
    x = uint(max(int(floor(uintBitsToFloat(x) * uintBitsToFloat(u_scale))), int(u_origin)));
#endif
    // The whole part of steps * slope + offset.
    uint steps = x - u_origin;
    uint carried = multiply_add(steps, u_slope_low, u_offset_low, 0u);
    return steps * u_slope_whole + u_offset_whole + multiply_add(steps, u_slope_high, u_offset_high, carried);
}

#else

#pragma argument u_lead_low u_lead_high   // How far the least element lies past low.
#pragma argument u_scale_low u_scale_high // A power of two that brings the range's width near 1.
#pragma argument u_width_low u_width_high // After that scaling.

double double_of(uint low, uint high)
{
    return packDouble2x32(uvec2(low, high));
}

uint bin_within(Key x)
{
#if k_float_key
    precise double past_least = packDouble2x32(x) - packDouble2x32(least);
#else
    precise double past_least = double(x.y - least.y - uint(x.x < least.x)) * 4294967296.0lf + double(x.x - least.x);
#endif
    precise double past_low = past_least + double_of(u_lead_low, u_lead_high);
    precise double place = past_low * double_of(u_scale_low, u_scale_high) * double(u_bins);
    double width = double_of(u_width_low, u_width_high);

    // A GPU's division need not round correctly, so products have the last word.
    uint bin = uint(place * (1.0lf / width));
    return bin + uint(double(bin + 1u) * width <= place) - uint(double(bin) * width > place);
}

#endif

#if k_key_words == 1 && k_float_key
#pragma argument u_rough_slope u_rough_offset u_sure_within // Floats.
#endif

uint bin_of(Key x)
{
#if k_key_words == 1 && k_float_key
    // Near the middle of a bin, float arithmetic is right, at a third of the cost.
    float place = uintBitsToFloat(x) * uintBitsToFloat(u_rough_slope) + uintBitsToFloat(u_rough_offset);
    place = clamp(place, -0.5, float(u_bins) + 0.5);
    if (abs(place - floor(place) - 0.5) < uintBitsToFloat(u_sure_within))
        return uint(int(floor(place)));
#endif
    // NaNs have ordinals beyond the infinities.
    Ordinal ordinal = ordinal_of(x);
    bool inside = precedes(ordinal_of(least), ordinal, true) && precedes(ordinal, ordinal_of(greatest), true);
    uint bin = min(bin_within(x), u_bins - 1u);
    return inside ? bin : NO_BIN;
}
