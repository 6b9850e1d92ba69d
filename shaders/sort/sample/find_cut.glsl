// A quickselect across sorted tiles. It finds a position in each tile, so that the keys before those positions are the
// least keys overall, and about a given number of them.

#include "sort/sample/gather.glsl"
#include "sort/sample/sample.glsl"

struct Cut
{
    uint rank;    // How many keys lie before the cut, in all tiles.
    uvec2 places; // The cut's position in each of the thread's two tiles.
};

// A candidate is a sample whose index is its place, halves(tile, position). That breaks ties as the input's order does.
Sample candidate_at(uint place, uint tiles)
{
    in_Stored stored = in_read(scratch_index(tiles, high_half(place), low_half(place)));
    return Sample(place, ordinal_of(Key(stored)));
}

const uint CANDIDATES = WARP;
shared Sample s_candidates[CANDIDATES + 1u]; // The last is the chosen one.

// Each slot takes the middle key of a stretch of `spacing` keys. Returns how many slots take one of the first `keys`.
uint slots_within(uint keys, uint spacing)
{
    return (keys + (spacing - 1u) / 2u) / spacing;
}

// Picks the candidates among one tile's undecided `keys`, which start at `place`. Earlier tiles have `before` undecided
// keys. If `fraction` is not negative, each candidate is taken that fraction of the way into this tile's keys.
void place_candidates(uint place, uint keys, uint before, uint spacing, float fraction)
{
    for (uint slot = slots_within(before, spacing); slot * spacing + spacing / 2u < before + keys; ++slot)
    {
        uint offset = either(fraction >= 0.0, uint(float(keys) * fraction), slot * spacing + spacing / 2u - before);
        s_candidates[slot].x = place + min(offset, keys - 1u);
    }
}

// Candidates are evenly spaced among the keys between the two cuts. The sought rank lies `fraction` of the way through
// those keys, so the pivot is the candidate at that fraction. If the tiles have similar distributions, a far better
// pivot comes from taking each candidate at that fraction of its own tile, and choosing their median.
Sample choose_pivot(Cut low, Cut high, float fraction, bool tiles_are_alike, uint tiles)
{
    uvec2 undecided = high.places - low.places;
    uint keys;
    uint before = workgroup_scan(undecided.x + undecided.y, keys);
    uint spacing = divide_up(keys, CANDIDATES);
    uint candidates = slots_within(keys, spacing);
    float tile_fraction = tiles_are_alike ? fraction : -1.0;
    place_candidates(halves(own_tile(0), low.places.x), undecided.x, before, spacing, tile_fraction);
    place_candidates(halves(own_tile(1), low.places.y), undecided.y, before + undecided.x, spacing, tile_fraction);
    sync();
    if (thread < candidates)
        s_candidates[thread] = candidate_at(s_candidates[thread].x, tiles);
    sync();
    if (thread < candidates)
    {
        uint rank = 0u; // Ties go by slot, as several candidates may have the same place.
        for (uint slot = 0u; slot < candidates; ++slot)
            rank += uint(precedes(ordinal_in(s_candidates[slot]), ordinal_in(s_candidates[thread]), slot < thread));
        if (rank == min(uint(float(candidates) * (tiles_are_alike ? 0.5 : fraction)), candidates - 1u))
            s_candidates[CANDIDATES] = s_candidates[thread];
    }
    sync();
    return s_candidates[CANDIDATES];
}

Cut cut_at(uvec2 places)
{
    return Cut(opaque(workgroup_reduce(places.x + places.y)), places); // A real copy: see sync().
}

// A binary search of one tile.
uint place_before(Sample pivot, uint tile, uint begin, uint end, uint tiles)
{
    while (begin < end)
    {
        uint middle = (begin + end) / 2u;
        bool is_before = is_below(candidate_at(halves(tile, middle), tiles), pivot);
        begin = either(is_before, middle + 1u, begin);
        end = either(is_before, end, middle);
    }
    return begin;
}

// A cut from `low` to `high`, whose rank is within `tolerance` of the given one. The result is deterministic.
Cut find_cut(uint rank, uint tolerance, Cut low, Cut high, uint tiles)
{
    bool tiles_are_alike = true;
    for (float last_product = 1e30; min(rank - low.rank, high.rank - rank) > tolerance;)
    {
        // Switch to the other way of choosing pivots, unless the product of the gaps to the rank fell fourfold.
        float gap_product = float(rank - low.rank) * float(high.rank - rank);
        tiles_are_alike = tiles_are_alike != (gap_product * 4.0 > last_product);
        last_product = gap_product;

        float fraction = float(rank - low.rank) / float(high.rank - low.rank);
        Sample pivot = choose_pivot(low, high, fraction, tiles_are_alike, tiles);
        Cut middle = cut_at(uvec2(place_before(pivot, own_tile(0), low.places.x, high.places.x, tiles),
                                  place_before(pivot, own_tile(1), low.places.y, high.places.y, tiles)));
        if (middle.rank >= rank)
            high = middle;
        else // Just past the pivot, in its own tile.
            low = Cut(middle.rank + 1u, middle.places + only_in(high_half(pivot.x)));
    }
    return high.rank - rank < rank - low.rank ? high : low;
}
