// A stable sort of the whole tile on chip, or if k_segmented of each segment in it. It tries bins. Where keys crowd
// into one, it closes the gaps in their range and tries again, or takes a radix pass for each digit of that range.

#pragma constant k_digit_bits // The most for one pass.

#include "sort/tile/bin_sort.glsl"
#include "sort/tile/gaps.glsl"

void sort_by_radix(KeyRange range)
{
    // Even with no bits, a pass closes a filter's gaps.
    uint bits = bits_of(range);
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

// A radix pass of up to QUICK_DIGIT_BITS is as quick, unless it has so few that a team's atomics all meet.
bool suits_bins(KeyRange range)
{
    const uint QUICK_DIGIT_BITS = 10u, CLASHING_DIGIT_BITS = 2u;
    uint bits = bits_of(range);
    return range.width != 0u && (k_segmented != 0 || bits > QUICK_DIGIT_BITS || bits <= CLASHING_DIGIT_BITS);
}

// After the bins have failed. Returns whether closing the gaps has made them worth another try, and prepares it.
bool spread_crowds(inout KeyRange range)
{
#if CLOSES_GAPS
    const uint LEAST_BITS_GAINED = 8u;
    uint bits = bits_of(range);
    if (range.is_closed || bits <= max(k_digit_bits, GROUP_BITS))
        return false;
    close_gaps(range);
    if (bits - bits_of(range) < LEAST_BITS_GAINED || !suits_bins(range))
        return false;
    clear_bins();
    FOR_ITEMS(k)
        entries[k] = closed_distance(range, k);
    sync();
    return true;
#else
    return false;
#endif
}

// For a tile as it was loaded. The stage must be free, and is free again afterwards.
void sort_tile()
{
    clear_bins();
    KeyRange range = measure_keys();
    bool is_sorted = range.width == 0u && in_FILTERED == 0;
    if (suits_bins(range))
    {
        do
            is_sorted = sort_by_bins(range);
        while (!is_sorted && spread_crowds(range));
    }
    if (!is_sorted)
        sort_by_radix(range);
}
