// Gathers a bucket from its pieces, one in each tile of `in`. The pieces come in the order of the input, so a stable
// sort of the bucket makes the whole sort stable.

#include "sort/sample/division.glsl"
#include "sort/tile/load_store.glsl"

// Each thread handles two tiles. The uvec2s below have a component for each tile.
#define own_tile(q) (2u * thread + (q))
#define only_in(tile) uvec2(own_tile(0) == (tile), own_tile(1) == (tile))

// Loads the words of `cuts` where the bucket begins (xy) and ends (zw) in the thread's two tiles. The addresses do not
// depend on the count, so the loads can start before the count is known.
uvec4 fetch_pieces(uint bucket)
{
    uvec4 words = uvec4(0u);
    if (both(own_tile(0) < u_most_tiles, bucket <= u_most_buckets))
        for (int j = 0; j < 4; ++j)
            words[j] = cuts_at(cuts_word(own_tile(j % 2), bucket + j / 2));
    return words;
}

// Gives halves(end, begin) for each tile.
uvec2 unpack_pieces(uvec4 words, uint bucket, uint tiles)
{
    uvec2 pieces = uvec2(0u);
    for (int q = 0; q < 2; ++q)
        pieces[q] = halves(half_of(words[2 + q], bucket + 1u), half_of(words[q], bucket));
    return uvec2(either(own_tile(0) < tiles, pieces.x, 0u), either(own_tile(1) < tiles, pieces.y, 0u));
}

#define load_pieces(bucket, tiles) unpack_pieces(fetch_pieces(bucket), bucket, tiles)

// To spare each item a search for its piece, s_overlay gets a bit for each position where a piece starts. Empty pieces
// are left out, so a count of the bits up to a position gives the number of its piece. Offsets in s_overlay:
#define START_BITS 0u
#define PIECES_BEFORE_WARP (TILE / WARP)
#define PIECE_SOURCES (PIECES_BEFORE_WARP + WARPS) // Added to a position, gives halves(tile, position in that tile).
#define GATHER_WORDS (PIECE_SOURCES + 2 * k_threads)

// How many keys lie in lower buckets. Valid from one gather() until the next.
shared uint s_bucket_start;

// `before` and `own` are halves(pieces, keys): of the tiles before this one, and of this one.
void note_piece(uint tile, uint begin, uint before, uint own)
{
    if (own == 0u)
        return;
    uint start = low_half(before);
    atomicOr(s_overlay[START_BITS + start / WARP], 1u << (start % WARP));
    s_overlay[PIECE_SOURCES + high_half(before)] = halves(tile, begin) - start;
    // Tells each warp that starts inside this piece, or at its end, how many pieces start before it.
    for (uint warp = min(low_half(before + own) / STRETCH, WARPS - 1u); warp * STRETCH > start; warp -= opaque(1u))
        s_overlay[PIECES_BEFORE_WARP + warp] = high_half(before + own);
}

// Returns the bucket's size.
uint map_pieces(uvec2 pieces, uint tiles)
{
    if (thread < TILE / WARP)
        s_overlay[START_BITS + thread] = 0u;
    if (thread == 0u)
    {
        s_overlay[PIECES_BEFORE_WARP] = 0u;
        s_bucket_start = 0u;
    }
    uvec2 begins = pieces & 0xffffu;
    uvec2 sizes = (pieces >> 16) - begins;
    uvec2 pieces_and_keys = (min(sizes, 1u) << 16) + sizes;
    uint total;
    uint before = workgroup_scan(pieces_and_keys.x + pieces_and_keys.y, total);
    if (own_tile(0) < tiles)
        atomicAdd(s_bucket_start, begins.x + begins.y);
    note_piece(own_tile(0), begins.x, before, pieces_and_keys.x);
    note_piece(own_tile(1), begins.y, before + pieces_and_keys.x, pieces_and_keys.y);
    sync();
    return low_half(total);
}

Tile gather(uvec2 pieces, uint tiles)
{
    uint size = map_pieces(pieces, tiles);
    ItemWords indices = zeros();
    Fetched fetched = no_keys();
    if (warp_begin < size)
    {
        ItemWords starts;
        for (int k = 0; k < k_items; ++k)
            starts[k] = s_overlay[START_BITS + warp_begin / WARP + k];
        uint last_piece = s_overlay[PIECES_BEFORE_WARP + thread / WARP] - 1u;
        for (int k = 0; k < k_items; ++k)
        {
            indices[k] = s_overlay[PIECE_SOURCES + last_piece + bitCount(starts[k] << (WARP - 1u - thread % WARP))];
            last_piece += bitCount(starts[k]);
        }
        for (int k = 0; k < k_items; ++k)
        {
            uint source = indices[k] + clamped_position(k, size);
            indices[k] = scratch_index(tiles, high_half(source), low_half(source));
            fetched[k] = in_read(indices[k]);
        }
    }
    Tile tile = unpack(fetched, indices, size);
    load_values(tile);
    sync();
    return tile;
}
