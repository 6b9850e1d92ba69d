// The tile of keys and values that a sorting workgroup holds in registers, and how it is loaded, reordered and stored.
//
// Keys come from `in` and go to `out`; values come from `in_values`, or are the keys' indices, and go to `out_values`.
// Between two radix passes, keys and values of one word each may be PAIRED in `in` or `out`.
// A kernel says where a position of its tile lies in the input.

#include "collectives.glsl"
#include "sort_key.glsl"

#define TILE (THREADS * ITEMS)
const uint DIGITS = 256u;

// A team is 32 consecutive threads, with or without subgroups. It owns a stretch of the tile, and reads it row by row.
const uint TEAM = 32u;
const uint TEAMS = THREADS / TEAM;

#if THREADS < 256
#error Each digit needs a thread
#endif

uint source_index(uint position);

// Serves in turn as digit counters, as bins, and as the stage that items cross to change threads.
shared uint s_tile[max(TILE + SHORT_TILES * TILE / 32u, TEAMS * DIGITS)];

uint tile_size;
Key keys[ITEMS];
#if VALUE_WORDS > 0
Words(VALUE_WORDS) values[ITEMS];
#endif

// After a sort of the tile, the low 16 bits tell the position that each item is to be taken from.
uint sources[ITEMS];

uint team_begin = thread / TEAM * TEAM * ITEMS;

// Items are never skipped one by one, which would keep them from overlapping. Where tiles are often short, teams past
// the end sit out. The other positions past the end are padding, which repeats the last element and stays at the end.
#if SHORT_TILES
#define FOR_ITEMS(k) if (team_begin < tile_size) for (int k = 0; k < ITEMS; ++k)
#else
#define FOR_ITEMS(k) for (int k = 0; k < ITEMS; ++k)
#endif

uint position_of(int k)
{
    return team_begin + thread % TEAM + k * TEAM;
}

uint source_of(int k)
{
    return sources[k] & 0xffffu;
}

uint loaded_index(uint position)
{
    return source_index(min(position, tile_size - 1u));
}

void load_keys(uint size)
{
    tile_size = size;
    uint indices[ITEMS];
    FOR_ITEMS(k)
        indices[k] = loaded_index(position_of(k));
    FOR_ITEMS(k)
    {
#if IN_PAIRED
        uvec2 pair = in_load(indices[k]);
        keys[k] = pair.x;
        values[k] = pair.y;
#else
        keys[k] = in_load(indices[k]);
#endif
    }
}

// Moves one word of each item to where `sources` wants it. The stage must be free, and is free again afterwards.
void reorder(inout uint words[ITEMS])
{
    FOR_ITEMS(k)
        s_tile[position_of(k)] = words[k];
    sync();
    FOR_ITEMS(k)
        words[k] = s_tile[source_of(k)];
    sync();
}

void reorder_keys()
{
    for (int w = 0; w < KEY_WORDS; ++w)
    {
        uint words[ITEMS];
        for (int k = 0; k < ITEMS; ++k)
            words[k] = word_of(keys[k], w);
        reorder(words);
        for (int k = 0; k < ITEMS; ++k)
            set_word(keys[k], w, words[k]);
    }
}

// Values of one word are loaded early, in order, and cross the stage. Wider ones fill enough of a memory sector to be
// gathered from where they lie.
void load_values()
{
#if defined(in_values_WORDS) && VALUE_WORDS == 1
    uint indices[ITEMS];
    FOR_ITEMS(k)
        indices[k] = loaded_index(position_of(k));
    FOR_ITEMS(k)
        values[k] = in_values_load(indices[k]);
#endif
}

void reorder_values()
{
#if VALUE_WORDS == 0
#elif !defined(in_values_WORDS) && !IN_PAIRED
    FOR_ITEMS(k)
        values[k] = loaded_index(source_of(k));
#elif VALUE_WORDS == 1
    reorder(values);
#else
    FOR_ITEMS(k)
        values[k] = in_values_load(loaded_index(source_of(k)));
    // The output may be the input.
    groupMemoryBarrier();
    barrier();
#endif
}

void store_item(int k, uint i)
{
#if OUT_PAIRED
    out_store(i, uvec2(keys[k], values[k]));
#elif defined(out_WORDS)
    out_store(i, keys[k]);
#endif
#ifdef out_values_WORDS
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
