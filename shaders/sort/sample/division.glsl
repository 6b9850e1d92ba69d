// What the two kernels of the sample sort agree on.
//
// The split groups each tile of the input by bucket, and notes in `cuts` where the buckets begin in it. A bucket is
// then one piece of every tile. The finish gathers a bucket's pieces, and sorts them on chip into their place.
//
//     tile 0    | bucket 0  | bucket 1    | bucket 2 |
//     tile 1    | bucket 0    | bucket 1 | bucket 2  |
//               ^ cut 0       ^ cut 1    ^ cut 2     ^ cut 3, and also cut u_most_buckets

#pragma view cuts
#pragma constant k_slab                      // The split's STRETCH: the positions of one of its warps.
#pragma argument u_most_tiles u_most_buckets // That `cuts` has room for.
#pragma argument u_even_size                 // The most keys that a bucket is meant to have. A tile holds more.

#include "grid/banks.glsl"

// The split tells the finish how it has divided the keys, as that follows a count which the host may not know.
const uint TILES_WORD = FIRST_OWN_WORD;
const uint BUCKETS_WORD = FIRST_OWN_WORD + 1u;  // 0 if the keys are sorted already.
const uint OVERFLOW_WORD = FIRST_OWN_WORD + 2u; // Holds the epoch if a bucket is larger than the finish's tile.

// The first words of the bank, a memory sector apart. The split has the rest.
const uint OVERFLOW_QUEUE = 0u;
const uint SORTED_TILES = 8u;
const uint FIRST_SPLIT_WORD = 32u;

// Scratch holds the first slab of every tile, then the second, and so on. A bucket's pieces thus lie close together.
uint scratch_index(uint tiles, uint tile, uint position)
{
    return position + (position / k_slab * (tiles - 1u) + tile) * k_slab;
}

// A word holds two cuts. The split writes one tile's cuts and the finish reads one bucket's, so a memory sector has a
// few of each.
uint cuts_word(uint tile, uint cut)
{
    const uint WORDS_TOGETHER = 2u;
    return (cut / 2u / WORDS_TOGETHER * u_most_tiles + tile) * WORDS_TOGETHER + cut / 2u % WORDS_TOGETHER;
}
