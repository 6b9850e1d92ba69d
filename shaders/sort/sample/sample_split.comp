// First half of the sample sort: groups each tile of `in` by bucket, stably, into the same place in `out`.

#pragma constant k_of_sample // The elements are a large sample, and not all the keys.
#pragma argument u_least_tile u_most_tile

#include "sort/sample/bucket_search.glsl"
#include "sort/sample/prefetch.glsl"
#include "sort/tile/digit_sort.glsl"

void note_cuts(uint tile)
{
    uint bucket = 2u * thread;
    if (bucket < buckets)
    {
        uvec3 starts = uvec3(digit_start(bucket), digit_start(bucket + 1u), digit_start(bucket + 2u));
        cuts_at(cuts_word(tile, bucket)) = starts.y | starts.z << 16;
        for (int j = 0; j < 2; ++j)
            atomicAdd(size_of_own_bucket(j), starts[j + 1] - starts[j]);
    }
}

void load_tile(uint begin, uint size)
{
    begin_run(begin, min(elements - begin, size));
#if k_of_sample
    FOR_ITEMS(k)
        entries[k] = index_of(entries[k]);
#endif
    load_items();
}

void split_tile(uint tile, uint size)
{
    uint begin = tile * size;
    find_buckets(begin);
    // All workgroups load at about the same time, and then all compute. This keeps the memory busy in between.
    begin_prefetch(begin + u_groups * size, min(begin + (u_groups + 1u) * size, elements));
    count_digits(uint(findMSB(buckets - 1u) + 1));
    note_cuts(tile);
    place_by_digit();
    move_items(false);
    end_prefetch();
    store_run(begin);
}

void main()
{
    bool is_needed = samples_GIVEN == 0 || is_set(UNSORTED_FLAG);
    draw_splitters();
    if (k_of_sample != 0 && !is_needed)
        return;

    // Each workgroup gets as many tiles.
    uint even_tiles = roughly_divide_up(elements, u_most_tile * u_groups) * u_groups;
    uint size = clamp(roughly_divide_up(elements, even_tiles * TEAM) * TEAM, u_least_tile, u_most_tile);
    for (uint tile = workgroup; tile * size < elements; tile += u_groups)
    {
        load_tile(tile * size, size);
        // While the first tile is on its way.
        if (tile == workgroup)
        {
            sort_splitters();
            index_splitters();
            if (!is_needed)
                return;
        }
        split_tile(tile, size);
    }

    if (workgroup + thread == 0u)
        for (uint word = 0u; word <= TILES_SORTED; ++word)
            cuts_at(word) = word == ELEMENTS ? elements : word == TILE_SIZE ? size : word == BUCKETS ? buckets : 0u;
}
