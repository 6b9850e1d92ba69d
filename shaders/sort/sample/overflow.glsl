// The fallback for a sample so unlucky that a bucket does not fit in shared memory. All workgroups share the work, so
// its time is bounded whatever the keys are.
//
// First the workgroups sort every tile in place. The key of any rank can then be found by searching all tiles at once,
// so each workgroup cuts balanced buckets for itself. The finish then sorts these buckets instead of the split's.

#include "grid/jobs.glsl"
#include "sort/sample/find_cut.glsl"

// The buckets that a workgroup has yet to sort.
struct Share
{
    uint next;
    uint step;
    uint end;
    uint all_buckets;
};

// Describes one whole tile as a bucket with a single piece, so that gather() can load it.
uvec2 whole_tile(uint tile_id)
{
    uint size = half_of(cuts_at(cuts_word(tile_id, u_most_buckets)), u_most_buckets);
    return only_in(tile_id) * halves(size, 0u);
}

void put_tile_back(Tile tile, uint tile_id, uint tiles)
{
    Values values = values_of(tile);
    FOR_ITEMS(k, tile.extent.size)
    {
        uint i = scratch_index(tiles, tile_id, clamped_position(k, tile.extent.size));
#if k_in_paired
        in_store(i, uvec2(tile.keys[k], values[k]));
#else
        in_store(i, tile.keys[k]);
#endif
#if in_values_GIVEN
        in_values_store(i, values[k]);
#endif
    }
    memoryBarrierBuffer();
}

// Where workgroups may wait, adds this workgroup's `own` sorted tiles to the total, and waits until all are sorted.
void await_sorted_tiles(uint own, uint tiles)
{
    if (k_waits != 0 && thread == 0u)
    {
        // Adds once, and then polls by adding 0.
        while (count_up(SORTED_TILES_WORD, own) + own < tiles)
            own = 0u;
        memoryBarrierBuffer();
    }
    sync();
}

// A neighbouring workgroup may be writing the word's other half, or this same half with the same value.
void rewrite_cut(uint tile, uint cut, uint place, uint tiles)
{
    for (bool is_written = tile >= tiles; !is_written;)
    {
        uint word = cuts_at(cuts_word(tile, cut));
        uint rewritten = bitfieldInsert(word, place, int(cut % 2u) * 16, 16);
        is_written = atomicCompSwap(cuts_at(cuts_word(tile, cut)), word, rewritten) == word;
    }
}

// Gives the workgroup a run of new buckets. The search for the run's two ends covers whole tiles, so that neighbouring
// workgroups find the same cuts. The search for each cut in between starts from the previous cut, and so is short.
Share cut_balanced_buckets(uint tiles)
{
    Cut low = Cut(0u, uvec2(0u));
    Cut high = cut_at(load_pieces(u_most_buckets, tiles) & 0xffffu);
    uint keys = high.rank;
    uint buckets = min(divide_up(keys, u_mean_bucket), u_most_buckets);
    uint size = divide_up(keys, buckets);
    uint tolerance = min(TILE - size, size - 1u) / 2u;
    uint each = divide_up(buckets, u_groups);
    uint first = min(workgroup * each, buckets);
    uint end = min(first + each, buckets);

    Cut last = high;
    for (uint n = opaque(0u); both(n <= end - first, first < end); ++n)
    {
        uint cut = either(n == 0u, end, first + n - 1u); // In the order: end, first, first + 1, ...
        Cut found = find_cut(min(cut * size, keys), either(cut == buckets, 0u, tolerance), low, high, tiles);
        rewrite_cut(own_tile(0), cut, found.places.x, tiles);
        rewrite_cut(own_tile(1), cut, found.places.y, tiles);
        if (n == 0u)
            last = found;
        else
        {
            low = found;
            high = last;
        }
    }
    return Share(first, 1u, end, buckets);
}
