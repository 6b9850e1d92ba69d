// A quickselect across sorted tiles. It finds a position in each tile, so that the keys before those positions are the
// least keys overall, and about a given number of them.

#include "sort/sample/gather.glsl"

struct Cut
{
    uint rank;    // How many keys lie before the cut, in all tiles.
    uvec2 places; // The cut's position in each of the thread's two tiles.
};

// A key with its place, halves(tile, position), which breaks ties as the input's order does.
struct Candidate
{
    Ordinal ordinal;
    uint place;
};

Candidate candidate_at(uint place, uint tiles)
{
    in_Stored stored = in_read(scratch_index(tiles, high_half(place), low_half(place)));
    return Candidate(ordinal_of(Key(stored)), place);
}

bool comes_before(Candidate a, Candidate b)
{
    return precedes(a.ordinal, b.ordinal, a.place < b.place);
}

const uint CANDIDATES = WARP;
shared Candidate s_candidates[CANDIDATES + 1u]; // The last is the chosen one.

// Each slot takes the middle key of a stretch of `spacing` keys. Returns how many slots take one of the first `keys`.
uint slots_within(uint keys, uint spacing)
{
    return (keys + (spacing - 1u) / 2u) / spacing;
}

// Picks the candidates among one tile's `open` undecided keys, which start at `place`. Earlier tiles have `before`
// undecided keys. If `aim` is not negative, each candidate is taken that fraction of the way into this tile's keys.
void place_candidates(uint place, uint open, uint before, uint spacing, float aim)
{
    for (uint slot = slots_within(before, spacing); slot * spacing + spacing / 2u < before + open; ++slot)
    {
        uint offset = either(aim >= 0.0, uint(float(open) * aim), slot * spacing + spacing / 2u - before);
        s_candidates[slot].place = place + min(offset, open - 1u);
    }
}

// Candidates are evenly spaced among the keys between the two cuts. The sought rank lies `fraction` of the way through
// those keys, so the pivot is the candidate at that fraction. If the tiles have similar distributions, a far better
// pivot comes from taking each candidate at that fraction of its own tile, and choosing their median.
Candidate choose_pivot(Cut low, Cut high, float fraction, bool are_alike, uint tiles)
{
    uvec2 open = high.places - low.places;
    uint keys;
    uint before = workgroup_scan(open.x + open.y, keys);
    uint spacing = divide_up(keys, CANDIDATES);
    uint candidates = slots_within(keys, spacing);
    float aim = are_alike ? fraction : -1.0;
    place_candidates(halves(own_tile(0), low.places.x), open.x, before, spacing, aim);
    place_candidates(halves(own_tile(1), low.places.y), open.y, before + open.x, spacing, aim);
    sync();
    if (thread < candidates)
        s_candidates[thread] = candidate_at(s_candidates[thread].place, tiles);
    sync();
    if (thread < candidates)
    {
        uint rank = 0u;
        for (uint slot = 0u; slot < candidates; ++slot)
            rank += uint(precedes(s_candidates[slot].ordinal, s_candidates[thread].ordinal, slot < thread));
        if (rank == min(uint(float(candidates) * (are_alike ? 0.5 : fraction)), candidates - 1u))
            s_candidates[CANDIDATES] = s_candidates[thread];
    }
    sync();
    return s_candidates[CANDIDATES];
}

Cut cut_at(uvec2 places)
{
    return Cut(rolled(workgroup_reduce(places.x + places.y)), places); // rolled() forces a real copy: see sync().
}

// A binary search of one tile.
uint place_before(Candidate pivot, uint tile, uint begin, uint end, uint tiles)
{
    while (begin < end)
    {
        uint middle = (begin + end) / 2u;
        bool is_before = comes_before(candidate_at(halves(tile, middle), tiles), pivot);
        begin = either(is_before, middle + 1u, begin);
        end = either(is_before, end, middle);
    }
    return begin;
}

// A cut from `low` to `high`, whose rank is within `tolerance` of the given one. The result is deterministic.
Cut find_cut(uint rank, uint tolerance, Cut low, Cut high, uint tiles)
{
    bool are_alike = true;
    for (float last_doubt = 1e30; min(rank - low.rank, high.rank - rank) > tolerance;)
    {
        // If the last pivot barely narrowed the range from either side, switch to the other way of choosing pivots.
        float doubt = float(rank - low.rank) * float(high.rank - rank);
        are_alike = are_alike != (doubt * 4.0 > last_doubt);
        last_doubt = doubt;

        float fraction = float(rank - low.rank) / float(high.rank - low.rank);
        Candidate pivot = choose_pivot(low, high, fraction, are_alike, tiles);
        Cut middle = cut_at(uvec2(place_before(pivot, own_tile(0), low.places.x, high.places.x, tiles),
                                  place_before(pivot, own_tile(1), low.places.y, high.places.y, tiles)));
        if (middle.rank >= rank)
            high = middle;
        else
            low = Cut(middle.rank + 1u, middle.places + uvec2(equal(own_tile(uvec2(0, 1)), uvec2(pivot.place >> 16))));
    }
    return high.rank - rank < rank - low.rank ? high : low;
}
