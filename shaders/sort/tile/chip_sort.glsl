// A stable sort of a whole tile in shared memory, or if k_segmented of each segment in the tile.
//
// It tries bin_sort.glsl first. If too many keys fall in one bin, it takes a radix pass for each digit of their range,
// which for unsegmented 32-bit keys is first narrowed by gaps.glsl.

#include "sort/tile/bin_sort.glsl"
#include "sort/tile/digit_sort.glsl"
#include "sort/tile/gaps.glsl"

#define CHIP_SORT_WORDS max(BIN_SORT_WORDS, max(DIGIT_SORT_WORDS, PERMUTE_WORDS))

// With wider digits, too many warps would take turns at each counter.
#define MOST_DIGIT_BITS min(log2_of(COUNTER_WORDS), 12u)

void sort_by_radix(inout Tile tile, KeyRange range)
{
    bool closes_gaps = k_key_words == 1 && k_segmented == 0 && bits_of(range) > MOST_DIGIT_BITS;
    uint removed = closes_gaps ? close_gaps(tile, range) : 0u;
    uint bits = bits_of(KeyRange(range.least, range.shift, range.width - removed));
    // There is always one pass, even with no bits to sort by, because it removes the dropped items.
    uint passes = max(divide_up(bits, MOST_DIGIT_BITS), 1u);
    uint digit_bits = divide_up(bits, passes);

    // Two more digits, of the segment's first position, bring the segments back together.
    const uint SEGMENT_DIGIT_BITS = 7u;
    for (uint pass = 0u; pass < passes + 2u * k_segmented; ++pass)
    {
        uint size = tile.extent.size;
        ItemWords digits = zeros();
        FOR_ITEMS(k, size)
        {
            Ordinal distance = distance_of(tile.keys[k], range);
            distance -= gaps_below(word_of(distance, 0), range, removed);
            digits[k] = bits_from(distance, min(lowest_bit() + pass * digit_bits, KEY_BITS - 1u));
        }
        if (k_segmented != 0 && pass >= passes)
        {
            digit_bits = SEGMENT_DIGIT_BITS;
            for (int k = 0; k < k_items; ++k)
                digits[k] = high_half(tile.segments[k]) >> ((pass - passes) * digit_bits);
        }
        for (int k = 0; k < k_items; ++k)
            digits[k] &= (1u << digit_bits) - 1u;

        Counters counters = count_digits(digits, 1u << digit_bits, tile.extent);
        Permutation order = order_by_digit(digits, counters, size);
        permute(tile, order);
#if k_segmented
        permute_words(tile.segments, size, order);
#endif
    }
}

// A single radix pass is as fast as the bins, unless its digit has so few bits that a warp's atomics all collide.
bool suits_bins(KeyRange range)
{
    const uint QUICK_DIGIT_BITS = 10u, CLASHING_DIGIT_BITS = 2u;
    uint bits = bits_of(range);
    return both(range.width != 0u, any(bvec3(k_segmented, bits > QUICK_DIGIT_BITS, bits <= CLASHING_DIGIT_BITS)));
}

void sort_tile(inout Tile tile)
{
    clear_bins(tile.extent.size);
    KeyRange range = measure_keys(tile);
    bool is_sorted = range.width == 0u && in_FILTERED == 0;
    if (suits_bins(range))
    {
        Binned binned = deal_into_bins(tile, range);
        if (!binned.is_crowded)
            is_sorted = sort_bins(tile, binned);
    }
    if (!is_sorted)
        sort_by_radix(tile, range);
}
