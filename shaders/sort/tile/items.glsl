// The tile of keys and values that a sorting workgroup holds in registers, and how it is loaded, reordered and stored.

#pragma source in
#pragma source in_values                   // Optional: without it, values are the keys' indices.
#pragma count in
#pragma view out out_values                // Either is optional.
#pragma constant k_items                   // Of each thread.
#pragma constant k_value_words
#pragma constant k_in_paired k_out_paired  // An element of `in` or `out` is a key with its value, of one word each.
#pragma constant k_short_tiles             // Tiles are often far from full.
#pragma constant k_stage_words

#include "workgroup/collectives.glsl"
#include "sort/ordinal.glsl"

#define TILE (k_threads * k_items)
const uint DIGITS = 256u;

// A team is 32 consecutive threads, with or without subgroups. It owns a stretch of the tile, and reads it row by row.
const uint TEAM = 32u;
const uint TEAMS = k_threads / TEAM;

#if k_threads < 256
#error Each digit needs a thread
#endif

// The kernel says where a position of its tile lies in the input.
uint source_index(uint position);

// Serves in turn as digit counters, as bins, and as the stage that items cross to change threads.
shared uint s_tile[k_stage_words];

uint tile_size = 0u;
Key keys[k_items];
#if k_value_words > 0
Words(k_value_words) values[k_items];
#endif

// A sort of the tile leaves an entry for each item, with the position that it is to be taken from.
//
//     | 31 tag 16 | 15 place 0 |    The tag is a digit or a bin. On the way, the place is also a rank in that.
uint entries[k_items];

uint entry_of(uint tag, uint place) { return tag << 16 | place; }
uint tag_of(uint entry) { return entry >> 16; }
uint place_of(uint entry) { return entry & 0xffffu; }
uint with_place(uint entry, uint place) { return (entry & 0xffff0000u) | place; }

uint team_begin = thread / TEAM * TEAM * k_items;

// Items are never skipped one by one, which would keep them from overlapping. Where tiles are often short, teams past
// the end sit out. The other positions past the end are padding, which repeats the last element and stays at the end.
#if k_short_tiles
#define FOR_ITEMS(k) if (team_begin < tile_size) for (int k = 0; k < k_items; ++k)
#else
#define FOR_ITEMS(k) for (int k = 0; k < k_items; ++k)
#endif

uint position_of(int k)
{
    return team_begin + thread % TEAM + k * TEAM;
}

// In place of a sort.
void keep_order()
{
    FOR_ITEMS(k)
        entries[k] = position_of(k);
}

uint loaded_index(uint position)
{
    return source_index(min(position, tile_size - 1u));
}

void load_keys(uint size)
{
    tile_size = size;
    uint indices[k_items];
    FOR_ITEMS(k)
        indices[k] = loaded_index(position_of(k));
    FOR_ITEMS(k)
    {
#if k_in_paired
        uvec2 pair = in_load(indices[k]);
        keys[k] = pair.x;
        values[k] = pair.y;
#else
        keys[k] = in_load(indices[k]);
#endif
    }
}

// Moves one word of each item to where `entries` wants it. The stage must be free, and is free again afterwards.
void reorder(inout uint words[k_items])
{
    FOR_ITEMS(k)
        s_tile[position_of(k)] = words[k];
    sync();
    FOR_ITEMS(k)
        words[k] = s_tile[place_of(entries[k])];
    sync();
}

void reorder_keys()
{
    for (int w = 0; w < k_key_words; ++w)
    {
        uint words[k_items];
        for (int k = 0; k < k_items; ++k)
            words[k] = word_of(keys[k], w);
        reorder(words);
        for (int k = 0; k < k_items; ++k)
            set_word(keys[k], w, words[k]);
    }
}

// Values of one word are loaded early, in order, and cross the stage. Wider ones fill enough of a memory sector to be
// gathered from where they lie.
void load_values()
{
#if in_values_GIVEN && k_value_words == 1
    uint indices[k_items];
    FOR_ITEMS(k)
        indices[k] = loaded_index(position_of(k));
    FOR_ITEMS(k)
        values[k] = in_values_load(indices[k]);
#endif
}

void reorder_values()
{
#if k_value_words == 0
#elif !in_values_GIVEN && !k_in_paired
    FOR_ITEMS(k)
        values[k] = loaded_index(place_of(entries[k]));
#elif k_value_words == 1
    reorder(values);
#else
    FOR_ITEMS(k)
        values[k] = in_values_load(loaded_index(place_of(entries[k])));
    // The output may be the input.
    groupMemoryBarrier();
    barrier();
#endif
}

void store_item(int k, uint i)
{
#if k_out_paired
    out_store(i, uvec2(keys[k], values[k]));
#elif out_GIVEN
    out_store(i, keys[k]);
#endif
#if out_values_GIVEN
    out_values_store(i, values[k]);
#endif
}

// After a sort and reorder_keys(): stores the tile as a run from `first`.
void store_run(uint first)
{
    reorder_values();
    FOR_ITEMS(k)
        if (position_of(k) < tile_size)
            store_item(k, first + position_of(k));
}
