// Finds the runs of equal keys in `in`. Writes their number to `total` and, where those views exist, their first keys
// to `out` and the reduction of their `values` to `out_values`, as far as there is room.
//
// The tally counts run heads. So at a head, the sum before it holds both its place and the previous run's value.

#include "packing.glsl"

uint heads;

// On the bits, since GLSL promises nothing for NaNs and may flush denormals.
bool same_key(in_Element a, in_Element b)
{
#if FLOAT_KEY
    uint high = word_of(a | b, in_WORDS - 1) & 0x7fffffffu;
    uint low = in_WORDS == 2 ? word_of(a | b, 0) : 0u;
    bool is_nan = (high | uint(low != 0u)) > (in_WORDS == 2 ? 0x7ff00000u : 0x7f800000u);
    return (high | low) == 0u || (a == b && !is_nan);
#else
    return a == b;
#endif
}

void load_tile(uint begin)
{
    in_load_rows(begin + item_position(0), ROW, in_count);
#if SUM_VALUE > 0
    values_load_rows(begin + item_position(0), ROW, in_count);
#endif
    in_Element previous[ROWS];
    for (int row = 0; row < ROWS; ++row)
        previous[row] = in_load(clamp(begin + item_position(row * CHUNK), 1u, max(in_count, 1u)) - 1u);

    heads = uint(begin + item_position(0) == 0u);
    for (int n = 0; n < ITEMS; ++n)
    {
        if (!same_key(previous[n / CHUNK], in_items[n]))
            heads |= 1u << n;
        previous[n / CHUNK] = in_items[n];
    }

    uint present = present_items(begin);
    heads &= present;
#if SUM_VALUE > 0
    if (present != ~0u)
        for (int n = 0; n < ITEMS; ++n)
            values_items[n] = (present & 1u << n) != 0u ? values_items[n] : glu_identity();
#endif
}

bool is_head(int n)
{
    return (heads & 1u << n) != 0u;
}

Sum chunk_sum(int row)
{
    uint tally = uint(bitCount(bitfieldExtract(heads, row * CHUNK, CHUNK)));
#if SUM_VALUE > 0
    Value value = values_items[row * CHUNK];
    for (int n = row * CHUNK + 1; n < (row + 1) * CHUNK; ++n)
        value = is_head(n) ? values_items[n] : glu_combine(value, values_items[n]);
    return make_sum(value, tally);
#else
    return tally;
#endif
}

void stage_row(uint begin, int row, Sum before, uint first)
{
    uint slot = tally_of(before) - first;
#if SUM_VALUE > 0
    Value value = value_of(before);
#endif
    for (int n = row * CHUNK; n < (row + 1) * CHUNK; ++n)
    {
        if (is_head(n))
        {
            for (int w = 0; w < in_WORDS; ++w)
                staged(w, slot) = word_of(in_items[n], w);
#if SUM_VALUE > 0
            for (int w = 0; w < SUM_VALUE; ++w)
                staged(in_WORDS + w, slot) = word_of(value, w);
#endif
            ++slot;
        }
#if SUM_VALUE > 0
        value = is_head(n) ? values_items[n] : glu_combine(value, values_items[n]);
#endif
    }
}

void store_staged(uint run, uint slot)
{
#ifdef out_WORDS
    in_Element key;
    for (int w = 0; w < in_WORDS; ++w)
        set_word(key, w, staged(w, slot));
    if (run < u_room)
        out_store(run, key);
#endif
#if SUM_VALUE > 0
    Value value;
    for (int w = 0; w < SUM_VALUE; ++w)
        set_word(value, w, staged(in_WORDS + w, slot));
    // The run that the tile's first head ends began in an earlier tile.
    if (run == tally_of(before_tile))
        value = glu_combine(value_of(before_tile), value);
    if (run - 1u < u_value_room)
        out_values_store(run - 1u, value);
#endif
}

void store_total(Sum total)
{
#if SUM_VALUE > 0
    if (tally_of(total) - 1u < u_value_room)
        out_values_store(tally_of(total) - 1u, value_of(total));
#endif
    total_at(0u) = tally_of(total);
}
