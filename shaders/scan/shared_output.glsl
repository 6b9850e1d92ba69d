// For scans that write only some items, to the places that the tally gives. The items are packed in shared memory
// first, so that the stores coalesce, and written whenever the next row would not fit.

#pragma constant k_shared_slots // Output elements that fit in shared memory: at least a row.
#pragma constant k_slot_words   // Words per element, or 0 if there is no output.

#include "scan/tiles.glsl"

// Packs a row into shared memory. `before` sums the tile's earlier elements, and slot 0 is the tile's output `first`.
void pack_row(uint begin, int row, Sum before, uint first);
void store_slot(uint i, uint slot);

#define slot_word(w, slot) s_words[(w) * k_shared_slots + (slot)]

shared uint s_row_ends[k_rows];

void flush(uint first, uint end)
{
    sync();
    for (uint slot = thread; slot < end - first; slot += k_threads)
        store_slot(tally_of(before_tile) + first + slot, slot);
    sync();
}

bool row_fits(int row, uint first)
{
    return (row + 1) * ROW <= k_shared_slots || s_row_ends[row] - first <= k_shared_slots;
}

void store_tile(uint begin, Sum tile_sum)
{
#if k_slot_words == 0
    finish_scan(tile_sum);
#else
    sync();
    Sum befores[k_rows];
    for (int row = 0; row < k_rows; ++row)
        befores[row] = before_chunk(row);
    if (thread < k_rows)
        s_row_ends[thread] = tally_of(thread + 1u < k_rows ? chunk_slot((thread + 1u) % k_rows * k_threads) : tile_sum);
    sync();

    for (int row = 0; row < k_rows; ++row)
        if (row_fits(row, 0u))
            pack_row(begin, row, befores[row], 0u);
    finish_scan(tile_sum);

    uint first = 0u;
    for (int row = 1; row < k_rows; ++row)
        if (!row_fits(row, 0u))
        {
            if (!row_fits(row, first))
            {
                flush(first, s_row_ends[row - 1]);
                first = s_row_ends[row - 1];
            }
            pack_row(begin, row, befores[row], first);
        }
    flush(first, tally_of(tile_sum));
#endif
}
