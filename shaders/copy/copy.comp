// Copies `in` to `out`, or gathers it through `indices`.

#pragma source in
#pragma source indices      // Optional.
#pragma view out
#pragma count out
#pragma constant k_items    // Pieces that a thread has in flight.
#pragma constant k_computed // `in` is more than words in a buffer.
#if indices_GIVEN
#pragma count in
#endif

// A computed element comes whole. Others move in units, the same for both views, so that records of any size coalesce.
#if k_computed
const uint PIECES = 1u;
#define PIECE_WORDS in_WORDS
#define load_piece(i, piece) in_load(i)
#define store_piece(i, piece, bits) out_store(i, bits)
#else
const uint PIECES = out_UNITS;
#define PIECE_WORDS in_UNIT
#define load_piece in_read_unit
#define store_piece out_store_unit
#endif
#define Piece Words(PIECE_WORDS)

const uint TILE = k_threads * k_items;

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
