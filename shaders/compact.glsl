// Writes the elements of `in` that match, or their INDICES, to the first u_room elements of `out`. With PARTITION the
// rest follow them.

#include "packing.glsl"

bool glu_test(in_Element x, uint i);

uint matches;

void load_tile(uint begin)
{
    in_load_rows(begin + item_position(0), ROW, in_count);
    matches = 0u;
    for (int n = 0; n < ITEMS; ++n)
        if (glu_test(in_items[n], predicate_index(begin, n)))
            matches |= 1u << n;
    matches &= present_items(begin);
}

Sum chunk_sum(int row)
{
    return uint(bitCount(bitfieldExtract(matches, row * CHUNK, CHUNK)));
}

void stage_row(uint begin, int row, Sum before, uint first)
{
    uint slot = before - first;
    for (int n = row * CHUNK; n < (row + 1) * CHUNK; ++n)
    {
        uint i = begin + item_position(n);
#if INDICES
        uint result = i;
#else
        out_Element result = in_items[n];
#endif
        if ((matches & 1u << n) != 0u)
        {
            for (int w = 0; w < out_WORDS; ++w)
                staged(w, slot) = word_of(result, w);
            ++slot;
        }
#if PARTITION
        else
        {
            uint place = grand_total + i - (before_tile + first + slot);
            if (i < in_count && place < u_room)
                out_store(place, result);
        }
#endif
    }
}

void store_staged(uint i, uint slot)
{
    out_Element element;
    for (int w = 0; w < out_WORDS; ++w)
        set_word(element, w, staged(w, slot));
    if (i < u_room)
        out_store(i, element);
}

void store_total(Sum total)
{
    total_at(0u) = total;
}
