// Reduces `in` to `total` in one dispatch. Each workgroup reduces a span, and one workgroup joins the results in span
// order, so that floats give the same bits on every run.

#pragma count in
#pragma view total
#pragma constant k_waits // A workgroup may wait for lower ones.

#include "workgroup/collectives.glsl"
#include "reduce/thread_share.glsl"

const uint TILE = k_threads * k_rows * k_chunk;

// hand_in() returns whether this workgroup is the one to join the results.
#if k_waits
#include "grid/nodes.glsl"

// The last workgroup waits for the others, which saves two fences and an atomic.
bool hand_in(Sum sum, uint spans)
{
    if (thread == 0u)
        publish(workgroup, sum);
    sync();
    return workgroup == spans - 1u;
}
#define fetch await

#else
#include "grid/partials.glsl"
#include "grid/ticket.glsl"

// The workgroup that finishes last joins the results, and so has nothing to wait for.
bool hand_in(Sum sum, uint spans)
{
    if (thread == 0u)
    {
        store_partial(workgroup, sum);
        memoryBarrierBuffer();
    }
    if (take_ticket(spans) != spans - 1u)
        return false;
    memoryBarrierBuffer();
    return true;
}
#define fetch load_partial

#endif

void main()
{
    uint span = max(divide_up(divide_up(in_count, TILE), u_groups), 1u) * TILE;
    uint spans = max(divide_up(in_count, span), 1u);
    if (workgroup >= spans)
        return;

    uint begin = workgroup * span;
    Sum sum = workgroup_reduce(thread_share(begin, min(begin + span, in_count), thread, k_threads));
    if (spans > 1u)
    {
        if (!hand_in(sum, spans))
            return;
        uint each = divide_up(spans, k_threads);
        sum = empty_sum();
        for (uint group = thread * each; group < min((thread + 1u) * each, spans); ++group)
            sum = join(sum, fetch(group));
        sum = workgroup_reduce(sum);
    }
    if (thread == 0u)
        total_store(0u, sum);
}
