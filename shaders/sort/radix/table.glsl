// How the count, scan and scatter form of a radix pass cuts its input into tiles. No tile crosses a segment, and a
// plain sort is one segment. Segments are u_segment_size long, or if k_ragged they are the large segments on `list`.
//
// `table` has an entry for each segment, digit and tile, in that order. After a scan, the table tells where each tile's
// digits go.

#pragma count in
#pragma view table
#pragma constant k_radix_tile k_ragged
#pragma argument u_tiles // How many tiles the table has room for.
#if k_ragged
#pragma view list
#else
#pragma argument u_segment_size
#endif

struct RadixTile
{
    uint begin;
    uint size;
    uint segment_begin;
    uint segment_entry; // The segment's first entry in the table.
    uint entry;         // The tile's entry for digit 0.
    uint tiles;         // How many tiles the segment has.
};

#if !k_ragged
// Like the number of segments, this depends on the count on the GPU, not on the view's capacity.
uint tiles_per_segment = max(divide_up(min(u_segment_size, in_count), k_radix_tile), 1u);
#endif

uint radix_tile_count()
{
#if k_ragged
    return min(list_at(0u), u_tiles);
#else
    return divide_up(in_count, u_segment_size) * tiles_per_segment;
#endif
}

RadixTile radix_tile(uint index)
{
#if k_ragged
    uvec3 listed = list_read(1u + index);
    uint begin = listed.x;
    uint end = max(listed.y, begin);
    uint tiles = divide_up(end - begin, k_radix_tile);
    uint first = listed.z;
#else
    uint tiles = tiles_per_segment;
    uint begin = index / tiles * u_segment_size;
    uint end = begin + u_segment_size;
    uint first = index / tiles * tiles;
#endif
    end = min(end, in_count);
    uint tile_begin = min(begin + (index - first) * k_radix_tile, end);
    uint size = min(end - tile_begin, k_radix_tile);
    return RadixTile(tile_begin, size, begin, first * 256u, first * 256u + (index - first), tiles);
}

// Clamps, because segment offsets that are out of order can list more tiles than the table holds.
uint table_index(uint entry)
{
    return min(entry, u_tiles * 256u - 1u);
}
