// Loads a tile from `in` and `in_values`, and stores it in `out` and `out_values`.

#pragma source in_values                  // Optional: without it, values are the keys' indices.
#pragma view out out_values               // Either is optional.
#pragma constant k_in_paired k_out_paired // An element of `in` or `out` is a key of one word, and its value.

#include "sort/tile/tile.glsl"

// Consecutive elements.
struct Span
{
    uint begin;
    uint size;
};

ItemWords indices_of(Span span)
{
    uint first = opaque(span.begin + first_position); // Hidden, so that each item takes one instruction.
    ItemWords indices;
    for (int k = 0; k < k_items; ++k)
        indices[k] = min(first + k * WARP, span.begin + max(span.size, 1u) - 1u);
    return indices;
}

// Keys as they are stored. Nothing waits for their loads until unpack().
#define Fetched in_Stored[k_items]

Fetched no_keys()
{
    Fetched fetched;
    for (int k = 0; k < k_items; ++k)
        fetched[k] = ZERO_WORDS(in_STORED_WORDS);
    return fetched;
}

Fetched fetch_keys(Span span)
{
    ItemWords indices = indices_of(span);
    Fetched fetched = no_keys();
    FOR_ITEMS(k, span.size)
        fetched[k] = in_read(indices[k]);
    return fetched;
}

Tile unpack(Fetched fetched, ItemWords indices, uint size)
{
    Tile tile = empty_tile(size);
    tile.payloads = indices;
#if k_in_paired
    for (int k = 0; k < k_items; ++k)
    {
        tile.keys[k] = fetched[k].x;
        tile.payloads[k] = fetched[k].y;
    }
#else
    for (int k = 0; k < k_items; ++k)
    {
        bool kept;
        tile.keys[k] = in_apply(fetched[k], indices[k], kept);
        tile.extent.dropped |= uint(!kept) << k;
    }
#endif
    return tile;
}

#define load_keys(span) unpack(fetch_keys(span), indices_of(span), span.size)

// A wider value fills enough of a memory sector to be gathered at the end, so its payload stays an index until then.
#define LOADS_VALUES (in_values_GIVEN && k_value_words == 1)

void load_values(inout Tile tile)
{
#if LOADS_VALUES
    FOR_ITEMS(k, tile.extent.size)
        tile.payloads[k] = in_values_load(tile.payloads[k]);
#endif
}

#if k_value_words > 1
#define Values Words(k_value_words)[k_items]

Values values_of(Tile tile)
{
    Values values;
    FOR_ITEMS(k, tile.extent.size)
        values[k] = in_values_load(tile.payloads[k]);
    // The output may be the input, so all loads must finish before any store.
    groupMemoryBarrier();
    barrier();
    return values;
}
#else
#define Values ItemWords
Values values_of(Tile tile) { return tile.payloads; }
#endif

// Also stores the values, if the output is paired.
void store_keys(Tile tile, ItemWords indices)
{
#if k_out_paired
    FOR_ITEMS(k, tile.extent.size)
        out_store(indices[k], uvec2(tile.keys[k], tile.payloads[k]));
#elif out_GIVEN
    FOR_ITEMS(k, tile.extent.size)
        out_store(indices[k], tile.keys[k]);
#endif
}

void store_values(Tile tile, ItemWords indices)
{
#if out_values_GIVEN
    Values values = values_of(tile);
    FOR_ITEMS(k, tile.extent.size)
        out_values_store(indices[k], values[k]);
#endif
}

// Unless `begin` is a multiple of 32, each row straddles two cache lines. So the lanes in the second line lag: they
// store item k - 1 in step k, and their last item in step 0. Every step but the first then fills one line.
void store_run(Tile tile, uint begin)
{
    bool lags = begin % WARP + thread % WARP >= WARP;
    ItemWords own_indices = indices_of(Span(begin, tile.extent.size));
    ItemWords indices;
    Tile stored = tile;
    for (int k = 0; k < k_items; ++k)
    {
        int earlier = (k + k_items - 1) % k_items;
        for (int w = 0; w < k_key_words; ++w)
            set_word(stored.keys[k], w, either(lags, word_of(tile.keys[earlier], w), word_of(tile.keys[k], w)));
        stored.payloads[k] = either(lags, tile.payloads[earlier], tile.payloads[k]);
        indices[k] = either(lags, own_indices[earlier], own_indices[k]);
    }
    store_keys(stored, indices);
    store_values(stored, indices);
}
