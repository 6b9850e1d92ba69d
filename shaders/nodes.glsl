// Sums that one workgroup publishes in `state` and others wait for, which needs forward progress.
//
// Each word of a node carries 16 bits of data under the epoch. So it proves itself fresh, with no fence or clearing.

#include "sum.glsl"

uint node_word(uint node, int w)
{
    return 2u + 2u * (node * SUM_WORDS + w);
}

void publish(uint node, Sum sum)
{
    for (int w = 0; w < SUM_WORDS; ++w)
    {
        state_at(node_word(node, w)) = u_epoch << 16 | (word_of(sum, w) & 0xffffu);
        state_at(node_word(node, w) + 1u) = u_epoch << 16 | word_of(sum, w) >> 16;
    }
}

Sum await(uint node)
{
    Sum sum;
    uint stale;
    do
    {
        stale = 0u;
        for (int w = 0; w < SUM_WORDS; ++w)
        {
            uint low = state_at(node_word(node, w)) ^ u_epoch << 16;
            uint high = state_at(node_word(node, w) + 1u) ^ u_epoch << 16;
            set_word(sum, w, high << 16 | low);
            stale |= low | high;
        }
    } while (stale > 0xffffu);
    return sum;
}
