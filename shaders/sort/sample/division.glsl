// What the two kernels of the sample sort agree on.
//
// The split groups each tile of the input by bucket, and notes in `cuts` where the buckets begin in it. A bucket is
// then one piece of every tile. The finish gathers a bucket's pieces, and sorts them on chip into their place.
//
//     tile 0    | bucket 0  | bucket 1    | bucket 2 |
//     tile 1    | bucket 0    | bucket 1 | bucket 2  |
//               ^ cut 0       ^ cut 1    ^ cut 2     ^ cut 3, and also cut u_most_buckets

#pragma view cuts state
#pragma argument u_slab u_slab_inverse       // The positions of one warp of the split, and 2^32 over that.
#pragma argument u_most_tiles u_most_buckets // That `cuts` has room for. The first is even.
#pragma argument u_even_size                 // The most keys that a bucket is meant to have. A tile holds more.

// Words of `state`, before the split's banks. The first two follow a count which the host may not know.
const uint TILES_WORD = 1u;
const uint BUCKETS_WORD = 2u;  // 0 if the keys are sorted already.
const uint OVERFLOW_WORD = 3u; // Holds the epoch if a bucket is larger than the finish's tile.
const uint SPLIT_QUEUE = 8u, OVERFLOW_QUEUE = 16u, SORTED_TILES = 24u; // See count_up().

// Scratch holds the first slab of every tile, then the second, and so on. A bucket's pieces thus lie close together.
uint scratch_index(uint tiles, uint tile, uint position)
{
    return position + (multiply_high(position, u_slab_inverse) * (tiles - 1u) + tile) * u_slab;
}

// A word holds two cuts. The split writes one tile's cuts and the finish reads one bucket's, so a memory sector has a
// few of each.
uint cuts_word(uint tile, uint cut)
{
    const uint WORDS_TOGETHER = 2u;
    return (cut / 2u / WORDS_TOGETHER * u_most_tiles + tile) * WORDS_TOGETHER + cut / 2u % WORDS_TOGETHER;
}
