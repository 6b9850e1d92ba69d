// A stable sort of the whole tile on chip, or if k_segmented of each segment in it. It tries bins, and where keys crowd
// into one, takes a radix pass for each digit of their range instead.

#pragma constant k_digit_bits // The most for one pass.

#include "sort/tile/bin_sort.glsl"
#include "sort/tile/gaps.glsl"

void sort_by_radix(KeyRange range)
{
#if CLOSES_GAPS
    if (range.end_bit - lowest_bit() > max(k_digit_bits, GROUP_BITS))
        close_gaps(range);
#endif
    // Even with no bits, a pass closes a filter's gaps.
    uint bits = range.end_bit - lowest_bit();
    uint passes = max(divide_up(bits, k_digit_bits), 1u);
    uint digit_bits = divide_up(bits, passes);

    // Two more digits, of the segment's first position, bring the segments back together.
    for (uint pass = 0u; pass < passes + 2u * k_segmented; ++pass)
    {
        uint shift = min(lowest_bit() + pass * digit_bits, 32u * k_key_words - 1u);
        if (k_segmented != 0 && pass >= passes)
            digit_bits = 7u;
        FOR_ITEMS(k)
        {
            uint digits = bits_from(closed_distance(range, k), shift);
#if k_segmented
            digits = either(pass < passes, digits, segment_begin(k) >> 7u * (max(pass, passes) - passes));
#endif
            entries[k] = digits & (1u << digit_bits) - 1u;
        }
        count_digits(digit_bits);
        place_by_digit();
        move_items(false);
#if k_segmented
        move_word(segments, false);
#endif
    }
}

// For a tile as it was loaded. The stage must be free, and is free again afterwards.
void sort_tile()
{
    clear_bins();
    KeyRange range = measure_keys();
    bool is_sorted = range.width == 0u && in_FILTERED == 0;
    if (range.width != 0u && (k_segmented != 0 || range.end_bit - lowest_bit() > k_digit_bits))
        is_sorted = sort_by_bins(range);
    if (!is_sorted)
        sort_by_radix(range);
}
