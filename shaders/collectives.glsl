// What a whole workgroup does together, and the only file that uses subgroups. Every thread must make each call.

#include "sum.glsl"

// The stated subgroup size is only a maximum, and nothing ties lanes to gl_LocalInvocationIndex. So subgroups are used
// only if they are all full, and then they number the threads. Kernels know a thread by this index alone.
#if LANES > 0
#define SUBGROUPS_ARE_FULL (gl_SubgroupSize == LANES && gl_NumSubgroups * LANES == THREADS)
#define thread (SUBGROUPS_ARE_FULL ? gl_SubgroupID * LANES + gl_SubgroupInvocationID : gl_LocalInvocationIndex)
#else
#define thread gl_LocalInvocationIndex
#endif

#if (THREADS & (THREADS - 1)) != 0
#error The tree needs a power of two of threads
#endif

shared Sum s_tree[THREADS];

// Blelloch's work-efficient scan: sum up a binary tree, then push the prefixes back down it.
Sum tree_scan(Sum x, out Sum total)
{
    s_tree[thread] = x;
    sync();
    for (uint reach = 1u; reach < THREADS; reach *= 2u)
    {
        uint right = (thread + 1u) * 2u * reach - 1u;
        if (right < THREADS)
            s_tree[right] = join(s_tree[right - reach], s_tree[right]);
        sync();
    }
    total = s_tree[THREADS - 1];
    sync();
    for (uint reach = THREADS / 2u; reach > 0u; reach /= 2u)
    {
        uint right = (thread + 1u) * 2u * reach - 1u;
        if (right < THREADS)
        {
            Sum before = reach == THREADS / 2u ? empty_sum() : s_tree[right];
            s_tree[right] = join(before, s_tree[right - reach]);
            s_tree[right - reach] = before;
        }
        sync();
    }
    return s_tree[thread];
}

#if LANES > 0
Sum from_lower_lane(Sum x, uint distance)
{
    for (int w = 0; w < SUM_WORDS; ++w)
        x.words[w] = subgroupShuffleUp(x.words[w], distance);
    return x;
}

Sum subgroup_scan(Sum x, out Sum total)
{
    for (uint distance = 1u; distance < LANES; distance *= 2u)
    {
        Sum lower = from_lower_lane(x, distance);
        if (gl_SubgroupInvocationID >= distance)
            x = join(lower, x);
    }
    if (gl_SubgroupInvocationID == LANES - 1)
        s_tree[gl_SubgroupID] = x;
    Sum lower = from_lower_lane(x, 1u);
    sync();

    Sum before = empty_sum();
    total = empty_sum();
    for (uint s = 0u; s < THREADS / LANES; ++s)
    {
        if (s == gl_SubgroupID)
            before = total;
        total = join(total, s_tree[s]);
    }
    sync();
    return gl_SubgroupInvocationID == 0u ? before : join(before, lower);
}
#endif

// Joins the x of all lower threads, and in `total` those of all threads. Also acts as a sync().
Sum workgroup_scan(Sum x, out Sum total)
{
#if LANES > 0
    if (SUBGROUPS_ARE_FULL)
        return subgroup_scan(x, total);
#endif
    return tree_scan(x, total);
}

Sum workgroup_reduce(Sum x)
{
    Sum total;
    workgroup_scan(x, total);
    return total;
}

uint workgroup_tally(uint x, out uint total)
{
    Sum sum;
    Sum before = workgroup_scan(tally_sum(x), sum);
    total = tally_of(sum);
    return tally_of(before);
}

// The greatest x and the greatest y of all threads. Also acts as a sync().
shared uvec2 s_maxima[THREADS];

uvec2 workgroup_max(uvec2 x)
{
    uint parts = 16u;
#if LANES > 0
    if (SUBGROUPS_ARE_FULL)
    {
        parts = THREADS / LANES;
        x = uvec2(subgroupMax(x.x), subgroupMax(x.y));
        if (gl_SubgroupInvocationID == 0u)
            s_maxima[gl_SubgroupID] = x;
    }
    else
#endif
    {
        s_maxima[thread] = x;
        sync();
        if (thread < parts)
        {
            for (uint t = 0u; t < THREADS; t += parts)
                x = max(x, s_maxima[t + thread]);
            s_maxima[thread] = x;
        }
    }
    sync();
    for (uint part = 0u; part < parts; ++part)
        x = max(x, s_maxima[part]);
    sync();
    return x;
}
