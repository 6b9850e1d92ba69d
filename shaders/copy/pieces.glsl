// The pieces in which elements move from `in` to `out`.

#pragma source in
#pragma view out
#pragma constant k_items // Pieces that a thread has in flight.
#pragma constant k_whole // `in` or `out` is not plain words in a buffer, so elements move whole.

// Words in a buffer move in units, the same for both views, so that records of any size coalesce.
#if k_whole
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
