// Keys that crowd the bins are usually in a few clusters far apart, or have a few distinct values. Moving the clusters
// together keeps the keys' order, and leaves fewer bits to sort by.
//
//     distances     |..xx....|........|........|....x.x.|     The top bits cut the range into zones.
//     closed        |xx..|x.x.|                               Each zone in use gets the same, smaller room.
//
// Finding a zone's least and greatest key would take atomics, which are slow when keys crowd. So an arbitrary member
// represents each zone, and the room covers the furthest that any key lies below or above its zone's member.

#include "sort/tile/key_range.glsl"

#define CLOSES_GAPS (k_key_words == 1 && k_segmented == 0)

struct Closing
{
    bool is_applied;
    uint zone_shift;
};

#if CLOSES_GAPS

const uint ZONES = min(k_threads, 512);
#define ZONE_BITS log2_of(ZONES)

// First a member's offset within the zone, and then what closing adds to the distances of the zone's keys.
shared uint s_zones[ZONES];

// A dropped item is treated as the least key.
uint kept_distance(Key key, Extent extent, int k, KeyRange range)
{
    return either(is_dropped(extent, k), 0u, distance_of(key, range));
}

// The range must have more than ZONE_BITS bits. It is narrowed if closing the gaps saves any bits.
Closing close_gaps(Tile tile, inout KeyRange range)
{
    const uint UNUSED = ~0u;
    uint shift = bit_width(range.width) - ZONE_BITS;
    uint zone_size = 1u << shift;
    if (thread < ZONES)
        s_zones[thread] = UNUSED;
    sync();
    // A race, which any member may win.
    FOR_ITEMS(k, tile.extent.size)
    {
        uint x = kept_distance(tile.keys[k], tile.extent, k, range);
        s_zones[x >> shift] = x & (zone_size - 1u);
    }
    sync();

    // How far keys lie from their zone's member, biased by zone_size because NVIDIA's compiler gets max(-a, -b) wrong.
    uvec2 reach = uvec2(zone_size);
    FOR_ITEMS(k, tile.extent.size)
    {
        uint x = kept_distance(tile.keys[k], tile.extent, k, range);
        uint from_member = zone_size + (x & (zone_size - 1u)) - s_zones[x >> shift];
        reach = uvec2(min(reach.x, from_member), max(reach.y, from_member));
    }
    reach = workgroup_bounds(reach);
    uint member = s_zones[thread % ZONES];
    uint used;
    uint used_before = workgroup_scan(uint(both(thread < ZONES, member != UNUSED)), used);

    uint step = 1u << lowest_bit();
    uint room = reach.y - reach.x + step;
    uint room_begin = thread * zone_size + member - (zone_size - reach.x);
    if (thread < ZONES)
        s_zones[thread] = used_before * room - room_begin;
    bool gains = bit_width(used - 1u) + bit_width(room - 1u) < bit_width(range.width);
    range.width = either(gains, used * room - step, range.width);
    sync();
    return Closing(gains, shift);
}

#define closed(x, closing) ((x) + s_zones[((x) >> closing.zone_shift) % ZONES] * uint(closing.is_applied))

#else
#define closed(x, closing) (x)
#endif

// The 32 bits from `shift` up of each key's distance, after the closing.
ItemWords closed_distances(Tile tile, KeyRange range, Closing closing, uint shift)
{
    ItemWords windows = zeros();
    FOR_ITEMS(k, tile.extent.size)
        windows[k] = bits_from(closed(distance_of(tile.keys[k], range), closing), shift);
    return windows;
}
