// out[indices[i]] = in[i], for the indices below u_room.

#pragma source indices
#pragma count in indices
#pragma argument u_room

#include "copy/pieces.glsl"

void main()
{
    uint end = min(in_count, indices_count) * PIECES;
    for (uint first = workgroup * TILE + gl_LocalInvocationIndex; first < end; first += u_groups * TILE)
    {
        Piece pieces[k_items];
        uint places[k_items];
        for (int k = 0; k < k_items; ++k)
        {
            uint j = min(first + k * k_threads, end - 1u);
            pieces[k] = load_piece(j / PIECES, j % PIECES);
            places[k] = indices_load(j / PIECES);
        }
        for (int k = 0; k < k_items; ++k)
        {
            uint j = first + k * k_threads;
            if (j < end && places[k] < u_room)
                store_piece(places[k], j % PIECES, pieces[k]);
        }
    }
}
