// The tile of items that a sorting workgroup holds in registers, and how items move between its threads.
//
// A warp is 32 consecutive threads, with or without subgroups. A warp owns a stretch of the tile, and reads the stretch
// row by row. With 2 items a thread, the positions are:
//
//               warp 0         warp 1
//     item 0    0  1 ... 31    64 65 ...  95
//     item 1   32 33 ... 63    96 97 ... 127
//
// Positions past the tile's size are padding. They hold copies of the last item, which spares a branch for each item.

#pragma source in
#pragma constant k_items
#pragma constant k_short_tiles   // Tiles are often far from full, so warps past the end should skip the work.
#pragma constant k_segmented
#pragma constant k_value_words
#pragma constant k_overlay_words // The size of s_overlay. Each kernel has a map of what the array holds.

// Shared memory that the steps use in turn. Unless it says otherwise, a step needs s_overlay free, and leaves it free.
// It is declared first, so that NVIDIA's compiler knows it to be aligned and can load four words at once.
shared uint s_overlay[k_overlay_words];

#include "workgroup/collectives.glsl"
#include "core/ordinal.glsl"

#define WARP 32u
#define WARPS (k_threads / WARP)
#define STRETCH (WARP * k_items)
#define TILE (k_threads * k_items)

// s_overlay ends in a spare word for each lane. Absent items read and write there, which is cheaper than a branch.
#define USABLE_WORDS (k_overlay_words - WARP)
#define spare_word (USABLE_WORDS + thread % WARP)

// A word for each of a thread's items.
#define ItemWords uint[k_items]

// Which positions have an item.
struct Extent
{
    uint size;
    uint dropped; // A bit for each of the thread's items that the input's filter has dropped.
};

struct Tile
{
    Key keys[k_items];
    ItemWords payloads; // A value of one word, or else the item's index in the input.
    ItemWords segments; // If k_segmented, halves(first position, size) of the segment that holds the item.
    Extent extent;
};

uint halves(uint high, uint low) { return (high << 16) | low; }
uint high_half(uint word) { return word >> 16; }
uint low_half(uint word) { return word & 0xffffu; }
uint half_of(uint word, uint n) { return low_half(word >> (n % 2u * 16u)); } // The low one if n is even.

uint warp_begin = thread / WARP * STRETCH;
uint first_position = warp_begin + thread % WARP;

// One branch for all items. With a branch for each item, the loads would not overlap, and compiles would take seconds.
#define FOR_ITEMS(k, size) if (k_short_tiles == 0 || warp_begin < (size)) for (int k = 0; k < k_items; ++k)

// A warp that skips FOR_ITEMS keeps the old values, so they stay live in registers. To save registers, a step works in
// place where it can, and otherwise starts from zeros.
ItemWords zeros()
{
    ItemWords words;
    for (int k = 0; k < k_items; ++k)
        words[k] = 0u;
    return words;
}

Tile empty_tile(uint size)
{
    Key keys[k_items];
    for (int k = 0; k < k_items; ++k)
        keys[k] = Key(0u);
    return Tile(keys, zeros(), zeros(), Extent(size, 0u));
}

uint position_of(int k)
{
    return first_position + k * WARP;
}

// The position of the item that the thread holds, which for padding is the tile's last item.
uint clamped_position(int k, uint size)
{
    return min(position_of(k), max(size, 1u) - 1u);
}

bool is_dropped(Extent extent, int k)
{
    return in_FILTERED != 0 && (extent.dropped & (1u << k)) != 0u;
}

bool is_present(Extent extent, int k)
{
    bool is_inside = k * int(WARP) < int(extent.size - first_position);
    return in_FILTERED != 0 ? both(is_inside, !is_dropped(extent, k)) : is_inside;
}

// Points the padding and the dropped items at the spare word. Without a filter, most warps have none.
void divert_absent(inout ItemWords words, Extent extent)
{
    if (in_FILTERED != 0 || warp_begin + STRETCH > extent.size)
        for (int k = 0; k < k_items; ++k)
            words[k] = either(is_present(extent, k), words[k], spare_word);
}

// A new order of a tile's items, without the dropped ones.
struct Permutation
{
    ItemWords positions; // Where each item goes if it `scatters`, and otherwise where each comes from.
    bool scatters;
    uint size;
};

#define PERMUTE_WORDS TILE

void permute_words(inout ItemWords words, uint size, Permutation order)
{
    FOR_ITEMS(k, size)
        s_overlay[order.scatters ? order.positions[k] : position_of(k)] = words[k];
    sync();
    FOR_ITEMS(k, order.size)
        words[k] = s_overlay[order.scatters ? clamped_position(k, order.size) : order.positions[k]];
    sync();
}

void permute_key_word(inout Key keys[k_items], int w, uint size, Permutation order)
{
    ItemWords words;
    for (int k = 0; k < k_items; ++k)
        words[k] = word_of(keys[k], w);
    permute_words(words, size, order);
    for (int k = 0; k < k_items; ++k)
        set_word(keys[k], w, words[k]);
}

void permute_keys(inout Key keys[k_items], uint size, Permutation order)
{
    permute_key_word(keys, 0, size, order);
#if k_key_words > 1
    permute_key_word(keys, 1, size, order);
#endif
}

// The segments stay where they are.
void permute(inout Tile tile, Permutation order)
{
    permute_keys(tile.keys, tile.extent.size, order);
#if k_value_words > 0
    permute_words(tile.payloads, tile.extent.size, order);
#endif
    tile.extent = Extent(order.size, 0u);
}
