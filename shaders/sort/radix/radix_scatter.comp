// One stable radix pass: sorts each tile by a digit on chip, and writes each digit's run to its place in the output.
// That place comes from looking back at earlier tiles if k_waits, and otherwise from the scanned `table`.

#pragma count in
#pragma constant k_waits
#pragma argument u_shift u_digit_mask

#if k_threads < 256
#error Each digit needs a thread
#endif

const uint DIGITS = 256u;

#include "sort/tile/digit_sort.glsl"
#if k_waits
#include "sort/radix/onesweep.glsl"
#include "sort/radix/pairs_in_place.glsl"
#else
#include "sort/radix/table.glsl"
#endif

// From a position in the sorted tile to its index in the output, for each digit.
shared uint s_shifts[DIGITS];

uint digit_of_key(int k)
{
    return bits_from(ordinal_of(keys[k]), u_shift) & u_digit_mask;
}

// Returns to each of the first DIGITS threads the positions where its digit's run will begin and end.
uvec2 count_tile()
{
    FOR_ITEMS(k)
        entries[k] = digit_of_key(k);
    count_digits(8u);
    return thread < DIGITS ? uvec2(digit_start(thread), digit_start(thread + 1u)) : uvec2(0u);
}

void order_tile()
{
    place_by_digit();
    move_items(false);
    fetch_wide_values();
}

void scatter(uint shift)
{
    if (thread < DIGITS)
        s_shifts[thread] = shift;
    sync();
    FOR_ITEMS(k)
    {
        uint i = s_shifts[digit_of_key(k)] + clamped_position(k);
#if k_waits
        if (!store_pair_in_place(k, i))
            store_item(k, i);
#else
        // Segment offsets that do not rise can make a table that points anywhere.
        store_item(k, min(i, in_count - 1u));
#endif
    }
}

#if k_waits

void main()
{
    uint begin = workgroup * TILE;
    if (begin >= in_count || skip_pass())
        return;
    if (!load_pairs_in_place(begin))
        load_run(begin, min(in_count - begin, TILE));
    uint start = workgroup == 0u ? lower_digits() : 0u;
    uvec2 run = count_tile();
    uint own_count = start + run.y - run.x;
    if (thread < DIGITS)
        publish_count(own_count);
    order_tile();
    if (thread < DIGITS)
        start += look_back(own_count);
    scatter(start - run.x);
}

#else

void main()
{
    for (uint index = workgroup; index < radix_tile_count(); index += u_groups)
    {
        RadixTile tile = radix_tile(index);
        if (tile.size == 0u)
            continue;
        load_run(tile.begin, tile.size);
        uint start = tile.segment_begin - table_at(table_index(tile.segment_entry));
        if (thread < DIGITS)
            start += table_at(table_index(tile.entry + thread * tile.tiles));
        uvec2 run = count_tile();
        order_tile();
        scatter(start - run.x);
    }
}

#endif
