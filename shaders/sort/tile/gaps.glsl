// Keys that crowd mostly do so in a few places far apart, as clusters do, or a few distinct values. Moving those places
// together keeps the keys' order, and leaves fewer bits to sort by.
//
//     distances     |..xx....|........|........|....x.x.|     The top bits cut the range into groups.
//     closed        |xx..|x.x.|                               Each group in use gets the same, smaller room.
//
// A group's least and greatest key would take atomics, which are slow when keys crowd. So any one member stands for its
// group, and the room is as far as any key lies below and above such a member.

#include "sort/tile/key_range.glsl"

#define CLOSES_GAPS (k_key_words == 1 && k_segmented == 0)

struct Closing
{
    bool is_done;
    uint group_shift;
};

#if CLOSES_GAPS

const uint GROUPS = min(k_threads, 512);
#define GROUP_BITS log2_of(GROUPS)

// First a member's offset within the group, and then what closing adds to the distances of the group's keys.
shared uint s_groups[GROUPS];

// A dropped item passes for the least key.
uint kept_distance(Key key, Extent extent, int k, KeyRange range)
{
    return either(is_dropped(extent, k), 0u, distance_of(key, range));
}

// The range must have more than GROUP_BITS bits. It is narrowed if closing gains any.
Closing close_gaps(Tile tile, inout KeyRange range)
{
    const uint UNUSED = ~0u;
    uint shift = bit_width(range.width) - GROUP_BITS;
    uint group_size = 1u << shift;
    if (thread < GROUPS)
        s_groups[thread] = UNUSED;
    sync();
    // A race, which any member may win.
    FOR_ITEMS(k, tile.extent.size)
    {
        uint x = kept_distance(tile.keys[k], tile.extent, k, range);
        s_groups[x >> shift] = x & (group_size - 1u);
    }
    sync();

    // How far keys lie from their group's member, plus group_size, as NVIDIA's compiler gets max(-a, -b) wrong.
    uvec2 reach = uvec2(group_size);
    FOR_ITEMS(k, tile.extent.size)
    {
        uint x = kept_distance(tile.keys[k], tile.extent, k, range);
        uint from_member = group_size + (x & (group_size - 1u)) - s_groups[x >> shift];
        reach = uvec2(min(reach.x, from_member), max(reach.y, from_member));
    }
    reach = workgroup_bounds(reach);
    uint member = s_groups[thread % GROUPS];
    uint used;
    uint used_before = workgroup_scan(uint(both(thread < GROUPS, member != UNUSED)), used);

    uint step = 1u << lowest_bit();
    uint room = reach.y - reach.x + step;
    uint room_begin = thread * group_size + member - (group_size - reach.x);
    if (thread < GROUPS)
        s_groups[thread] = used_before * room - room_begin;
    bool gains = bit_width(used - 1u) + bit_width(room - 1u) < bit_width(range.width);
    range.width = either(gains, used * room - step, range.width);
    sync();
    return Closing(gains, shift);
}

#endif

// The 32 bits from `shift` up of each key's distance, after the closing.
ItemWords closed_distances(Tile tile, KeyRange range, Closing closing, uint shift)
{
    ItemWords windows = zeros();
    FOR_ITEMS(k, tile.extent.size)
    {
        Ordinal x = distance_of(tile.keys[k], range);
#if CLOSES_GAPS
        x += s_groups[(x >> closing.group_shift) % GROUPS] * uint(closing.is_done);
#endif
        windows[k] = bits_from(x, shift);
    }
    return windows;
}
