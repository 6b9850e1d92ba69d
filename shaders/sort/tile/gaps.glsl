// Keys that crowd the bins usually have a few values, or lie in a few clusters that are far apart. Closing the gaps
// between them keeps their order, and leaves fewer bits for the radix passes.
//
//     distances    |xx.x.............x..xx|          closed    |xx.xx..xx|
//
// close_gaps() takes keys of one word that are not all equal, and returns the width that it removes from their range.
// Given that width, gaps_below() tells how much closer to the least key each key moves.

#pragma constant k_closes_many_gaps

#include "sort/tile/key_range.glsl"

#if !k_closes_many_gaps

// This only closes the gap around the middle of the range, which takes no shared memory and compiles far quicker. It
// suits a sample sort's bucket, which seldom has more than one gap: after the end of a cluster, or before an outlier.
uint close_gaps(Tile tile, KeyRange range)
{
    // Measured from just past the middle, the lower keys wrap around. So this range covers everything but the gap.
    KeyRange around = KeyRange(range.least + range.width / 2u + 1u, 0u, 0u);
    narrow_range(tile, around);
    // The gap is 2^32 less that range. One step of it stays, to keep the groups apart.
    return -around.width - (1u << lowest_bit());
}

#define gaps_below(distance, range, removed) either((distance) > range.width / 2u, removed, 0u)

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
        uint distance = either(is_dropped(tile.extent, k), 0u, distance_of(tile.keys[k], range));
        uint zone = zone_of(distance, range);
        // Atomics on one word are slow, so only a key that would change it tries. A stale read just costs an atomic.
        if (distance < least_in(zone))
            atomicMin(least_in(zone), distance);
        if (distance > greatest_in(zone))
            atomicMax(greatest_in(zone), distance);
    }
    sync();
    // The scan gives where each zone starts once all are packed together. Its keys move down by the difference.
    uint least = least_in(thread), greatest = greatest_in(thread), step = 1u << lowest_bit();
    uint total;
    s_gaps_below[thread] = least - workgroup_scan(either(least <= greatest, greatest - least + step, 0u), total);
    sync();
    return range.width - (total - step);
}

#define gaps_below(distance, range, removed) either(removed != 0u, s_gaps_below[zone_of(distance, range)], 0u)

#endif
