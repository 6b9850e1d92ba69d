// Finds the index of the first key in order. Each workgroup finds its best, and the last to finish picks among them.

#pragma view winners out

#include "grid/stream.glsl"
#include "grid/ticket.glsl"
#include "top_k/best.glsl"

bool visit(Key x, uint i, bool kept, bool may_defer)
{
    offer(Entry(ordinal_of(x), i), kept);
    return true;
}

void main()
{
    uint groups = streaming_groups(u_groups);
    if (workgroup >= groups)
        return;

    stream(Stride(workgroup, u_groups), false);
    Entry best = workgroup_best();
    if (thread == 0u)
    {
        winners_store(workgroup, best);
        memoryBarrierBuffer();
    }
    if (take_ticket(groups) != groups - 1u)
        return;
    memoryBarrierBuffer();
    for (uint group = thread; group < groups; group += k_threads)
        offer(winners_read(group), true);
    best = workgroup_best();
    if (thread == 0u)
        out_store(0u, best[k_key_words]);
}
