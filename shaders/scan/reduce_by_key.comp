// Finds the runs of equal keys in `in`, and writes their number to `total`.
//
// The tally counts run heads. So the exclusive sum at a head holds the run's output index and the previous run's value.

#pragma source values                // Optional, with out_values.
#pragma view out                     // Optional: gets each run's first key.
#pragma view out_values              // Optional: gets the reduction of each run's values.
#pragma view total
#pragma argument u_room u_value_room // The capacities of the two outputs, in elements.
#pragma constant k_float_key

#include "scan/shared_output.glsl"

// A bit for each item that begins a run.
uint heads;

// Compares the bits, since GLSL promises nothing for NaNs and may flush denormals.
bool same_key(in_Element a, in_Element b)
{
#if k_float_key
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
#if values_GIVEN
    values_load_rows(begin + item_position(0), ROW, in_count);
#endif
    in_Element previous[k_rows];
    for (int row = 0; row < k_rows; ++row)
        previous[row] = in_load(clamp(begin + item_position(row * k_chunk), 1u, max(in_count, 1u)) - 1u);

    heads = uint(begin + item_position(0) == 0u);
    for (int n = 0; n < ITEMS; ++n)
    {
        if (!same_key(previous[n / k_chunk], in_items[n]))
            heads |= 1u << n;
        previous[n / k_chunk] = in_items[n];
    }

    uint present = present_items(begin);
    heads &= present;
#if values_GIVEN
    if (present != ~0u)
        for (int n = 0; n < ITEMS; ++n)
            values_items[n] = (present & 1u << n) != 0u ? values_items[n] : identity();
#endif
}

bool is_head(int n)
{
    return (heads & 1u << n) != 0u;
}

Sum chunk_sum(int row)
{
    uint tally = uint(bitCount(bitfieldExtract(heads, row * k_chunk, k_chunk)));
#if values_GIVEN
    Value value = values_items[row * k_chunk];
    for (int n = row * k_chunk + 1; n < (row + 1) * k_chunk; ++n)
        value = is_head(n) ? values_items[n] : combine(value, values_items[n]);
    return make_sum(value, tally);
#else
    return tally;
#endif
}

void pack_row(uint begin, int row, Sum before, uint first)
{
    uint slot = tally_of(before) - first;
#if values_GIVEN
    Value value = value_of(before);
#endif
    for (int n = row * k_chunk; n < (row + 1) * k_chunk; ++n)
    {
        if (is_head(n))
        {
            for (int w = 0; w < in_WORDS; ++w)
                slot_word(w, slot) = word_of(in_items[n], w);
#if values_GIVEN
            for (int w = 0; w < k_sum_value_words; ++w)
                slot_word(in_WORDS + w, slot) = word_of(value, w);
#endif
            ++slot;
        }
#if values_GIVEN
        value = is_head(n) ? values_items[n] : combine(value, values_items[n]);
#endif
    }
}

void store_slot(uint run, uint slot)
{
#if out_GIVEN
    in_Element key = ZERO_WORDS(in_WORDS);
    for (int w = 0; w < in_WORDS; ++w)
        set_word(key, w, slot_word(w, slot));
    if (run < u_room)
        out_store(run, key);
#endif
#if values_GIVEN
    Value value = identity();
    for (int w = 0; w < k_sum_value_words; ++w)
        set_word(value, w, slot_word(in_WORDS + w, slot));
    // The tile's first head ends a run that began in an earlier tile.
    if (run == tally_of(before_tile))
        value = combine(value_of(before_tile), value);
    if (run - 1u < u_value_room)
        out_values_store(run - 1u, value);
#endif
}

void store_total(Sum total)
{
#if values_GIVEN
    if (tally_of(total) - 1u < u_value_room)
        out_values_store(tally_of(total) - 1u, value_of(total));
#endif
    total_at(0u) = tally_of(total);
}
