// Copies the first elements of `in` to a stretch of `out`. Workgroups stride over the tiles.

#pragma count in
#pragma constant k_banded // `in` or `out` is transposed or a texture.

#include "copy/pieces.glsl"

#if k_banded
#pragma argument u_line // The length of that view's columns or rows, as divide_by() takes it.
#pragma argument u_band_bits u_run_bits
#endif

// If k_banded, one view's neighbours in memory lie along a line, and the other's across the lines. So a warp takes a
// patch: a short run from each of a few lines. The caches then see whole sectors, with no need for shared memory.
uint element_at(uint turn, uint count)
{
#if k_banded
    uint patch_mask = (1u << (u_run_bits + u_band_bits)) - 1u;
    uint in_patch = turn & patch_mask;
    uint across_first = ((in_patch << u_band_bits) & patch_mask) | (in_patch >> u_run_bits);
    turn = either((turn | patch_mask) < count, turn - in_patch + across_first, turn);
    uvec2 spot = across_bands(turn, u_line, divide_by(count, u_line), u_band_bits);
    return spot.y * u_line.x + spot.x;
#else
    return turn;
#endif
}

void move(uint count, uint first_place)
{
    uint end = count * PIECES;
    for (uint first = workgroup * TILE + gl_LocalInvocationIndex; first < end; first += u_groups * TILE)
    {
        Piece pieces[k_items];
        for (int k = 0; k < k_items; ++k)
        {
            uint j = min(first + k * k_threads, end - 1u);
            pieces[k] = load_piece(element_at(j / PIECES, count), j % PIECES);
        }
        for (int k = 0; k < k_items; ++k)
        {
            uint j = first + k * k_threads;
            if (j < end)
                store_piece(first_place + element_at(j / PIECES, count), j % PIECES, pieces[k]);
        }
    }
}
