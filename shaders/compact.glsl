// Writes the elements of `in` that match, or their INDICES, to the first u_room elements of `out`. With PARTITION the
// rest follow them.

#include "scan_tiles.glsl"

bool glu_test(in_Element x, uint i);

uint matches;

// A row's survivors are packed here first, so that the stores coalesce.
shared out_Element s_packed[ROW];

void load_tile(uint begin, uint count)
{
    in_load_rows(begin + item_position(0), ROW, count);
    matches = 0u;
    for (int n = 0; n < ITEMS; ++n)
        if (begin + item_position(n) < count && glu_test(in_items[n], begin + item_position(n)))
            matches |= 1u << n;
}

Sum item_term(int n, uint i)
{
    return matches >> n & 1u;
}

void store_packed(uint from, uint to, uint first)
{
    for (uint j = from + thread; j < to && first + j < u_room; j += THREADS)
        out_store(first + j, s_packed[j]);
}

void store_tile(uint begin, uint count, Sum before, Sum tile_sum)
{
    for (int row = 0; row < ROWS; ++row)
    {
        uint earlier = before_row(row);
        uint kept = (row + 1 < ROWS ? before_row((row + 1) % ROWS) : tile_sum) - earlier;
        uint rank = before_chunk(row) - earlier;
        for (int n = row * CHUNK; n < (row + 1) * CHUNK; ++n)
        {
#if INDICES
            uint result = begin + item_position(n);
#else
            out_Element result = in_items[n];
#endif
#if DIRECT
            if (item_term(n, 0u) != 0u && before + earlier + rank < u_room)
                out_store(before + earlier + rank, result);
#else
            if (item_term(n, 0u) != 0u)
                s_packed[rank] = result;
#endif
#if PARTITION
            else
                s_packed[kept + item_position(n) % ROW - rank] = result;
#endif
            rank += item_term(n, 0u);
        }
#if !DIRECT
        sync();
        store_packed(0u, kept, before + earlier);
#if PARTITION
        uint row_begin = min(begin + row * ROW, count);
        store_packed(kept, min(count - row_begin, ROW), grand_total + row_begin - (before + earlier) - kept);
#endif
        sync();
#endif
    }
}

void store_total(Sum total)
{
    total_at(0u) = total;
}
