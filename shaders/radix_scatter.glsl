// One stable radix pass: sorts each tile by a digit on chip, and writes each digit's run to its place in the output.
// That place comes from looking back at earlier tiles if WAITS, and otherwise from the scanned `table`.

#include "digit_sort.glsl"
#if WAITS
#include "onesweep.glsl"
#else
#include "radix_tiles.glsl"
#endif
#if defined(IN_FOLDED) || defined(OUT_FOLDED)
#include "folding.glsl"
#endif

// From a position in the sorted tile to its index in the output, for each digit.
shared uint s_shifts[DIGITS];

uint tile_begin;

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
        sources[k] = (position_of(k) < tile_size ? digit : DIGITS - 1u) << 16;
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
        // Offsets that fall can make a table that points anywhere.
        uint i = s_shifts[sources[k] >> 16] + position_of(k);
#ifdef OUT_FOLDED
        if (store_folded(k, i))
            continue;
#endif
        if (i < in_count && (WAITS != 0 || position_of(k) < tile_size))
            store_item(k, i);
    }
}

#if WAITS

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
    tile_begin = u_group * TILE;
    if (tile_begin >= in_count || skip_pass())
        return;
#ifdef IN_FOLDED
    if (!load_folded(tile_begin))
#endif
    {
        load_keys(min(in_count - tile_begin, TILE));
        load_values();
    }
    if (u_group == 0u)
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
    for (uint index = u_group; index < radix_tile_count(); index += u_groups)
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
