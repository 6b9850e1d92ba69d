// The prefix of a tile in a single-pass scan. This waits for other workgroups, so it needs forward progress.
//
// Decoupled look-back (Merrill and Garland, 2016) walks back until it meets a finished tile, so its latency and its
// rounding depend on timing. Here tiles form blocks of THREADS. Each publishes its own sum, except the last of a block,
// which publishes the sum of all tiles so far. A tile then needs at most one node per thread, all fetched at once, and
// always joins them in the same order.
//
// Each word of a node carries 16 bits of data under the epoch. So it proves itself fresh, with no fence or clearing.

#include "collectives.glsl"

uint node_word(uint tile, int w)
{
    return 2u + 2u * (tile * SUM_WORDS + w);
}

void publish(uint tile, Sum sum)
{
    for (int w = 0; w < SUM_WORDS; ++w)
    {
        state_at(node_word(tile, w)) = u_epoch << 16 | (sum.words[w] & 0xffffu);
        state_at(node_word(tile, w) + 1u) = u_epoch << 16 | sum.words[w] >> 16;
    }
}

Sum await(uint tile)
{
    Sum sum;
    uint stale;
    do
    {
        stale = 0u;
        for (int w = 0; w < SUM_WORDS; ++w)
        {
            uint low = state_at(node_word(tile, w)) ^ u_epoch << 16;
            uint high = state_at(node_word(tile, w) + 1u) ^ u_epoch << 16;
            sum.words[w] = high << 16 | low;
            stale |= low | high;
        }
    } while (stale > 0xffffu);
    return sum;
}

Sum look_back(uint tile, Sum tile_sum)
{
    uint place = tile % THREADS;
    bool closes_block = place == THREADS - 1;
    if (thread == 0u && !closes_block)
        publish(tile, tile_sum);

    // Thread 0 fetches the node that closed the previous block.
    uint successor = tile - place + thread;
    Sum node = empty_sum();
    if (thread <= place && successor > 0u)
        node = await(successor - 1u);
    Sum before = workgroup_reduce(node);

    if (thread == 0u && closes_block)
        publish(tile, join(before, tile_sum));
    return before;
}
