// Writes the elements of `in` that match, or their INDICES, to the first u_room elements of `out`. With PARTITION the
// rest follow them.

#include "scan_tiles.glsl"

bool glu_test(uint x[in_WORDS], uint i);

uint elements[ITEMS][in_WORDS];
uint matches;

// Survivors are packed here first, so that the stores coalesce.
shared uint s_packed[TILE][out_WORDS];

void load_tile(uint begin, uint count)
{
    in_load_rows(begin + item_position(0), ROW, count, elements);
    matches = 0u;
    for (int n = 0; n < ITEMS; ++n)
        if (begin + item_position(n) < count && glu_test(elements[n], begin + item_position(n)))
            matches |= 1u << n;
}

Sum item_term(int n, uint i)
{
    return tally_sum(matches >> n & 1u);
}

void store_tile(uint begin, uint count, Sum before, Sum tile_sum)
{
    uint kept = tally_of(tile_sum);
    for (int row = 0; row < ROWS; ++row)
    {
        uint rank = tally_of(before_chunk(row));
        for (int n = row * CHUNK; n < (row + 1) * CHUNK; ++n)
        {
#if INDICES
            uint result[1] = uint[1](begin + item_position(n));
#else
            uint result[out_WORDS] = elements[n];
#endif
            if ((matches >> n & 1u) != 0u)
                s_packed[rank++] = result;
#if PARTITION
            else
                s_packed[kept + item_position(n) - rank] = result;
#endif
        }
    }
    sync();

    uint first = tally_of(before);
    for (uint j = thread; j < kept && first + j < u_room; j += THREADS)
        out_store(first + j, s_packed[j]);
#if PARTITION
    first = tally_of(grand_total) + begin - tally_of(before) - kept;
    for (uint j = kept + thread; j < min(count - begin, TILE) && first + j < u_room; j += THREADS)
        out_store(first + j, s_packed[j]);
#endif
}

void store_total(Sum total)
{
    total_at(0u) = tally_of(total);
}
