// Second half of the bucket sort: gathers a bucket's pieces from `in`, and sorts them on chip into their place in
// `out`. The pieces come in input order, so the result is stable. Nothing is counted or scanned between the halves: a
// bucket starts at the sum of the cuts before it.

#pragma constant k_max_tiles_log2 k_max_tiles

#include "sort/sample/buckets.glsl"
#include "sort/tile/chip_sort.glsl"

// For each tile: where its piece starts in the bucket, and how far from there it lies in `in`.
shared uint s_piece_starts[k_max_tiles];
shared uint s_piece_shifts[k_max_tiles];

uint run_begin = 0u;

uint piece_index(uint position)
{
    uint piece = 0u;
    for (int step = k_max_tiles_log2 - 1; step >= 0; --step)
        piece += s_piece_starts[piece + (1u << step)] <= position ? 1u << step : 0u;
    return position + s_piece_shifts[piece];
}

uint source_index(uint position)
{
    return piece_index(run_begin + position);
}

// Where the element at `position` goes when its sorted run, of `run` elements, is merged with the neighbouring one.
uint merged_position(uint first, uint size, uint run, uint position)
{
    Ordinal ordinal = ordinal_of(out_read(first + position));
    uint pair = position / (2u * run) * 2u * run;
    bool left = position - pair < run;
    uint other = left ? min(pair + run, size) : pair;
    uint low = other;
    uint high = min(other + run, size);
    while (low < high)
    {
        uint middle = (low + high) / 2u;
        Ordinal rival = ordinal_of(out_read(first + middle));
        if (precedes(rival, ordinal, !left))
            low = middle + 1u;
        else
            high = middle;
    }
    return position - (left ? 0u : run) + low - other;
}

// The way out for a bucket larger than a tile, which an unlucky sample can make. Its sorted runs are merged in pairs,
// through the space that its pieces have left.
void merge_runs(uint first, uint size)
{
    for (uint run = TILE; run < size; run *= 2u)
    {
        memoryBarrierBuffer();
        barrier();
        for (uint position = thread; position < size; position += k_threads)
        {
            uint i = piece_index(merged_position(first, size, run, position));
            in_store(i, out_read(first + position));
#if out_values_GIVEN
            in_values_store(i, out_values_read(first + position));
#endif
        }
        memoryBarrierBuffer();
        barrier();
        for (uint position = thread; position < size; position += k_threads)
        {
            uint i = piece_index(position);
            out_store(first + position, in_load(i));
#if out_values_GIVEN
            out_values_store(first + position, in_values_load(i));
#endif
        }
    }
}

void main()
{
    if (workgroup >= bucket_count())
        return;

    uvec2 piece = uvec2(0u);
    if (thread < tile_count())
    {
        piece.y = cuts_at(cut_index(thread, workgroup));
        if (workgroup > 0u)
            piece.x = cuts_at(cut_index(thread, workgroup - 1u));
    }
    uint first, size;
    uint start = workgroup_scan(piece.y - piece.x, size);
    if (thread < k_max_tiles)
    {
        s_piece_starts[thread] = start;
        s_piece_shifts[thread] = thread * u_tile + piece.x - start;
    }
    workgroup_scan(piece.x, first);

    for (run_begin = 0u; run_begin < size; run_begin += TILE)
    {
        load_keys(min(size - run_begin, TILE));
        load_values();
        sort_tile();
        store_run(first + run_begin);
    }
    merge_runs(first, size);
}
