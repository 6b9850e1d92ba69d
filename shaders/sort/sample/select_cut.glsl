// Quickselect across sorted tiles: finds a cut in each, so that about a given number of elements lie before the cuts.
// An element is named by an entry, with its tile as the tag. That also breaks ties.

#include "sort/sample/pieces.glsl"

// The cut in each tile is somewhere from `low` to `high`. The elements between are open.
uint low[k_pieces];
uint high[k_pieces];

void leave_open(int q, uint begin, uint end)
{
    low[q] = begin;
    high[q] = end;
}

Ordinal ordinal_at(uint element)
{
#if k_in_paired
    return ordinal_of(key_of(in_read(tag_of(element) * tile_spacing + place_of(element))));
#else
    return ordinal_of(in_read(tag_of(element) * tile_spacing + place_of(element)));
#endif
}

// The stage holds the candidates for the pivot, and after them the chosen one: an ordinal, and then its element.
const uint CANDIDATES = TEAM;
#define candidate_word(slot, w) s_tile[(slot) * (k_key_words + 1u) + (w)]

void stage_candidate(uint slot, Pair candidate)
{
    for (int w = 0; w <= k_key_words; ++w)
        candidate_word(slot, w) = candidate[w];
}

Pair staged_candidate(uint slot)
{
    Pair candidate = Pair(0u);
    for (int w = 0; w <= k_key_words; ++w)
        candidate[w] = candidate_word(slot, w);
    return candidate;
}

// Each candidate lies in the middle of its `spacing` open elements.
uint candidates_among(uint open, uint spacing)
{
    return (open + (spacing - 1u) / 2u) / spacing;
}

// Candidates are evenly spaced among the open elements, and the pivot lies as far into them as the rank lies into all:
// `share`. If tiles are alike, it is far closer to take each candidate that far into its tile, and then their median.
void choose_pivot(uint open_before, uint all_open, float share, bool are_alike)
{
    uint spacing = divide_up(all_open, CANDIDATES);
    for (int q = 0; q < k_pieces; ++q)
    {
        uint open = high[q] - low[q];
        uint end_slot = candidates_among(open_before + open, spacing);
        for (uint slot = candidates_among(open_before, spacing); slot < end_slot; ++slot)
        {
            uint offset = either(are_alike, uint(float(open) * share), slot * spacing + spacing / 2u - open_before);
            candidate_word(slot, k_key_words) = entry_of(tile_of(q), low[q] + min(offset, open - 1u));
        }
        open_before += open;
    }
    sync();
    uint candidates = candidates_among(all_open, spacing);
    Pair own = Pair(0u);
    if (thread < candidates)
    {
        own = Pair(ordinal_at(candidate_word(thread, k_key_words)), candidate_word(thread, k_key_words));
        stage_candidate(thread, own);
    }
    sync();
    if (thread < candidates)
    {
        uint rank = 0u;
        for (uint slot = 0u; slot < candidates; ++slot)
            rank += uint(precedes(key_of(staged_candidate(slot)), key_of(own), slot < thread));
        if (rank == min(uint(float(candidates) * (are_alike ? 0.5 : share)), candidates - 1u))
            stage_candidate(CANDIDATES, own);
    }
    sync();
}

// How many of the tile's elements precede the pivot.
uint place_in_tile(int q, Pair pivot)
{
    uint begin = low[q];
    for (uint end = high[q]; begin < end;)
    {
        uint middle = (begin + end) / 2u;
        uint element = entry_of(tile_of(q), middle);
        bool before = precedes(ordinal_at(element), key_of(pivot), element < pivot[k_key_words]);
        begin = either(before, middle + 1u, begin);
        end = either(before, end, middle);
    }
    return begin;
}

// Narrows the cuts to one side of the pivot, and returns how many elements that puts before them.
uint apply_pivot(uint rank)
{
    Pair pivot = staged_candidate(CANDIDATES);
    uint cut[k_pieces];
    uint passed = 0u;
    for (int q = 0; q < k_pieces; ++q)
    {
        cut[q] = place_in_tile(q, pivot);
        passed += cut[q] - low[q];
    }
    passed = workgroup_reduce(passed);
    for (int q = 0; q < k_pieces; ++q)
    {
        low[q] = either(passed < rank, cut[q] + uint(tile_of(q) == tag_of(pivot[k_key_words])), low[q]);
        high[q] = either(passed < rank, high[q], cut[q]);
    }
    return either(passed < rank, passed + 1u, 0u);
}

// Starts with `before` elements below `low`. Leaves the cuts in `low`, and returns how many lie before them. That
// depends on the arguments and the tiles alone. The stage must be free, and is free again afterwards.
uint cut_near(uint rank, uint tolerance, uint before)
{
    uint open = 0u;
    bool are_alike = true;
    for (float last_doubt = 1e30;;)
    {
        uint own_open = 0u;
        for (int q = 0; q < k_pieces; ++q)
            own_open += high[q] - low[q];
        uint open_before = workgroup_scan(own_open, open);
        if (min(rank - before, before + open - rank) <= tolerance)
            break;
        // A pivot that did little to close in from either side was chosen the wrong way.
        float doubt = float(rank - before) * float(before + open - rank);
        are_alike = are_alike != (doubt * 4.0 > last_doubt);
        last_doubt = doubt;
        choose_pivot(open_before, open, float(rank - before) / float(open), are_alike);
        before += apply_pivot(rank - before);
    }
    bool high_is_nearer = before + open - rank < rank - before;
    for (int q = 0; q < k_pieces; ++q)
        low[q] = either(high_is_nearer, high[q], low[q]);
    return before + either(high_is_nearer, open, 0u);
}
