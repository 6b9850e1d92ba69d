// For each of `queries`, counts the keys of `in` that come before it. Every search takes the same number of steps, so
// keys that are not sorted give a wrong answer that is still in range.
//
// The time depends on how many cache lines a search touches, so the search goes through three compact levels:
//
//     a tree in shared memory    the first k_levels, which are the same few keys for all queries
//     `sparse`, if given         the last key of each block
//     the keys                   within one block

#pragma source in queries sparse
#pragma count in queries
#pragma view out
#pragma constant k_chunk k_rows k_levels k_block
#pragma argument u_upper // Whether a key comes before an equal query.

#include "core/ordinal.glsl"

#if sparse_GIVEN && k_block < k_chunk
#error A block must be whole chunks
#endif

const uint LEAVES = 1u << k_levels;

// Node n has the children 2n and 2n + 1. Each level is thus contiguous; in sorted order its nodes would share one bank.
shared Ordinal s_tree[LEAVES];

// Without the sparse index, a block is one key. A leaf covers a power of two of blocks.
uint blocks = divide_up(in_count, k_block);
uint leaf_size = 1u << max(findMSB(max(blocks, 1u) - 1u) + 1 - k_levels, findMSB(k_chunk));

// The last key replaces the keys past the end, and the answer is clamped.
#define key_at(i) ordinal_of(in_load(index_for_user(i, in_count)))
#if sparse_GIVEN
#define indexed_at(i) sparse_load(index_for_user(i, blocks))
#else
#define indexed_at key_at
#endif

void build_tree()
{
    for (uint node = gl_LocalInvocationIndex + 1u; node < LEAVES; node += k_threads)
    {
        uint leaves_before = ((2u * node + 1u) << (k_levels - 1 - findMSB(node))) - LEAVES;
        s_tree[node] = indexed_at(leaves_before * leaf_size - 1u);
    }
    sync();
}

// The sparse index and the keys are each bisected down to a chunk, which is then loaded at once.
uint place_of(Ordinal sought, bool upper)
{
    uint node = 1u;
    for (int level = 0; level < k_levels; ++level)
        node = 2u * node + uint(precedes(s_tree[node], sought, upper));
    uint first = (node - LEAVES) * leaf_size;
    for (uint step = leaf_size / 2u; step >= k_chunk; step /= 2u)
        first += precedes(indexed_at(first + step - 1u), sought, upper) ? step : 0u;

#if sparse_GIVEN
    sparse_load_rows(first, 0u, blocks);
    uint block = first;
    for (int n = 0; n < k_chunk; ++n)
        block += uint(first + n < blocks && precedes(sparse_items[n], sought, upper));
    first = block * k_block;
    for (int level = findMSB(k_block) - 1; level >= findMSB(k_chunk); --level)
        first += precedes(key_at(first + (1u << level) - 1u), sought, upper) ? 1u << level : 0u;
#endif

    in_load_rows(first, 0u, in_count);
    uint place = first;
    for (int n = 0; n < k_chunk; ++n)
        place += uint(precedes(ordinal_of(in_items[n]), sought, upper) && first + n < in_count);
    return min(place, in_count);
}

void main()
{
    // A workgroup's queries are consecutive. If they are sorted, each iteration finds its part of the index cached.
    uint count = queries_count;
    uint span = divide_up(count, u_groups * k_threads) * k_threads;
    uint end = min((workgroup + 1u) * span, count);
    if (workgroup * span >= count)
        return;

    // A query is loaded an iteration ahead, so that no search waits for it.
    uint i = workgroup * span + gl_LocalInvocationIndex;
    Key next = queries_load(min(i, count - 1u));
    build_tree();
    for (; i < end; i += k_threads)
    {
        Key query = next;
        next = queries_load(min(i + k_threads, count - 1u));
        out_store(i, place_of(ordinal_of(query), u_upper != 0u));
    }
}
