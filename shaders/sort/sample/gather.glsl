// Gathers a bucket from its pieces, one in each tile of `in`. They come in the order of the input, so a stable sort of
// the bucket makes the whole sort stable.

#pragma constant k_pieces // That each thread looks after.

#include "sort/sample/division.glsl"
#include "sort/tile/load_store.glsl"

#define own_tile(q) (thread * k_pieces + (q))

// A word for each of the thread's tiles.
#define PieceWords uint[k_pieces]

// The words of `cuts` that hold this cut. They do not depend on the count, so they can be loaded before that is known.
PieceWords fetch_cut(uint cut)
{
    PieceWords words;
    for (int q = 0; q < k_pieces; ++q)
    {
        words[q] = 0u;
        if (both(own_tile(q) < u_most_tiles, cut <= u_most_buckets))
            words[q] = cuts_at(cuts_word(own_tile(q), cut));
    }
    return words;
}

// Where the cut lies in each of the thread's tiles.
PieceWords unpack_cut(PieceWords words, uint cut, uint tiles)
{
    for (int q = 0; q < k_pieces; ++q)
        words[q] = either(own_tile(q) < tiles, half_of(words[q], cut), 0u);
    return words;
}

// To spare each item a search for its piece, the overlay gets a bit for each position where a piece starts. Empty
// pieces are left out, so counting those bits numbers the others.
#define START_BITS 0u
#define PIECES_BEFORE_WARP (TILE / WARP)
#define PIECE_MOVES (PIECES_BEFORE_WARP + WARPS) // What leads from a position to halves(tile, position in that tile).
#define GATHER_WORDS (PIECE_MOVES + k_pieces * k_threads)

// How many keys lie in lower buckets, from a gather until the next.
shared uint s_bucket_start;

// Returns the bucket's size.
uint map_pieces(PieceWords begins, PieceWords ends, uint tiles)
{
    if (thread < TILE / WARP)
        s_overlay[START_BITS + thread] = 0u;
    if (thread == 0u)
        s_overlay[PIECES_BEFORE_WARP] = s_bucket_start = 0u;
    uint pieces_and_keys = 0u;
    uint lower_keys = 0u;
    for (int q = 0; q < k_pieces; ++q)
    {
        pieces_and_keys += halves(uint(ends[q] > begins[q]), ends[q] - begins[q]);
        lower_keys += begins[q];
    }
    uint total;
    uint before = workgroup_scan(pieces_and_keys, total);
    if (own_tile(0) < tiles)
        atomicAdd(s_bucket_start, lower_keys);

    for (int q = 0; q < k_pieces; ++q)
        if (ends[q] > begins[q])
        {
            uint start = low_half(before);
            atomicOr(s_overlay[START_BITS + start / WARP], 1u << (start % WARP));
            s_overlay[PIECE_MOVES + high_half(before)] = halves(own_tile(q), begins[q]) - start;
            before += halves(1u, ends[q] - begins[q]);
            for (uint warp = min(low_half(before) / STRETCH, WARPS - 1u); warp * STRETCH > start; warp -= rolled(1u))
                s_overlay[PIECES_BEFORE_WARP + warp] = high_half(before);
        }
    sync();
    return low_half(total);
}

Tile gather(PieceWords begins, PieceWords ends, uint tiles)
{
    uint size = map_pieces(begins, ends, tiles);
    ItemWords indices = zeros();
    if (warp_begin < size)
    {
        ItemWords starts;
        for (int k = 0; k < k_items; ++k)
            starts[k] = s_overlay[START_BITS + warp_begin / WARP + k];
        uint last_piece = s_overlay[PIECES_BEFORE_WARP + thread / WARP] - 1u;
        for (int k = 0; k < k_items; ++k)
        {
            indices[k] = s_overlay[PIECE_MOVES + last_piece + bitCount(starts[k] << (WARP - 1u - thread % WARP))];
            last_piece += bitCount(starts[k]);
        }
        for (int k = 0; k < k_items; ++k)
        {
            uint source = indices[k] + clamped_position(k, size);
            indices[k] = scratch_index(tiles, high_half(source), low_half(source));
        }
    }
    Tile tile = load_tile(indices, size);
    sync();
    return tile;
}
