// Finds the runs of equal keys in `in`. Writes their number to `total` and, where those views exist, their first keys
// to `out` and the reduction of their `values` to `out_values`, for the first u_room runs.
//
// The tally counts run heads. So at a head, the sum before it holds both its place and the previous run's value.

#include "scan_tiles.glsl"

uint heads;

// On the bits, since GLSL promises nothing for NaNs and may flush denormals.
bool same_key(in_Element a, in_Element b)
{
#if FLOAT_KEY
    uint high = word_of(a | b, in_WORDS - 1) & 0x7fffffffu;
    uint low = in_WORDS == 2 ? word_of(a | b, 0) : 0u;
    if ((high | low) == 0u)
        return true;
    bool is_nan = (high | uint(low != 0u)) > (in_WORDS == 2 ? 0x7ff00000u : 0x7f800000u);
    return a == b && !is_nan;
#else
    return a == b;
#endif
}

void load_tile(uint begin, uint count)
{
    in_load_rows(begin + item_position(0), ROW, count);
#if SUM_VALUE > 0
    values_load_rows(begin + item_position(0), ROW, count);
#endif
    in_Element previous[ROWS];
    for (int row = 0; row < ROWS; ++row)
        previous[row] = in_load(clamp(begin + item_position(row * CHUNK), 1u, max(count, 1u)) - 1u);

    heads = 0u;
    for (int n = 0; n < ITEMS; ++n)
    {
        uint i = begin + item_position(n);
        bool differs = !same_key(previous[n / CHUNK], in_items[n]);
        heads |= uint(i < count && (i == 0u || differs)) << n;
        previous[n / CHUNK] = in_items[n];
    }
}

Sum item_term(int n, uint i)
{
#if SUM_VALUE > 0
    return make_sum(values_items[n], heads >> n & 1u);
#else
    return tally_sum(heads >> n & 1u);
#endif
}

void store_finished_run(Sum sum)
{
#if SUM_VALUE > 0
    if (tally_of(sum) - 1u < u_value_room)
        out_values_store(tally_of(sum) - 1u, value_of(sum));
#endif
}

void store_tile(uint begin, uint count, Sum before, Sum tile_sum)
{
#ifdef out_WORDS
    for (int row = 0; row < ROWS; ++row)
    {
        Sum sum = join(before, before_chunk(row));
        for (int n = row * CHUNK; n < (row + 1) * CHUNK; ++n)
        {
            if ((heads >> n & 1u) != 0u)
            {
                store_finished_run(sum);
                if (tally_of(sum) < u_room)
                    out_store(tally_of(sum), in_items[n]);
            }
            sum = join(sum, item_term(n, 0u));
        }
    }
#endif
}

void store_total(Sum total)
{
    store_finished_run(total);
    total_at(0u) = tally_of(total);
}
