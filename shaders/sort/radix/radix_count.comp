// Counts the digits of each tile into `table`, for a radix pass in which no workgroup waits for another.

#pragma source in
#pragma view table_size  // Receives the number of entries, for the scan that follows.
#pragma constant k_items // Keys that a thread has in flight.
#pragma argument u_shift u_digit_mask

#include "sort/radix/table.glsl"
#include "core/ordinal.glsl"

STATIC_ASSERT(k_threads == 256); // One for each digit.

shared uint s_counts[k_threads];

void main()
{
    uint me = gl_LocalInvocationIndex;
    if (workgroup == 0u && me == 0u)
        table_size_at(0u) = radix_tile_count() * 256u;
    for (uint index = workgroup; index < radix_tile_count(); index += u_groups)
    {
        RadixTile tile = radix_tile(index);
        s_counts[me] = 0u;
        sync();
        for (uint first = me; first < tile.size; first += k_items * k_threads)
        {
            Key keys[k_items];
            for (int k = 0; k < k_items; ++k)
                keys[k] = in_load(tile.begin + min(first + k * k_threads, tile.size - 1u));
            for (int k = 0; k < k_items; ++k)
                if (first + k * k_threads < tile.size)
                    atomicAdd(s_counts[bits_from(ordinal_of(keys[k]), u_shift) & u_digit_mask], 1u);
        }
        sync();
        table_at(table_index(tile.entry + me * tile.tiles)) = s_counts[me];
    }
}
