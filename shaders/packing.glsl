// For scans that write only some items, to the places that the tally gives. They are packed in shared memory first, so
// that the stores coalesce, and written whenever the next row would not fit.

#include "scan_tiles.glsl"

// Stages the row's items. `before` is the sum of all earlier elements, and `first` is the tally of slot 0.
void stage_row(uint begin, int row, Sum before, uint first);
void store_staged(uint i, uint slot);

#define staged(w, slot) s_words[(w) * STAGE + (slot)]

shared uint s_row_starts[ROWS + 1];

void flush(uint first, uint end)
{
    sync();
    for (uint i = first + thread; i < end; i += THREADS)
        store_staged(i, i - first);
    sync();
}

void store_tile(uint begin, Sum before, Sum tile_sum)
{
#if STAGED_WORDS > 0
    Sum befores[ROWS];
    for (int row = 0; row < ROWS; ++row)
        befores[row] = join(before, before_chunk(row));
    if (thread <= ROWS)
    {
        Sum before_row = thread < ROWS ? chunk_slot(thread % ROWS * THREADS) : tile_sum;
        s_row_starts[thread] = tally_of(before) + tally_of(before_row);
    }
    sync();

    uint first = tally_of(before);
    for (int row = 0; row < ROWS; ++row)
    {
        if ((row + 1) * ROW > STAGE && s_row_starts[row + 1] - first > STAGE)
        {
            uint end = s_row_starts[row];
            flush(first, end);
            first = end;
        }
        stage_row(begin, row, befores[row], first);
    }
    flush(first, tally_of(before) + tally_of(tile_sum));
#endif
}
