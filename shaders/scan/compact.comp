// Writes the elements of `in` that match to `out`, in order, and their number to `total`.

#pragma hook predicate
#pragma view out total
#pragma argument u_room      // Of `out`, in elements.
#pragma constant k_indices   // Writes each element's index in place of its value.
#pragma constant k_partition // The elements that do not match follow the others.

#include "scan/staged_output.glsl"

// A bit for each item.
uint matches;

void load_tile(uint begin)
{
    in_load_rows(begin + item_position(0), ROW, in_count);
    matches = 0u;
    for (int n = 0; n < ITEMS; ++n)
        if (in_kept(n) && glu_predicate(in_items[n], index_for_user(begin + item_position(n), in_count)))
            matches |= 1u << n;
    matches &= present_items(begin);
}

Sum chunk_sum(int row)
{
    return uint(bitCount(bitfieldExtract(matches, row * k_chunk, k_chunk)));
}

void stage_row(uint begin, int row, Sum before, uint first)
{
    uint slot = before - first;
    for (int n = row * k_chunk; n < (row + 1) * k_chunk; ++n)
    {
        uint i = begin + item_position(n);
#if k_indices
        uint result = i;
#else
        out_Stored result = in_items[n];
#endif
        if ((matches & 1u << n) != 0u)
        {
            for (int w = 0; w < out_STORED_WORDS; ++w)
                staged(w, slot) = word_of(result, w);
            ++slot;
        }
#if k_partition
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
    out_Stored element = ZERO_WORDS(out_STORED_WORDS);
    for (int w = 0; w < out_STORED_WORDS; ++w)
        set_word(element, w, staged(w, slot));
    if (i < u_room)
        out_store(i, element);
}

void store_total(Sum total)
{
    total_at(0u) = total;
}
