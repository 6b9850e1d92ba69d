// Reduces `in` to `total` in one dispatch, with no waiting: each workgroup leaves the result of its span in `partials`,
// and the one that finishes last joins them. They are joined by position, so floats give the same bits on every run.

#include "fold.glsl"
#include "ticket.glsl"

const uint TILE = THREADS * ROWS * CHUNK;

void main()
{
    uint count = in_count();
    uint span = max(divide_up(divide_up(count, TILE), u_groups), 1u) * TILE;
    uint spans = max(divide_up(count, span), 1u);
    if (u_group >= spans)
        return;

    uint begin = u_group * span;
    Sum sum = workgroup_reduce(fold_share(begin, min(begin + span, count), thread, THREADS));
    if (spans > 1u)
    {
        if (thread == 0u)
        {
            partials_store(u_group, sum.words);
            memoryBarrierBuffer();
        }
        if (take_ticket(spans) != spans - 1u)
            return;
        memoryBarrierBuffer();

        sum = empty_sum();
        for (int k = 0; k < PARTIALS_PER_THREAD; ++k)
            if (thread * PARTIALS_PER_THREAD + k < spans)
                sum = join(sum, Sum(partials_load(thread * PARTIALS_PER_THREAD + k)));
        sum = workgroup_reduce(sum);
    }
    if (thread == 0u)
        total_store(0u, sum.words);
}
