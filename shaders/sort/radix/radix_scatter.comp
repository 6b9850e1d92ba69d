// One stable radix pass: sorts each tile by a digit on chip, and writes each digit's run to its place in the output.
// That place comes from looking back at earlier tiles if k_waits, and otherwise from the scanned `table`.

#pragma constant k_waits
#pragma constant k_shifts
#pragma argument u_shift u_digit_mask

#include "sort/tile/digit_sort.glsl"
#if k_waits
#include "sort/radix/onesweep.glsl"
#include "sort/radix/pairs_in_place.glsl"
#else
#include "sort/radix/table.glsl"
#endif

// From a position in the sorted tile to its index in the output, for each digit.
shared uint s_shifts[k_shifts];

uint tile_begin = 0u;

uint source_index(uint position)
{
    return tile_begin + position;
}

// Returns to each of the first DIGITS threads the position where its digit starts.
uint sort_tile_by_digit()
{
    FOR_ITEMS(k)
    {
        uint digit = bits_from(ordinal_of(keys[k]), u_shift) & u_digit_mask;
        entries[k] = entry_of(position_of(k) < tile_size ? digit : DIGITS - 1u, 0u);
    }
    uint digit_start = sort_by_digit();
    reorder_keys();
    reorder_values();
    return digit_start;
}

void scatter(uint shift)
{
    if (thread < DIGITS)
        s_shifts[thread] = shift;
    sync();
    FOR_ITEMS(k)
    {
        // Segment offsets that do not rise can make a table that points anywhere.
        uint i = s_shifts[tag_of(entries[k])] + position_of(k);
#if k_waits
        if (store_pair_in_place(k, i))
            continue;
#endif
        if (i < in_count && (k_waits != 0 || position_of(k) < tile_size))
            store_item(k, i);
    }
}

#if k_waits

uint start = 0u;
uint own_count;

// Padding inflates the last digit's count, but only in the last tile, which no other reads. It lands past the count.
void on_digit_counted(uint count)
{
    own_count = start + count;
    publish_count(own_count);
}

void main()
{
    tile_begin = workgroup * TILE;
    if (tile_begin >= in_count || skip_pass())
        return;
    if (!load_pairs_in_place(tile_begin))
    {
        load_keys(min(in_count - tile_begin, TILE));
        load_values();
    }
    if (workgroup == 0u)
        start = lower_digits();
    uint digit_start = sort_tile_by_digit();
    if (thread < DIGITS)
        start += look_back(own_count);
    scatter(start - digit_start);
}

#else

void on_digit_counted(uint count) {}

void main()
{
    for (uint index = workgroup; index < radix_tile_count(); index += u_groups)
    {
        RadixTile tile = radix_tile(index);
        if (tile.size == 0u)
            continue;
        tile_begin = tile.begin;
        load_keys(tile.size);
        load_values();
        uint start = tile.segment_begin - table_at(table_index(tile.segment_entry));
        if (thread < DIGITS)
            start += table_at(table_index(tile.entry + thread * tile.tiles));
        scatter(start - sort_tile_by_digit());
    }
}

#endif
