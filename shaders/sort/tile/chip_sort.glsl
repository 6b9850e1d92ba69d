// A stable sort of a whole tile in shared memory, or if k_segmented of each segment in the tile.
//
// It tries bin_sort.glsl first. If too many keys fall in one bin, it takes a radix pass for each digit of their range.

#include "sort/tile/bin_sort.glsl"
#include "sort/tile/digit_sort.glsl"

#define CHIP_SORT_WORDS max(BIN_SORT_WORDS, max(DIGIT_SORT_WORDS, PERMUTE_WORDS))

// With wider digits, too many warps would take turns at each counter.
#define MOST_DIGIT_BITS min(log2_of(COUNTER_WORDS), 12u)

// Crowded keys often lie far apart in two groups: the end of one cluster and the start of the next, or an outlier and
// the rest. So the passes leave out the empty stretch around the middle of the range, which keeps the keys' order.
//
//     distances    |xx.x.............x..xx|          closed    |xx.xx..xx|
#define CLOSES_GAP (k_key_words == 1 && k_segmented == 0)

// The range must not be empty. Returns how much closer the keys above its middle move.
uint gap_in(Tile tile, KeyRange range)
{
    // Measured from just past the middle, the lower keys wrap around. So this range covers everything but the gap.
    KeyRange around = KeyRange(range.least + range.width / 2u + 1u, 0u, 0u);
    narrow_range(tile, around);
    // The gap is 2^32 less that range. One step of it stays, to keep the groups apart.
    return -around.width - (1u << lowest_bit());
}

void sort_by_radix(inout Tile tile, KeyRange range)
{
    uint middle = range.width / 2u;
    uint gap = CLOSES_GAP && bits_of(range) > MOST_DIGIT_BITS ? gap_in(tile, range) : 0u;
    range.width -= gap;
    // There is always one pass, even with no bits to sort by, because it removes the dropped items.
    uint passes = max(divide_up(bits_of(range), MOST_DIGIT_BITS), 1u);
    uint digit_bits = divide_up(bits_of(range), passes);

    // Two more digits, of the segment's first position, bring the segments back together.
    const uint SEGMENT_DIGIT_BITS = 7u;
    for (uint pass = 0u; pass < passes + 2u * k_segmented; ++pass)
    {
        uint size = tile.extent.size;
        ItemWords digits = zeros();
        FOR_ITEMS(k, size)
        {
            Ordinal distance = distance_of(tile.keys[k], range);
            distance -= either(word_of(distance, 0) > middle, gap, 0u);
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
