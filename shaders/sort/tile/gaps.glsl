// Keys that crowd mostly do so in a few places far apart, as clusters do, or a few distinct values. Closing the gaps
// between those places leaves fewer bits to sort by.
//
// Top bits cut the range into groups. A closed distance is the rank of its group among those in use, followed by only
// the low bits in which keys of one group differ.

#include "sort/tile/key_range.glsl"

#define CLOSES_GAPS (k_key_words == 1 && k_segmented == 0)
#if CLOSES_GAPS

const uint GROUPS = k_threads < 512 ? k_threads : 512;
#define GROUP_BITS findMSB(GROUPS)

shared uint s_group_ranks[GROUPS];

uint group_of(KeyRange range, uint distance)
{
    return distance << range.headroom >> 32 - GROUP_BITS;
}

// A dropped item passes for the least key.
uint kept_distance(KeyRange range, int k)
{
    return distance_of(range, k) & (dropped_items >> k & 1u) - 1u;
}

// The range must have more than GROUP_BITS bits. The stage must be free, and is free again afterwards.
void close_gaps(inout KeyRange range)
{
    // A race, but any member can stand for its group. What was on the stage before can only add groups.
    FOR_ITEMS(k)
        s_tile[group_of(range, kept_distance(range, k))] = kept_distance(range, k);
    sync();
    uint differing = 1u << lowest_bit() >> 1;
    FOR_ITEMS(k)
        differing |= s_tile[group_of(range, kept_distance(range, k))] ^ kept_distance(range, k);
    uint groups;
    uint rank = workgroup_scan(uint(group_of(range, s_tile[thread]) == thread), groups);
    if (thread < GROUPS)
        s_group_ranks[thread] = rank;
    uint low_bits = uint(findMSB(workgroup_max(uvec2(differing)).x) + 1);
    range.group_size = 1u << low_bits;
    range.end_bit = low_bits + uint(findMSB(groups - 1u) + 1);
}

#endif

Ordinal closed_distance(KeyRange range, int k)
{
    Ordinal distance = distance_of(range, k);
#if CLOSES_GAPS
    distance = s_group_ranks[group_of(range, distance)] * range.group_size + (distance & range.group_size - 1u);
#endif
    return distance;
}
