// Sums that one workgroup publishes in `nodes` and higher ones wait for. That needs forward progress: workgroups start
// in order, and one that has started runs on while others spin.
//
// Each word of a node holds the epoch above 16 bits of data. So spotting a fresh word takes no fence or clearing.

#pragma view nodes
#pragma constant k_node_stride // Nodes lie apart, so that polling one does not hold up the store to its neighbour.

#include "core/sum.glsl"

void publish(uint node, Sum sum)
{
    for (int w = 0; w < SUM_WORDS; ++w)
    {
        uvec2 halves = uvec2(word_of(sum, w) & 0xffffu, word_of(sum, w) >> 16);
        nodes_store(node * k_node_stride + w, u_epoch << 16 | halves);
    }
}

Sum await(uint node)
{
    Sum sum = empty_sum();
    uint stale;
    do
    {
        stale = 0u;
        for (int w = 0; w < SUM_WORDS; ++w)
        {
            uvec2 halves = nodes_read(node * k_node_stride + w) ^ u_epoch << 16;
            set_word(sum, w, halves.y << 16 | halves.x);
            stale |= halves.x | halves.y;
        }
    } while (stale > 0xffffu);
    return sum;
}
