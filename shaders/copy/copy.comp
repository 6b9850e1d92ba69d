// Copies `in` to `out`, or gathers it through `indices`.

#pragma source indices // Optional.
#pragma count out
#if indices_GIVEN
#pragma count in
#endif

#include "copy/pieces.glsl"

Piece source_piece(uint j)
{
#if indices_GIVEN
    uint source = indices_load(j / PIECES);
    Piece piece = load_piece(source < in_count ? source : 0u, source < in_count ? j % PIECES : 0u);
    return source < in_count ? piece : ZERO_WORDS(PIECE_WORDS);
#else
    return load_piece(j / PIECES, j % PIECES);
#endif
}

void main()
{
    uint end = out_count * PIECES;
    for (uint first = workgroup * TILE + gl_LocalInvocationIndex; first < end; first += u_groups * TILE)
    {
        Piece pieces[k_items];
        for (int k = 0; k < k_items; ++k)
            pieces[k] = source_piece(min(first + k * k_threads, end - 1u));
        for (int k = 0; k < k_items; ++k)
        {
            uint j = first + k * k_threads;
            if (j < end)
                store_piece(j / PIECES, j % PIECES, pieces[k]);
        }
    }
}
