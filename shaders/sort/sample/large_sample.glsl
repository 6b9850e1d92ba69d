// A large input needs more buckets, and more even ones, than the pivots give. So the workgroups draw a large sample
// together, in parts, and group each part into the intervals between the pivots. pick_splitters.glsl then picks the
// splitters from this sample.

#pragma view samples       // The parts, each grouped by interval.
#pragma argument u_spacing // Input keys per sample.
#pragma argument u_draw_jobs u_may_be_sorted

#include "grid/jobs.glsl"
#include "sort/sample/division.glsl"
#include "sort/sample/pivots.glsl"

// Offsets in the call's bank of `state`: see banks.glsl.
const uint TOP_WORD_BOUNDS = 0u; // Of the samples' ordinals: the least, inverted, and the greatest.
const uint TALLIES = 32u;

// Each job adds to all tallies, so a tally that has counted all jobs is final:    | 31 jobs 21 | 20 sum 0 | Tally g
// counts the samples up to the end of interval g. One more tally counts the jobs that have seen keys out of order.
const uint ONE_JOB = 1u << 21;
const uint UNSORTED_TALLY = k_pivots;
STATIC_ASSERT(UNSORTED_TALLY < k_threads);
const uint END_OF_TALLIES = TALLIES + k_pivots + 32u;

// Until the split writes the cuts, `cuts` holds where each part's intervals end.
#define interval_end(part, interval) cuts_at((part) * k_pivots + (interval))

// In s_overlay, after the pivots and pick_splitters.glsl's bins: first a part's interval sizes, and later the tallies.
const int BIN_ROWS = 4;
#define INTERVAL_SIZES (PIVOT_WORDS + PADDED(BIN_ROWS * k_threads) + 1)
#define SPLITTER_WORDS (INTERVAL_SIZES + k_pivots + 1)
#define final_tally(interval) s_overlay[INTERVAL_SIZES + (interval)]

shared uint s_top_word_bounds[2];
shared bool s_unsorted;

struct Parts
{
    uint count; // A power of two, from u_draw_jobs up to k_threads.
    uint size;  // Whole warps, up to k_threads.
};

Parts plan_parts()
{
    uint samples = max(uint(float(in_count) / float(u_spacing)), 1u);
    uint parts = clamp(1u << bit_width((samples - 1u) / k_threads), u_draw_jobs, k_threads);
    return Parts(parts, clamp(round_up(samples >> log2_of(parts), WARP), WARP, k_threads));
}

// A part is spread over the whole input, but a warp's draws are neighbours.
Draw draw_for_part(Parts parts, uint part)
{
    uint stratum = (thread / WARP * parts.count + part) * WARP + thread % WARP;
    return draw(stratum, parts.count * parts.size, both(thread < parts.size, part < parts.count));
}

// Job j takes parts j, j + u_draw_jobs, j + 2 * u_draw_jobs, and so on.
#define draw_for_job(parts, job) draw_for_part(parts, either((job) < u_draw_jobs, job, k_threads))

// Sorted keys need no work. This checks a job's share of the keys, and stops at the first inversion.
void check_order(uint job)
{
    const uint ROWS = 8u;
    // A race, but a harmless one: the flag only goes from false to true.
    for (uint first = job * ROWS * k_threads + thread + 1u; both(first < in_count, !s_unsorted);
         first += u_draw_jobs * ROWS * k_threads)
    {
        uint inversions = 0u;
        for (uint row = 0u; row < ROWS; ++row)
        {
            uint i = min(first + row * k_threads, in_count - 1u);
            inversions |= uint(is_less(ordinal_of(in_load(i)), ordinal_of(in_load(i - 1u))));
        }
        if (inversions != 0u)
            s_unsorted = true;
    }
}

// Stores a part, grouped by interval. Interval g begins at pivot g, except that the first has no lower bound. Returns
// the end of interval g to thread g.
uint store_part(Sample own, bool kept, Parts parts, uint part)
{
    sync();
    if (thread < k_pivots)
        s_overlay[INTERVAL_SIZES + thread] = 0u;
    sync();
    uint interval = 0u;
    uint arrival = 0u;
    if (kept)
    {
        for (int level = findMSB(k_pivots) - 1; level >= 0; --level)
            interval += either(is_below(own, pivot(interval + (1u << level))), 0u, 1u << level);
        arrival = atomicAdd(s_overlay[INTERVAL_SIZES + interval], rolled(1u));
        // The first interval notes its least sample, inverted, and the last one its greatest.
        if (interval - 1u >= k_pivots - 2u)
            atomicMax(s_top_word_bounds[interval % 2u], own[k_key_words] ^ (interval % 2u - 1u));
    }
    sync();
    uint size = either(thread < k_pivots, s_overlay[INTERVAL_SIZES + thread % k_pivots], 0u);
    uint total;
    uint end = workgroup_scan(size, total) + size;
    if (thread < k_pivots)
    {
        s_overlay[INTERVAL_SIZES + thread] = end;
        interval_end(part, thread) = end;
    }
    sync();
    if (kept)
        samples_store(part * parts.size + s_overlay[INTERVAL_SIZES + interval] - 1u - arrival, own);
    return either(thread < k_pivots, end, 0u);
}

void open_large_sample(Draw own_pivot)
{
    if (thread < 2u)
        s_top_word_bounds[thread] = 0u;
    if (thread == 0u)
        s_unsorted = u_may_be_sorted == 0u;
    // Pivots are drawn in the order of the input, so a pivot that the sort moves shows that the keys are not sorted.
    if (both(sort_pivots(own_pivot, k_pivots) != thread, thread < k_pivots))
        s_unsorted = true;
}

// Returns what the job adds to the thread's tally.
uint store_parts(Parts parts, uint job, Draw next)
{
    uint tally = ONE_JOB;
    for (uint part = job; part < parts.count; part += u_draw_jobs)
    {
        bool kept;
        Sample own = sample_of(next, kept);
        next = draw_for_part(parts, part + u_draw_jobs);
        tally += store_part(own, both(kept, thread < parts.size), parts, part);
    }
    check_order(job);
    return tally;
}

void publish_parts(Parts parts, uint tally)
{
    if (thread < 2u)
        atomicMax(state_at(s_bank + TOP_WORD_BOUNDS + thread), s_top_word_bounds[thread]);
    if (k_waits != 0 && thread < max(parts.size, k_pivots))
        memoryBarrierBuffer();
    sync();
    if (thread <= UNSORTED_TALLY)
        atomicAdd(state_at(s_bank + TALLIES + thread), tally + uint(both(thread == UNSORTED_TALLY, s_unsorted)));
}

// Returns whether the keys need sorting.
bool await_large_sample()
{
    if (thread <= UNSORTED_TALLY)
    {
        uint tally;
        do
            tally = state_at(s_bank + TALLIES + thread);
        while (k_waits != 0 && tally / ONE_JOB < u_draw_jobs);
        final_tally(thread) = tally % ONE_JOB;
        if (k_waits != 0)
            memoryBarrierBuffer();
    }
    sync();
    return final_tally(UNSORTED_TALLY) != 0u;
}

// After await_large_sample(): how many samples lie in lower intervals.
uint interval_rank(uint interval)
{
    return either(interval > 0u, final_tally(max(interval, 1u) - 1u), 0u);
}
