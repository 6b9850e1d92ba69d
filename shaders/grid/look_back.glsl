// The prefix of a tile in a single-pass scan. This waits for lower workgroups: see nodes.glsl.
//
// Decoupled look-back (Merrill and Garland, 2016) walks back until it meets a finished tile, so its latency and its
// rounding depend on timing. Here each tile publishes its sum, and the last tile of each block of BLOCK tiles publishes
// the block's total. A prefix is then the earlier blocks plus the earlier tiles of the same block. All are fetched at
// once, and always joined in the same order.

#pragma argument u_first_block_node

#include "workgroup/collectives.glsl"
#include "grid/nodes.glsl"

const uint BLOCK = k_threads / 2u;

// The tile's own sum must be published already. It is node `tile`, and the blocks' nodes follow all the tiles' nodes.
Sum look_back(uint tile, Sum tile_sum)
{
    if (tile % BLOCK == BLOCK - 1u)
    {
        Sum sum = thread == BLOCK - 1u ? tile_sum : empty_sum();
        if (thread < BLOCK - 1u)
            sum = await(tile + 1u - BLOCK + thread);
        sum = workgroup_reduce(sum);
        if (thread == 0u)
            publish(u_first_block_node + tile / BLOCK, sum);
    }

    // The lower half of the threads fetch blocks, and the upper half tiles.
    uint blocks = tile / BLOCK;
    uint each = divide_up(blocks, BLOCK);
    uint first = u_first_block_node + thread * each;
    uint end = min(first + each, u_first_block_node + blocks);
    if (thread >= BLOCK)
    {
        first = blocks * BLOCK + thread - BLOCK;
        end = min(first + 1u, tile);
    }
    Sum sum = empty_sum();
    for (uint node = first; node < end; ++node)
        sum = join(sum, await(node));
    return workgroup_reduce(sum);
}
