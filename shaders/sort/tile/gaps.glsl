// Keys that crowd mostly do so in a few places far apart, as clusters do, or a few distinct values. Closing the gaps
// between those places leaves fewer bits to sort by.
//
// Top bits cut the range into groups. Those in use are moved together, each with only as much room as the widest needs.

#include "sort/tile/key_range.glsl"

#define CLOSES_GAPS (k_key_words == 1 && k_segmented == 0)
#if CLOSES_GAPS

const uint GROUPS = k_threads < 512 ? k_threads : 512;
#define GROUP_BITS findMSB(GROUPS)

shared uint s_group_moves[GROUPS];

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
    // Of the keys from their groups' members. Biased, as NVIDIA's compiler gets a max() of negated ones wrong.
    uvec2 offsets = uvec2(SIGN);
    FOR_ITEMS(k)
    {
        uint offset = SIGN + kept_distance(range, k) - s_tile[group_of(range, kept_distance(range, k))];
        offsets = uvec2(min(offsets.x, offset), max(offsets.y, offset));
    }
    uint member = s_tile[thread];
    uint groups;
    uint rank = workgroup_scan(uint(group_of(range, member) == thread), groups);
    offsets = workgroup_bounds(offsets);

    uint step = 1u << lowest_bit();
    uint group_size = 1u << range.end_bit - GROUP_BITS;
    uint room = min(offsets.y - offsets.x + step, group_size);
    uint below = SIGN - offsets.x;
    uint start = thread * group_size + min(max(member & group_size - 1u, below) - below, group_size - room);
    if (thread < GROUPS)
        s_group_moves[thread] = rank * room - start;
    range.width = groups * room - step;
    range.end_bit = uint(findMSB(range.width) + 1);
    range.is_closed = true;
    sync();
}

#endif

Ordinal closed_distance(KeyRange range, int k)
{
    Ordinal distance = distance_of(range, k);
#if CLOSES_GAPS
    distance += s_group_moves[group_of(range, distance)] * uint(range.is_closed);
#endif
    return distance;
}
