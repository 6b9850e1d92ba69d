// Chooses the buckets, and the splitter with which each begins. Buckets come out about even whatever the keys are.
//
// There are two versions, for a small and a large sample. In both, choose_buckets() returns the number of buckets, or 0
// if the dispatch has no keys to split, and acts as a sync(). After it, splitter_of() gives each splitter.

#pragma constant k_large_sample
#pragma argument u_finish_groups

#include "sort/sample/division.glsl"
#include "sort/sample/pivots.glsl"

// Gives every workgroup of the finish the same number of buckets, unless that would make the buckets tiny.
uint buckets_for(uint keys, uint samples)
{
    const uint LEAST_BUCKET = k_threads / 4u;
    uint even = roughly_divide_up(keys, u_even_size * u_finish_groups) * u_finish_groups;
    return clamp(min(even, min(keys / LEAST_BUCKET, samples)), 1u, u_most_buckets);
}

#if !k_large_sample

// For few keys, evenly spaced pivots are the splitters.

#pragma argument u_pivot_gap // The most input keys per pivot.

#define SPLITTER_WORDS PIVOT_WORDS
const uint FIRST_FREE_BANK_WORD = 0u;
const bool splits_keys = true;

uint pivot_count()
{
    const uint LEAST_PIVOTS = min(k_pivots, 128);
    return clamp(1u << bit_width(uint(float(in_count) / float(u_pivot_gap) * 0.999)), LEAST_PIVOTS, k_pivots);
}

uint choose_buckets()
{
    sort_pivots(draw(thread, pivot_count(), thread < pivot_count()), pivot_count());
    return buckets_for(in_count, pivot_count());
}

Sample splitter_of(uint bucket, uint buckets)
{
    return pivot(bucket * pivot_count() / buckets);
}

#else

// More keys take a large sample, in steps that each need the previous step to be complete. Where workgroups may not
// wait for each other, each step is a dispatch of its own.

#pragma argument u_steps // A bit for each step that this dispatch takes.

#include "sort/sample/pick_splitters.glsl"

const uint DRAW_STEP = 1u, PICK_STEP = 2u, SPLIT_STEP = 4u;
#define takes(step) ((u_steps & (step)) != 0u)
bool splits_keys = takes(SPLIT_STEP);

// One queue has the jobs that draw the sample, and then those that pick splitters.
uint choose_buckets()
{
    Draw own_pivot = draw(thread, k_pivots, both(thread < k_pivots, u_steps != SPLIT_STEP));
    Parts parts = plan_parts();
    request_job(SPLIT_QUEUE, workgroup + either(takes(DRAW_STEP), 0u, u_draw_jobs));
    uint job = receive_job();
    Draw first_draw = draw_for_job(parts, job);
    if (u_steps != SPLIT_STEP)
        open_large_sample(own_pivot);
    for (; job < u_draw_jobs; first_draw = draw_for_job(parts, job))
    {
        uint tally = store_parts(parts, job, first_draw);
        request_job(SPLIT_QUEUE, job + u_groups);
        publish_parts(parts, tally);
        job = receive_job();
    }
    if (u_steps == DRAW_STEP || !await_large_sample())
        return 0u;

    // A filter drops the same share of the sample as of the keys, so the sample tells about how many keys remain.
    uint samples = interval_rank(k_pivots);
    uint buckets = buckets_for(uint(float(samples) / float(parts.count * parts.size) * float(in_count)), samples);
    uint picks = min(divide_up(buckets, u_groups), MOST_PICKS);
    uint to_pick = either(takes(PICK_STEP), min(buckets, samples), 0u);
    for (; (job - u_draw_jobs) * picks < to_pick; job = receive_job())
    {
        request_job(SPLIT_QUEUE, job + u_groups);
        uint first = (job - u_draw_jobs) * picks;
        pick_splitters(first, min(picks, buckets - first), buckets, parts);
    }
    return either(splits_keys, buckets, 0u);
}

// Splitter 0 is unused but must still be waited for, because the tiles will overwrite the sample that its job reads.
Sample splitter_of(uint bucket, uint buckets)
{
    return interval_rank(k_pivots) != 0u ? await_splitter(bucket) : Sample(0u);
}

#endif
