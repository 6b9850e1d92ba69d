// Scans `in` to `out`, exclusive or INCLUSIVE, whole or SEGMENTED. With REDUCES, `out` gets only each segment's total.

#include "scan_tiles.glsl"
#include "term.glsl"
#if SEGMENTED
#include "segment_heads.glsl"
#endif

void load_tile(uint begin, uint count)
{
    in_load_rows(begin + item_position(0), ROW, count);
#if SEGMENTED
    mark_heads(begin);
#endif
}

Sum item_term(int n, uint i)
{
#if SEGMENTED
    return make_sum(term_value(in_items[n], i), uint(is_head(item_position(n))));
#else
    return make_sum(term_value(in_items[n], i), 0u);
#endif
}

#if REDUCES

void store_tile(uint begin, uint count, Sum before, Sum tile_sum)
{
    for (int row = 0; row < ROWS; ++row)
    {
        Sum sum = join(before, before_chunk(row));
        for (int n = row * CHUNK; n < (row + 1) * CHUNK; ++n)
        {
            uint position = item_position(n);
            if (begin + position < count)
            {
                sum = join(sum, item_term(n, begin + position));
                if (is_head(position + 1u) || begin + position + 1u == count)
                {
                    uint segment = segment_at(begin, position);
                    if (segment < segment_count())
                        out_store(segment, value_of(sum));
                }
            }
        }
    }
}

#else

void store_tile(uint begin, uint count, Sum before, Sum tile_sum)
{
#if SEGMENTED
    uvec2 covered = uvec2(boundary(0u), boundary(segment_count()));
#else
    uvec2 covered = uvec2(0u, count);
#endif
    for (int row = 0; row < ROWS; ++row)
    {
        uint first = begin + item_position(row * CHUNK);
        Sum sum = join(before, before_chunk(row));
        for (int k = 0; k < CHUNK; ++k)
        {
            Sum term = item_term(row * CHUNK + k, first + k);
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
