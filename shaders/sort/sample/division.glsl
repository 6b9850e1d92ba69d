// The data layout shared by the sample sort's two kernels, sample_split.comp and sample_finish.comp.
//
// The split groups each tile of the input by bucket, and notes in `cuts` where the buckets begin in it. A bucket is
// then one piece of every tile. The finish gathers a bucket's pieces, and sorts them into their final place.
//
//     tile 0    | bucket 0  | bucket 1    | bucket 2 |
//     tile 1    | bucket 0    | bucket 1 | bucket 2  |
//               ^ cut 0       ^ cut 1    ^ cut 2     ^ cut 3, and also cut u_most_buckets

#pragma view cuts state
#pragma argument u_most_tiles u_most_buckets // What `cuts` has room for. u_most_tiles is a multiple of 2.
#pragma argument u_mean_bucket               // The most keys that the buckets may have on average.

// Words of `state`, before the split's banks. The first two depend on the count, which the host may not know.
const uint TILES_WORD = 1u;
const uint BUCKETS_WORD = 2u;  // 0 if the keys are sorted already.
const uint OVERFLOW_WORD = 3u; // Holds the epoch if a bucket is too large for the finish.
const uint SPLIT_QUEUE = 8u, OVERFLOW_QUEUE = 16u, SORTED_TILES_WORD = 24u; // See count_up().

// Scratch holds the first row of 32 items of every tile, then the second, and so on. A bucket's pieces thus lie close
// together.
uint scratch_index(uint tiles, uint tile, uint position)
{
    return position + (position / 32u * (tiles - 1u) + tile) * 32u;
}

// A word holds two cuts. The split writes one tile's cuts and the finish reads one bucket's, so each memory sector
// holds a few cuts of a few tiles.
uint cuts_word(uint tile, uint cut)
{
    const uint WORDS_TOGETHER = 2u;
    return (cut / 2u / WORDS_TOGETHER * u_most_tiles + tile) * WORDS_TOGETHER + cut / 2u % WORDS_TOGETHER;
}
