// What a whole workgroup does together, and the only file that uses subgroups. Every thread must make each call, and
// each call also acts as a sync().

#include "core/sum.glsl"

// The stated subgroup size is only a maximum, and nothing ties lanes to gl_LocalInvocationIndex. So subgroups are used
// only if they are all full, and then they number the threads. Kernels know a thread by this index alone.
#if k_lanes == 0
uint thread = gl_LocalInvocationIndex;
#else
#define SUBGROUPS (k_threads / k_lanes)
#if k_full_subgroups
const bool subgroups_are_full = true;
#else
bool subgroups_are_full = gl_SubgroupSize == k_lanes && gl_NumSubgroups * k_lanes == k_threads;
#endif
uint thread = subgroups_are_full ? gl_SubgroupID * k_lanes + gl_SubgroupInvocationID : gl_LocalInvocationIndex;
#endif

#if !k_full_subgroups

#if (k_threads & (k_threads - 1)) != 0
#error The tree needs a power of two of threads
#endif

shared Sum s_tree[k_threads];
shared uvec2 s_tree_maxima[k_threads];

// Blelloch's work-efficient scan: sum up a binary tree, then push the prefixes back down it.
Sum tree_scan(Sum x, out Sum total)
{
    s_tree[thread] = x;
    sync();
    for (uint reach = 1u; reach < k_threads; reach *= 2u)
    {
        uint right = (thread + 1u) * 2u * reach - 1u;
        if (right < k_threads)
            s_tree[right] = join(s_tree[right - reach], s_tree[right]);
        sync();
    }
    total = s_tree[k_threads - 1];
    sync();
    for (uint reach = k_threads / 2u; reach > 0u; reach /= 2u)
    {
        uint right = (thread + 1u) * 2u * reach - 1u;
        if (right < k_threads)
        {
            Sum before = reach == k_threads / 2u ? empty_sum() : s_tree[right];
            s_tree[right] = join(before, s_tree[right - reach]);
            s_tree[right - reach] = before;
        }
        sync();
    }
    return s_tree[thread];
}

uvec2 tree_max(uvec2 x)
{
    s_tree_maxima[thread] = x;
    sync();
    for (uint reach = k_threads / 2u; reach > 0u; reach /= 2u)
    {
        if (thread < reach)
            s_tree_maxima[thread] = max(s_tree_maxima[thread], s_tree_maxima[thread + reach]);
        sync();
    }
    x = s_tree_maxima[0];
    sync();
    return x;
}

#endif

#if k_lanes > 0

shared Sum s_subgroup_sums[SUBGROUPS];
shared Sum s_subgroup_prefixes[SUBGROUPS + 1];
shared uvec2 s_subgroup_maxima[SUBGROUPS + 1];

Sum from_lower_lane(Sum x, uint distance)
{
    for (int w = 0; w < SUM_WORDS; ++w)
        set_word(x, w, subgroupShuffleUp(word_of(x, w), distance));
    return x;
}

Sum subgroup_scan(Sum x, out Sum total)
{
    for (int step = 0; step < findLSB(k_lanes); ++step)
    {
        Sum joined = join(from_lower_lane(x, 1u << step), x);
        x = gl_SubgroupInvocationID >= 1u << step ? joined : x;
    }
    if (gl_SubgroupInvocationID == k_lanes - 1)
        s_subgroup_sums[gl_SubgroupID] = x;
    Sum lower = from_lower_lane(x, 1u);
    sync();

    // So few that one thread, with all its loads in flight, beats another round of shuffles.
    if (thread == 0u)
    {
        Sum sums[SUBGROUPS];
        for (int s = 0; s < SUBGROUPS; ++s)
            sums[s] = s_subgroup_sums[s];
        Sum sum = empty_sum();
        for (int s = 0; s < SUBGROUPS; ++s)
        {
            s_subgroup_prefixes[s] = sum;
            sum = join(sum, sums[s]);
        }
        s_subgroup_prefixes[SUBGROUPS] = sum;
    }
    sync();
    Sum before = s_subgroup_prefixes[gl_SubgroupID];
    total = s_subgroup_prefixes[SUBGROUPS];
    return gl_SubgroupInvocationID == 0u ? before : join(before, lower);
}

uvec2 subgroup_max(uvec2 x)
{
    x = uvec2(subgroupMax(x.x), subgroupMax(x.y));
    if (gl_SubgroupInvocationID == 0u)
        s_subgroup_maxima[gl_SubgroupID] = x;
    sync();
    if (thread == 0u)
    {
        for (int s = 1; s < SUBGROUPS; ++s)
            x = max(x, s_subgroup_maxima[s]);
        s_subgroup_maxima[SUBGROUPS] = x;
    }
    sync();
    return s_subgroup_maxima[SUBGROUPS];
}

#endif

#if k_lanes == 0
#define COLLECTIVE(with_subgroups, with_tree) with_tree
#elif k_full_subgroups
#define COLLECTIVE(with_subgroups, with_tree) with_subgroups
#else
#define COLLECTIVE(with_subgroups, with_tree) (subgroups_are_full ? with_subgroups : with_tree)
#endif

// Joins the x of all lower threads, and in `total` those of all threads.
Sum workgroup_scan(Sum x, out Sum total)
{
    return COLLECTIVE(subgroup_scan(x, total), tree_scan(x, total));
}

Sum workgroup_reduce(Sum x)
{
    Sum total;
    workgroup_scan(x, total);
    return total;
}

// The greatest x and the greatest y of all threads.
uvec2 workgroup_max(uvec2 x)
{
    return COLLECTIVE(subgroup_max(x), tree_max(x));
}
