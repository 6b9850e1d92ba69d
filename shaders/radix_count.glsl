// Counts the digits of each tile into `table`, for a radix pass that does not wait.

#include "radix_tiles.glsl"
#include "sort_key.glsl"

#if THREADS != 256
#error One thread per digit
#endif

shared uint s_counts[THREADS];

void main()
{
    uint me = gl_LocalInvocationIndex;
    for (uint index = u_group; index < radix_tile_count(); index += u_groups)
    {
        RadixTile tile = radix_tile(index);
        s_counts[me] = 0u;
        sync();
        for (uint first = me; first < tile.size; first += ITEMS * THREADS)
        {
            Key keys[ITEMS];
            for (int k = 0; k < ITEMS; ++k)
                keys[k] = in_load(tile.begin + min(first + k * THREADS, tile.size - 1u));
            for (int k = 0; k < ITEMS; ++k)
                if (first + k * THREADS < tile.size)
                    atomicAdd(s_counts[bits_from(ordinal_of(keys[k]), u_shift) & u_digit_mask], 1u);
        }
        sync();
        table_at(table_index(tile.entry + me * tile.tiles)) = s_counts[me];
    }
}
