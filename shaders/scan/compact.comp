// Writes the elements of `in` that match to `out`, in order, and their number to `total`.

#pragma hook predicate
#pragma view out total
#pragma argument u_room      // The capacity of `out`, in elements.
#pragma constant k_indices   // Writes each element's index in place of its value.
#pragma constant k_partition // The elements that do not match follow the others.
#pragma constant k_in_place  // `out` is `in`. Only for a single pass: see compact_records.comp.

#include "scan/shared_output.glsl"

// A bit for each item. An item that the source's filter drops is in neither mask.
uint matches;
uint others;

void load_tile(uint begin)
{
    in_load_rows(begin + item_position(0), ROW, in_count);
    matches = 0u;
    uint present = present_items(begin);
    for (int n = 0; n < ITEMS; ++n)
        if (!in_kept(n))
            present &= ~(1u << n);
        else if (glu_predicate(in_items[n], index_for_user(begin + item_position(n), in_count)))
            matches |= 1u << n;
    matches &= present;
    others = present & ~matches;
#if k_in_place
    groupMemoryBarrier(); // Waits for all loads, even those that the predicate has not used.
#endif
}

// The second tally, if there is one, counts the others. With no filter their number follows from the index.
Sum chunk_sum(int row)
{
    return Sum(bitCount(bitfieldExtract(uvec2(matches, others), row * k_chunk, k_chunk)));
}

void pack_row(uint begin, int row, Sum before, uint first)
{
    uint slot = tally_of(before) - first;
#if k_partition && in_FILTERED
    uint place = tally_of(grand_total) + before_tile.y + before.y;
#elif k_partition
    uint place = grand_total + begin + item_position(row * k_chunk) - (before_tile + before);
#endif
    for (int n = row * k_chunk; n < (row + 1) * k_chunk; ++n)
    {
#if k_indices
        uint result = begin + item_position(n);
#else
        out_Stored result = in_items[n];
#endif
        if ((matches & 1u << n) != 0u)
        {
            for (int w = 0; w < out_STORED_WORDS; ++w)
                slot_word(w, slot) = word_of(result, w);
            ++slot;
        }
#if k_partition
        else if ((others & 1u << n) != 0u)
        {
            if (place < u_room)
                out_store(place, result);
            ++place;
        }
#endif
    }
}

void store_slot(uint i, uint slot)
{
    out_Stored element = ZERO_WORDS(out_STORED_WORDS);
    for (int w = 0; w < out_STORED_WORDS; ++w)
        set_word(element, w, slot_word(w, slot));
    if (i < u_room)
        out_store(i, element);
}

void store_total(Sum total)
{
    total_at(0u) = tally_of(total);
}
