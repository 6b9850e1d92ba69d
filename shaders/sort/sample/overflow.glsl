// The way out when the sample was so unlucky that a bucket does not fit on chip. All workgroups take it together, so
// its time is bounded whatever the keys are.
//
// First they sort every tile where it lies. The key of any rank can then be found by searching the tiles side by side,
// so each workgroup cuts even buckets for itself. The finish goes on with those as it would have with the split's.

#pragma argument u_end_bit // Of the call's bit range.

#include "grid/jobs.glsl"
#include "sort/sample/find_cut.glsl"
#include "sort/tile/digit_sort.glsl"

// The buckets that a workgroup sorts.
struct Share
{
    uint first;
    uint step;
    uint end;
    uint all_buckets;
};

ItemWords indices_in_scratch(uint tile_id, uint size, uint tiles)
{
    ItemWords indices;
    for (int k = 0; k < k_items; ++k)
        indices[k] = scratch_index(tiles, tile_id, clamped_position(k, size));
    return indices;
}

// By plain radix passes, which add the least to the kernel's compile time.
void sort_split_tile(uint tile_id, uint tiles)
{
    const uint DIGIT_BITS = 8u;
    uint size = half_of(cuts_at(cuts_word(tile_id, u_most_buckets)), u_most_buckets);
    Tile tile = load_tile(indices_in_scratch(tile_id, size, tiles), size);
    for (uint shift = lowest_bit(); shift < u_end_bit; shift += DIGIT_BITS)
    {
        ItemWords digits;
        for (int k = 0; k < k_items; ++k)
            digits[k] = bits_from(ordinal_of(tile.keys[k]), shift) % (1u << DIGIT_BITS);
        Counters counters = count_digits(digits, 1u << DIGIT_BITS, Extent(size, 0u));
        permute(tile, order_by_digit(digits, counters, size));
    }

    ItemWords indices = indices_in_scratch(tile_id, rolled(size), tiles); // Again, so that they hold no registers.
    Values values = values_of(tile);
#if k_in_paired
    FOR_ITEMS(k, size)
        in_store(indices[k], uvec2(tile.keys[k], values[k]));
#else
    FOR_ITEMS(k, size)
        in_store(indices[k], tile.keys[k]);
#endif
#if in_values_GIVEN
    FOR_ITEMS(k, size)
        in_values_store(indices[k], values[k]);
#endif
}

// Where workgroups may wait, it returns once all tiles are sorted.
void sort_split_tiles(uint tiles)
{
    uint sorted = 0u;
    for (;; ++sorted)
    {
        request_job(OVERFLOW_QUEUE, workgroup + sorted * u_groups);
        uint tile_id = receive_job();
        if (tile_id >= tiles)
            break;
        sort_split_tile(tile_id, tiles);
        memoryBarrierBuffer();
    }
#if k_waits
    if (thread == 0u)
    {
        for (uint added = sorted; count_up(SORTED_TILES, added) + added < tiles;)
            added = 0u;
        memoryBarrierBuffer();
    }
    sync();
#endif
}

// A neighbouring workgroup may be writing the word's other half, or this same half with the same value.
void rewrite_cut(uint cut, uvec2 places, uint tiles)
{
    for (int q = 0; q < 2; ++q)
        for (bool is_written = own_tile(q) >= tiles; !is_written;)
        {
            uint at = cuts_word(own_tile(q), cut);
            uint word = cuts_at(at);
            uint rewritten = bitfieldInsert(word, places[q], int(cut % 2u) * 16, 16);
            is_written = atomicCompSwap(cuts_at(at), word, rewritten) == word;
        }
}

// Gives the workgroup a run of new buckets. The two ends of that run are sought in whole tiles, so that they come out
// the same for its neighbours. Each cut between them is sought from the one before, which takes only a few short steps.
Share cut_even_buckets(uint tiles)
{
    Cut low = Cut(0u, uvec2(0u));
    Cut high = cut_at(load_pieces(u_most_buckets, tiles) & 0xffffu);
    uint keys = high.rank;
    uint buckets = min(divide_up(keys, u_even_size), u_most_buckets);
    uint size = divide_up(keys, buckets);
    uint tolerance = min(TILE - size, size - 1u) / 2u;
    uint each = divide_up(buckets, u_groups);
    uint first = min(workgroup * each, buckets);
    uint end = min(first + each, buckets);

    Cut last = high;
    for (uint n = rolled(0u); both(n <= end - first, first < end); ++n)
    {
        uint cut = either(n == 0u, end, first + n - 1u); // In the order: end, first, first + 1, ...
        Cut found = find_cut(min(cut * size, keys), either(cut == buckets, 0u, tolerance), low, high, tiles);
        rewrite_cut(cut, found.places, tiles);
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
