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

// Returns the sum of the lower lanes. `through` gets the sum that includes x.
Sum scan_lanes(Sum x, out Sum through)
{
#if IS_ONE_TALLY
    through = add_through_lanes(x);
    return through - x;
#else
    through = glu_scan_lanes_sum(x, gl_SubgroupInvocationID, uint(k_lanes));
    return from_lower_lane(through, 1u);
#endif
}

#if IS_ONE_TALLY && SUBGROUPS > 8 && SUBGROUPS <= k_lanes

// Calls alternate between two halves, so that no call overwrites what slow subgroups have yet to read.
shared uint s_subgroup_sums[2 * SUBGROUPS];
uint own_sums = 0u;

// Every subgroup scans the subgroups' sums for itself, which saves a barrier.
uint subgroup_scan(uint x, out uint total)
{
    own_sums ^= uint(SUBGROUPS);
    uint through;
    uint lower = scan_lanes(x, through);
    if (gl_SubgroupInvocationID == k_lanes - 1)
        s_subgroup_sums[own_sums + gl_SubgroupID] = through;
    sync();
    uint before = scan_lanes(s_subgroup_sums[own_sums + gl_SubgroupInvocationID % SUBGROUPS], through);
    total = subgroupShuffle(through, SUBGROUPS - 1);
    return subgroupShuffle(before, gl_SubgroupID) + lower;
}

#else

shared Sum s_subgroup_sums[SUBGROUPS];
shared Sum s_subgroup_prefixes[SUBGROUPS + 1];

// There are so few subgroups that one thread, with all its loads in flight, beats another round of shuffles.
void scan_subgroup_sums()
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

Sum subgroup_scan(Sum x, out Sum total)
{
    Sum through;
    Sum lower = scan_lanes(x, through);
    if (gl_SubgroupInvocationID == k_lanes - 1)
        s_subgroup_sums[gl_SubgroupID] = through;
    sync();
    if (thread == 0u)
        scan_subgroup_sums();
    sync();
    Sum before = s_subgroup_prefixes[gl_SubgroupID];
    total = s_subgroup_prefixes[SUBGROUPS];
    return !IS_ONE_TALLY && gl_SubgroupInvocationID == 0u ? before : join(before, lower);
}

#endif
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
