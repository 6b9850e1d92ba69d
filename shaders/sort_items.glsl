// The tile of keys and values that a sorting workgroup holds in registers, and how it is loaded, reordered and stored.
//
// Keys come from `in` and go to `out`; values come from `in_values`, or are the keys' indices, and go to `out_values`.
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
shared uint s_tile[max(TILE + TILE / 32u, TEAMS * DIGITS)];

uint tile_size;
uint tile_rows;
uint keys[ITEMS][KEY_WORDS];

// After a sort of the tile, the low 16 bits tell the position that each item is to be taken from.
uint sources[ITEMS];

// A short tile is spread over all threads, which shortens each one's work.
#if SHORT_TILES
#define FOR_ITEMS(k) for (int k = 0; k < ITEMS; ++k) if (k < tile_rows)
#else
#define FOR_ITEMS(k) for (int k = 0; k < ITEMS; ++k)
#endif

uint position_of(int k)
{
    return thread / TEAM * TEAM * tile_rows + thread % TEAM + k * TEAM;
}

uint source_of(int k)
{
    return sources[k] & 0xffffu;
}

// Positions past the tile's end repeat its last element.
uint loaded_index(uint position)
{
    return source_index(min(position, tile_size - 1u));
}

void load_keys(uint size)
{
    tile_size = size;
    tile_rows = SHORT_TILES != 0 ? divide_up(size, THREADS) : ITEMS;
    FOR_ITEMS(k)
        keys[k] = in_load(loaded_index(position_of(k)));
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
        FOR_ITEMS(k)
            words[k] = keys[k][w];
        reorder(words);
        FOR_ITEMS(k)
            keys[k][w] = words[k];
    }
}

// Values of one word are loaded early, in order, and cross the stage. Wider ones fill enough of a memory sector to be
// gathered from where they lie.
#if !defined(out_values_WORDS)

void load_values() {}
void reorder_values() {}

#elif !defined(in_values_WORDS)

uint values[ITEMS];

void load_values() {}

void reorder_values()
{
    FOR_ITEMS(k)
        values[k] = loaded_index(source_of(k));
}

#elif in_values_WORDS == 1

uint values[ITEMS];

void load_values()
{
    FOR_ITEMS(k)
        values[k] = in_values_at(loaded_index(position_of(k)));
}

void reorder_values()
{
    reorder(values);
}

#else

uint values[ITEMS][in_values_WORDS];

void load_values() {}

void reorder_values()
{
    FOR_ITEMS(k)
        values[k] = in_values_load(loaded_index(source_of(k)));
    // The output may be the input.
    groupMemoryBarrier();
    barrier();
}

#endif

void store_key(int k, uint i)
{
#ifdef out_WORDS
    out_store(i, keys[k]);
#endif
}

void store_value(int k, uint i)
{
#if !defined(out_values_WORDS)
#elif out_values_WORDS == 1
    out_values_at(i) = values[k];
#else
    out_values_store(i, values[k]);
#endif
}

// After a sort and reorder_keys(): stores the tile as a run from `first`.
void store_run(uint first)
{
    reorder_values();
    FOR_ITEMS(k)
        if (position_of(k) < tile_size)
        {
            store_key(k, first + position_of(k));
            store_value(k, first + position_of(k));
        }
}
