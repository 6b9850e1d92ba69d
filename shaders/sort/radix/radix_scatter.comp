// One stable radix pass: sorts each tile by a digit in shared memory, and writes each digit's run to its place in the
// output. That place comes from looking back at earlier tiles if k_waits, and otherwise from the scanned `table`.

#pragma count in
#pragma constant k_waits
#pragma argument u_shift u_digit_mask
#pragma argument u_loads_values u_stores_keys // To sort indices: 0 in the first pass and the last pass, respectively.

const uint DIGITS = 256u;
STATIC_ASSERT(k_threads >= DIGITS);

#include "sort/tile/digit_sort.glsl"
#include "sort/tile/load_store.glsl"
#if k_waits
#include "sort/radix/onesweep.glsl"
#include "sort/radix/pairs_in_place.glsl"
#else
#include "sort/radix/table.glsl"
#endif

// What s_overlay holds in each phase:
//
//     order by digit    | counters, and then the sorted entries |
//     permute           | a word of each item                   |
STATIC_ASSERT(max(DIGIT_SORT_WORDS, PERMUTE_WORDS) <= USABLE_WORDS);

// For each digit, the offset to add to a position in the sorted tile to get its index in the output.
shared uint s_moves[DIGITS];

ItemWords digits_of(Tile tile)
{
    ItemWords digits;
    for (int k = 0; k < k_items; ++k)
        digits[k] = bits_from(ordinal_of(tile.keys[k]), u_shift) & u_digit_mask;
    return digits;
}

Tile load_run(Span span)
{
    Tile tile = load_keys(span);
    if (u_loads_values != 0u)
        load_values(tile);
    return tile;
}

// Thread d passes the `move` of digit d: see s_moves.
ItemWords output_indices(Tile sorted, uint move)
{
    if (thread < DIGITS)
        s_moves[thread] = move;
    sync();
    ItemWords indices = digits_of(sorted);
    for (int k = 0; k < k_items; ++k)
        indices[k] = s_moves[indices[k]] + clamped_position(k, sorted.extent.size);
    return indices;
}

void store_items(Tile tile, ItemWords indices)
{
    if (u_stores_keys != 0u)
        store_keys(tile, indices);
    store_values(tile, indices);
}

#if k_waits

void main()
{
    uint begin = workgroup * TILE;
    if (begin >= in_count || changes_nothing())
        return;
    uint size = min(in_count - begin, TILE);
    Tile tile = empty_tile(size);
    if (!load_in_place(begin, tile))
        tile = load_run(Span(begin, size));
    uint start = workgroup == 0u ? lower_digits() : 0u;

    ItemWords entries = digits_of(tile);
    Counters counters = count_digits(entries, DIGITS, tile.extent);
    uint run_begin = digit_start(counters, thread);
    uint own_count = start + digit_start(counters, thread + 1u) - run_begin;
    if (thread < DIGITS)
        publish_count(own_count);
    permute(tile, order_by_digit(entries, counters, size));
    if (thread < DIGITS)
        start += look_back(own_count);

    ItemWords indices = output_indices(tile, start - run_begin);
    if (!store_in_place(tile, indices))
        store_items(tile, indices);
}

#else

void main()
{
    for (uint index = workgroup; index < radix_tile_count(); index += u_groups)
    {
        RadixTile place = radix_tile(index);
        if (place.size == 0u)
            continue;
        Tile tile = load_run(Span(place.begin, place.size));
        uint start = place.segment_begin - table_at(table_index(place.segment_entry));
        if (thread < DIGITS)
            start += table_at(table_index(place.entry + thread * place.tiles));

        ItemWords entries = digits_of(tile);
        Counters counters = count_digits(entries, DIGITS, tile.extent);
        uint run_begin = digit_start(counters, thread);
        permute(tile, order_by_digit(entries, counters, place.size));

        // Segment offsets that are out of order can make a table that points anywhere.
        ItemWords indices = output_indices(tile, start - run_begin);
        for (int k = 0; k < k_items; ++k)
            indices[k] = min(indices[k], in_count - 1u);
        store_items(tile, indices);
    }
}

#endif
