// Scans `in` to `out`, exclusive or INCLUSIVE, whole or SEGMENTED. With REDUCES, `out` gets only each segment's total.

#include "scan_tiles.glsl"
#include "term.glsl"
#if SEGMENTED
#include "segment_heads.glsl"
#endif

Value terms[ITEMS];

void load_tile(uint begin)
{
    in_load_rows(begin + item_position(0), ROW, in_count);
#if SEGMENTED
    mark_heads(begin);
#endif
    for (int n = 0; n < ITEMS; ++n)
        terms[n] = term_value(in_items[n], predicate_index(begin, n));
    if (begin + TILE > in_count)
        for (int n = 0; n < ITEMS; ++n)
            terms[n] = begin + item_position(n) < in_count ? terms[n] : glu_identity();
}

Sum item_term(int n)
{
#if SEGMENTED
    return make_sum(terms[n], uint(is_head(item_position(n))));
#else
    return terms[n];
#endif
}

Sum chunk_sum(int row)
{
    Sum sum = item_term(row * CHUNK);
    for (int k = 1; k < CHUNK; ++k)
        sum = join(sum, item_term(row * CHUNK + k));
    return sum;
}

#if REDUCES

void store_tile(uint begin, Sum tile_sum)
{
    finish_scan(tile_sum);
    for (int row = 0; row < ROWS; ++row)
    {
        Sum sum = join(before_tile, before_chunk(row));
        for (int n = row * CHUNK; n < (row + 1) * CHUNK; ++n)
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
#if SEGMENTED
    uvec2 covered = uvec2(boundary(0u), boundary(segment_count()));
#else
    uvec2 covered = uvec2(0u, in_count);
#endif
    for (int row = 0; row < ROWS; ++row)
    {
        uint first = begin + item_position(row * CHUNK);
        Sum sum = join(before_tile, before_chunk(row));
        for (int k = 0; k < CHUNK; ++k)
        {
            Sum term = item_term(row * CHUNK + k);
#if INCLUSIVE
            out_chunk[k] = value_of(join(sum, term));
#else
            out_chunk[k] = value_of(tally_of(term) != 0u ? empty_sum() : sum);
#endif
            sum = join(sum, term);
        }
        out_store_chunk(first, covered.x, covered.y);
    }
}

#endif

void store_total(Sum total)
{
#ifdef total_WORDS
    total_store(0u, value_of(total));
#endif
}
