// Scans `in` to `out`.

#pragma view out
#pragma view total             // Optional: gets the sum of all elements.
#pragma constant k_inclusive
#pragma constant k_segmented
#pragma constant k_totals_only // `out` gets only the sum of each segment.

#include "scan/tiles.glsl"
#if k_segmented
#include "scan/segment_heads.glsl"
#endif

Value terms[ITEMS];

void load_tile(uint begin)
{
    in_load_rows(begin + item_position(0), ROW, in_count);
#if k_segmented
    mark_heads(begin);
#endif
    for (int n = 0; n < ITEMS; ++n)
        terms[n] = in_kept(n) ? in_items[n] : identity();
    if (begin + TILE > in_count)
        for (int n = 0; n < ITEMS; ++n)
            terms[n] = begin + item_position(n) < in_count ? terms[n] : identity();
}

Sum item_term(int n)
{
#if k_segmented
    return make_sum(terms[n], uint(is_head(item_position(n))));
#else
    return terms[n];
#endif
}

Sum chunk_sum(int row)
{
    Sum sum = item_term(row * k_chunk);
    for (int k = 1; k < k_chunk; ++k)
        sum = join(sum, item_term(row * k_chunk + k));
    return sum;
}

#if k_totals_only

void store_tile(uint begin, Sum tile_sum)
{
    finish_scan(tile_sum);
    for (int row = 0; row < k_rows; ++row)
    {
        Sum sum = join(before_tile, before_chunk(row));
        for (int n = row * k_chunk; n < (row + 1) * k_chunk; ++n)
        {
            uint position = item_position(n);
            sum = join(sum, item_term(n));
            if (is_head(position + 1u))
            {
                uint segment = segment_at(begin, position);
                if (segment < segment_count())
                    out_store(segment, value_of(sum));
            }
        }
    }
}

#else

void store_tile(uint begin, Sum tile_sum)
{
    finish_scan(tile_sum);
#if k_segmented
    uvec2 covered = uvec2(boundary(0u), boundary(segment_count()));
#else
    uvec2 covered = uvec2(0u, in_count);
#endif
    for (int row = 0; row < k_rows; ++row)
    {
        uint first = begin + item_position(row * k_chunk);
        Sum sum = join(before_tile, before_chunk(row));
        for (int k = 0; k < k_chunk; ++k)
        {
            Sum term = item_term(row * k_chunk + k);
#if k_inclusive
            out_set_in_chunk(k, value_of(join(sum, term)));
#else
            out_set_in_chunk(k, value_of(tally_of(term) != 0u ? empty_sum() : sum));
#endif
            sum = join(sum, term);
        }
        out_store_chunk(first, covered.x, covered.y);
    }
}

#endif

void store_total(Sum total)
{
#if total_GIVEN
    total_store(0u, value_of(total));
#endif
}
