// Keys that crowd the bins usually have a few values, or lie in a few clusters that are far apart. Closing the gaps
// between them keeps their order, and leaves fewer bits for the radix passes.
//
//     distances    |xx.x.............x..xx|          closed    |xx.xx..xx|
//
// close_gaps() takes keys of one word, and returns how much narrower their range becomes. Given that result,
// gaps_below() tells how much closer to the least key each key moves.

#pragma constant k_many_gaps

#include "sort/tile/key_range.glsl"

#if !k_many_gaps

// A bucket seldom has more than one gap: after the end of a cluster, or before an outlier. So this only closes the gap
// around the middle of the range, which takes far less time to compile.
uint close_gaps(Tile tile, KeyRange range)
{
    // Measured from just past the middle, the lower keys wrap around. So this range covers everything but the gap.
    KeyRange around = KeyRange(range.least + range.width / 2u + 1u, 0u, 0u);
    narrow_range(tile, around);
    // The gap is 2^32 less that range. One step of it stays, to keep the groups apart.
    return -around.width - (1u << lowest_bit());
}

#define gaps_below(distance, range, closed) either((distance) > range.width / 2u, closed, 0u)

#else

// The top bits cut the range into a zone for each thread, and each zone shrinks to the range of its own keys.
#define zone_of(distance, range) (((distance) >> bit_width(range.width / k_threads)) % k_threads)
#define least_in(zone) s_overlay[zone]
#define greatest_in(zone) s_overlay[k_threads + (zone)]
shared uint s_gaps_below[k_threads];

uint close_gaps(Tile tile, KeyRange range)
{
    least_in(thread) = ~0u;
    greatest_in(thread) = 0u;
    sync();
    FOR_ITEMS(k, tile.extent.size)
    {
        uint x = either(is_dropped(tile.extent, k), 0u, word_of(distance_of(tile.keys[k], range), 0));
        // Atomics on one word are slow, so only a key that would change the word tries to.
        if (x < least_in(zone_of(x, range)))
            atomicMin(least_in(zone_of(x, range)), x);
        if (x > greatest_in(zone_of(x, range)))
            atomicMax(greatest_in(zone_of(x, range)), x);
    }
    sync();
    uint least = least_in(thread), greatest = greatest_in(thread), step = 1u << lowest_bit();
    uint total;
    s_gaps_below[thread] = least - workgroup_scan(either(least <= greatest, greatest - least + step, 0u), total);
    sync();
    return range.width - (total - step);
}

#define gaps_below(distance, range, closed) either(closed != 0u, s_gaps_below[zone_of(distance, range)], 0u)

#endif
