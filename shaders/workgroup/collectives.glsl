// Workgroup-wide scans and reductions. Kernels use subgroups only through this file. Every thread must make each call,
// and each call also acts as a sync(). The tree scan and the subgroup scan are shared with dist/workgroup.glsl.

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

#define GLU_THREADS uint(k_threads)
#define GLU_THREAD thread
#define GLU_PADDED(i) PADDED(i)
#define glu_sync() sync()

#include "workgroup/tree_scan.glsl"

// Fewer levels mean fewer barriers. Sums with a value use a binary tree, as their operator may be costly, or may round.
const uint CHILDREN = k_sum_value_words == 0 ? 4u : 2u;

shared Sum s_tree[GLU_TREE_CELLS];
Sum glu_load_tree(uint cell) { return s_tree[cell]; }
void glu_store_tree(uint cell, Sum x) { s_tree[cell] = x; }
GLU_DEFINE_TREE_SCAN(tree, Sum, join, empty_sum(), tree, CHILDREN)

#endif

#if k_lanes > 0

#include "workgroup/lane_scan.glsl"

shared Sum s_subgroup_sums[SUBGROUPS];
shared Sum s_subgroup_prefixes[SUBGROUPS + 1];

Sum from_lower_lane(Sum x, uint distance)
{
    for (int w = 0; w < SUM_WORDS; ++w)
        set_word(x, w, subgroupShuffleUp(word_of(x, w), distance));
    return x;
}

GLU_DEFINE_LANE_SCAN(sum, Sum, join, from_lower_lane)

#define IS_ONE_TALLY (k_sum_value_words == 0 && k_sum_tally == 1)

// NVIDIA's subgroupInclusiveAdd() handles idle lanes with eight branches and two loops, which are slow to compile.
uint add_through_lanes(uint x)
{
#if k_full_subgroups
    for (int step = 0; step < findLSB(k_lanes); ++step)
        x += either(gl_SubgroupInvocationID >= 1u << step, subgroupShuffleUp(x, 1u << step), 0u);
    return x;
#else
    return subgroupInclusiveAdd(x);
#endif
}

// Returns the sum of the lower lanes, and stores the whole subgroup's sum.
Sum scan_lanes(Sum x)
{
#if IS_ONE_TALLY
    Sum through = add_through_lanes(x);
    Sum lower = through - x;
#else
    Sum through = glu_scan_lanes_sum(x, gl_SubgroupInvocationID, uint(k_lanes));
    Sum lower = from_lower_lane(through, 1u);
#endif
    if (gl_SubgroupInvocationID == k_lanes - 1)
        s_subgroup_sums[gl_SubgroupID] = through;
    return lower;
}

void scan_subgroup_sums()
{
#if IS_ONE_TALLY && SUBGROUPS > 8 && SUBGROUPS <= k_lanes
    // Not gl_SubgroupID == 0: when it runs short of predicate registers, NVIDIA's compiler repeats that test on a
    // reused register.
    if (thread < k_lanes)
    {
        uint through = add_through_lanes(s_subgroup_sums[gl_SubgroupInvocationID % SUBGROUPS]);
        if (thread < SUBGROUPS)
            s_subgroup_prefixes[thread + 1u] = through;
        s_subgroup_prefixes[0] = 0u;
    }
#else
    // There are so few subgroups that one thread, with all its loads in flight, beats another round of shuffles.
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
#endif
}

Sum subgroup_scan(Sum x, out Sum total)
{
    Sum lower = scan_lanes(x);
    sync();
    scan_subgroup_sums();
    sync();
    Sum before = s_subgroup_prefixes[gl_SubgroupID];
    total = s_subgroup_prefixes[SUBGROUPS];
    return !IS_ONE_TALLY && gl_SubgroupInvocationID == 0u ? before : join(before, lower);
}

#endif

// An exclusive scan of x across the workgroup. `total` gets the sum of all threads.
Sum workgroup_scan(Sum x, out Sum total)
{
#if k_lanes == 0
    return glu_scan_tree(x, total);
#elif k_full_subgroups
    return subgroup_scan(x, total);
#else
    return subgroups_are_full ? subgroup_scan(x, total) : glu_scan_tree(x, total);
#endif
}

Sum workgroup_reduce(Sum x)
{
    Sum total;
    workgroup_scan(x, total);
    return total;
}

// Calls alternate between two pairs, so that no call clears what slow threads have yet to read.
shared uint s_maxima[4];
uint own_maxima = 0u;

// The greatest x and the greatest y of all threads. Compilers turn atomics on one address into one for each subgroup.
uvec2 workgroup_max(uvec2 x)
{
    own_maxima ^= 2u;
    if (thread < 2u)
        s_maxima[own_maxima + thread] = 0u;
    sync();
    atomicMax(s_maxima[own_maxima], x.x);
    atomicMax(s_maxima[own_maxima + 1u], x.y);
    sync();
    return uvec2(s_maxima[own_maxima], s_maxima[own_maxima + 1u]);
}

// The least x and the greatest y.
uvec2 workgroup_bounds(uvec2 bounds)
{
    bounds = workgroup_max(uvec2(~bounds.x, bounds.y));
    return uvec2(~bounds.x, bounds.y);
}
