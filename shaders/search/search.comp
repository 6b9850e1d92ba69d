// For each of `queries`, counts the keys of `in` that come before it. Every search takes the same number of steps, so
// keys that are not sorted give a wrong answer that is still in range.
//
// The first k_levels steps are the same few keys for all queries, and each workgroup keeps those as a tree.

#pragma source in far queries
#pragma count in queries
#pragma view out fences
#pragma constant k_items k_levels k_grain k_tail
#pragma argument u_upper // Whether a key comes before an equal query.

#include "sort/ordinal.glsl"

const uint TILE = k_threads * k_items;
const uint PIECES = 1u << k_levels;

// Node n has the children 2n and 2n + 1. A level is thus contiguous, where in sorted order it would share one bank.
shared Ordinal s_tree[PIECES];

// The answers that a leaf leaves open. Odd, so that the pieces' middles spread over the cache's sets.
uint piece_size = (in_count / (PIECES * k_grain) + 1u | 1u) * k_grain;

// The last key stands in for those past the end, and the answer is clamped.
Ordinal ordinal_at(uint i)
{
    return ordinal_of(in_load(index_for_user(i, in_count)));
}

void build_tree()
{
    for (uint node = gl_LocalInvocationIndex + 1u; node < PIECES; node += k_threads)
    {
        uint pieces_before = ((2u * node + 1u) << (k_levels - 1 - findMSB(node))) - PIECES;
        s_tree[node] = ordinal_at(pieces_before * piece_size - 1u);
    }
    sync();
}

void main()
{
    uint count = queries_count;
    if (workgroup * TILE >= count)
        return;

    build_tree();
    bool upper = u_upper != 0u;
    for (uint first = workgroup * TILE + gl_LocalInvocationIndex; first < count; first += u_groups * TILE)
    {
        Ordinal sought[k_items];
        for (int k = 0; k < k_items; ++k)
            sought[k] = ordinal_of(queries_load(min(first + k * k_threads, count - 1u)));

        uint places[k_items];
        for (int k = 0; k < k_items; ++k)
        {
            uint node = 1u;
            for (int level = 0; level < k_levels; ++level)
                node = 2u * node + uint(precedes(s_tree[node], sought[k], upper));
            places[k] = (node - PIECES) * piece_size;
        }

        for (uint open = piece_size; open > k_tail;)
        {
            uint step = open > k_grain ? open / (2u * k_grain) * k_grain : open / 2u;
            Ordinal middles[k_items];
#if fences_GIVEN
            if (step >= k_grain)
                for (int k = 0; k < k_items; ++k)
                    middles[k] = fences_read(index_for_user(places[k] + step - 1u, in_count) / k_grain);
            else
#endif
            for (int k = 0; k < k_items; ++k)
                middles[k] = ordinal_of(far_load(index_for_user(places[k] + step - 1u, in_count)));
            for (int k = 0; k < k_items; ++k)
                places[k] += precedes(middles[k], sought[k], upper) ? step : 0u;
            open -= step;
        }
        for (int k = 0; k < k_items; ++k)
        {
            uint start = places[k];
            for (int n = 0; n < k_tail - 1; ++n)
                places[k] += uint(precedes(ordinal_at(start + n), sought[k], upper));
        }

        for (int k = 0; k < k_items; ++k)
            if (first + k * k_threads < count)
                out_store(first + k * k_threads, min(places[k], in_count));
    }
}
