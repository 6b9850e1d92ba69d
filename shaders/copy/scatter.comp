// out[indices[i]] = in[i], for the indices below u_room.

#pragma source indices
#pragma count in indices
#pragma view winners // Optional: for each place, the one element that may be stored there.
#pragma argument u_room

#include "copy/pieces.glsl"

#if winners_GIVEN
#pragma argument u_elects // This is the dispatch that writes `winners`.

// A race, which any element may win.
void elect(uint count)
{
    for (uint i = workgroup * k_threads + gl_LocalInvocationIndex; i < count; i += u_groups * k_threads)
    {
        uint place = indices_load(i);
        if (place < u_room)
            winners_at(place) = i;
    }
}
#endif

// Returns u_room or more for an element that is not stored.
uint place_of(uint i)
{
    uint place = indices_load(i);
#if winners_GIVEN
    place = either(winners_at(min(place, max(u_room, 1u) - 1u)) == i, place, u_room);
#endif
    return place;
}

void main()
{
    uint count = min(in_count, indices_count);
#if winners_GIVEN
    if (u_elects != 0u)
    {
        elect(count);
        return;
    }
#endif
    uint end = count * PIECES;
    for (uint first = workgroup * TILE + gl_LocalInvocationIndex; first < end; first += u_groups * TILE)
    {
        Piece pieces[k_items];
        uint places[k_items];
        for (int k = 0; k < k_items; ++k)
        {
            uint j = min(first + k * k_threads, end - 1u);
            pieces[k] = load_piece(j / PIECES, j % PIECES);
            places[k] = place_of(j / PIECES);
        }
        for (int k = 0; k < k_items; ++k)
        {
            uint j = first + k * k_threads;
            if (j < end && places[k] < u_room)
                store_piece(places[k], j % PIECES, pieces[k]);
        }
    }
}
