// Defines glu_scan_NAME() and glu_fold_NAME() with subgroups, in two barriers.
//
// Threads put their values in shared memory, in their own order, so the order of lanes does not matter. Then the first
// subgroup rakes them: each lane scans a run of cells by itself, and shuffles scan the runs' sums. That is far fewer
// shuffles than if every subgroup scanned its own values. The cells end up as:
//
//     | for each thread, its prefix within its run | for each run, its prefix | the total | the total |
//
// A thread's next call may overwrite its own cell at once. All other cells are written only past that call's barrier.

#include "workgroup/lane_scan.glsl"

// Runs are long enough that 32 lanes take them all in one round.
const uint GLU_RUN = GLU_THREADS <= 256u ? 8u : GLU_THREADS <= 512u ? 16u : 32u;
const uint GLU_RUNS = (GLU_THREADS + GLU_RUN - 1u) / GLU_RUN;

// Where the runs' prefixes start.
const uint GLU_PREFIXES = GLU_PADDED(GLU_THREADS);

// The total has two copies because NVIDIA's compiler loads a shared word at a fixed address again at each use, however
// many barriers later.
#define GLU_RAKING_TOTAL (GLU_PREFIXES + GLU_RUNS + GLU_THREAD % 2u)
#define GLU_RAKING_CELLS (GLU_PREFIXES + GLU_RUNS + 2u)

// The lanes that rake, which are neighbours in the first subgroup.
struct glu_Rakers
{
    uint rank; // This thread's rank among them, or at least GLU_RUNS if it does not rake.
    uint count;
    uint last_lane;
};

glu_Rakers glu_find_rakers()
{
#ifdef GLU_FULL_LANES
    // Not gl_SubgroupID == 0: when it runs short of predicate registers, NVIDIA's compiler repeats that test on a
    // reused register.
    uint rank = gl_SubgroupID * 32u + gl_SubgroupInvocationID;
    return glu_Rakers(rank, GLU_FULL_LANES, GLU_FULL_LANES - 1u);
#else
    // The stated size is only a maximum, and any lanes may be idle. The rakers end at the first gap.
    uint first_lane = subgroupBroadcastFirst(gl_SubgroupInvocationID);
    uint rank = subgroupBallotExclusiveBitCount(subgroupBallot(true));
    bool rakes = gl_SubgroupID == 0u && gl_SubgroupInvocationID == first_lane + rank;
    uint count = subgroupBallotBitCount(subgroupBallot(rakes));
    return glu_Rakers(rakes ? rank : GLU_RUNS, count, first_lane + count - 1u);
#endif
}

// The last run may be short.
bool glu_run_has(uint run, uint index)
{
    return GLU_THREADS % GLU_RUN == 0u || run * GLU_RUN + index < GLU_THREADS;
}

// A lane loads this many cells before it stores any, so that the loads overlap. In a large workgroup, 8 would make
// Intel's compiler spill.
#ifdef GLU_FULL_LANES
const uint GLU_BATCH = 8u;
#else
const uint GLU_BATCH = GLU_THREADS <= 512u ? 8u : 2u;
#endif

// glu_rake_run_NAME() joins a run's cells onto `sum`.
#define GLU_DEFINE_RUN_RAKE(name, T, join, identity, storage) \
    T glu_rake_run_##name(T sum, uint run, bool keeps_prefixes) \
    { \
        uint start = GLU_PADDED(run * GLU_RUN); \
        for (uint first = 0u; first < GLU_RUN; first += GLU_BATCH) \
        { \
            T batch[GLU_BATCH]; \
            for (uint j = 0u; j < GLU_BATCH; ++j) \
                batch[j] = glu_run_has(run, first + j) ? glu_load_##storage(start + first + j) : identity; \
            for (uint j = 0u; j < GLU_BATCH; ++j) \
            { \
                if (keeps_prefixes && glu_run_has(run, first + j)) \
                    glu_store_##storage(start + first + j, sum); \
                sum = join(sum, batch[j]); \
            } \
        } \
        return sum; \
    }

// glu_rake_NAME() fills the cells and returns the total. With fewer rakers than runs, it takes several rounds.
#define GLU_DEFINE_RAKE(name, T, join, identity, storage) \
    T glu_rake_##name(T x, bool keeps_prefixes) \
    { \
        glu_store_##storage(GLU_PADDED(GLU_THREAD), x); \
        glu_Rakers rakers = glu_find_rakers(); \
        glu_sync(); \
        T carry = identity; \
        for (uint run = rakers.rank; run < GLU_RUNS; run += rakers.count) \
        { \
            T sum = glu_rake_run_##name(identity, run, keeps_prefixes); \
            T through = join(carry, glu_scan_lanes_##name(sum, rakers.rank, min(rakers.count, GLU_RUNS))); \
            glu_store_##storage(GLU_PREFIXES + run + 1u, through); \
            if (run == GLU_RUNS - 1u) \
            { \
                glu_store_##storage(GLU_PREFIXES, identity); \
                glu_store_##storage(GLU_PREFIXES + GLU_RUNS + 1u, through); \
            } \
            if (rakers.count >= GLU_RUNS) \
                break; \
            carry = subgroupShuffle(through, rakers.last_lane); \
        } \
        glu_sync(); \
        return glu_load_##storage(GLU_RAKING_TOTAL); \
    }

#define GLU_DEFINE_RAKING_SCAN(name, T, join, identity, storage) \
    GLU_DEFINE_LANE_SCAN(name, T, join, subgroupShuffleUp) \
    GLU_DEFINE_RUN_RAKE(name, T, join, identity, storage) \
    GLU_DEFINE_RAKE(name, T, join, identity, storage) \
    T glu_scan_##name(T x, out T total) \
    { \
        total = glu_rake_##name(x, true); \
        T before_run = glu_load_##storage(GLU_PREFIXES + GLU_THREAD / GLU_RUN); \
        return join(before_run, glu_load_##storage(GLU_PADDED(GLU_THREAD))); \
    } \
    T glu_fold_##name(T x) { return glu_rake_##name(x, false); }
