// The prefix of a tile in a single-pass scan. This waits for other workgroups, so it needs forward progress.
//
// Decoupled look-back (Merrill and Garland, 2016) walks back until it meets a finished tile, so its latency and its
// rounding depend on timing. Here tiles form blocks of THREADS. Each publishes its own sum, except the last of a block,
// which publishes the sum of all tiles so far. A tile then needs at most one node per thread, all fetched at once, and
// always joins them in the same order.

#include "collectives.glsl"
#include "nodes.glsl"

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
