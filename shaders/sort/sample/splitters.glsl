// Chooses the buckets, which for any input are very likely to be about equal in size. A splitter is the sample with
// which a bucket begins. The splitters come from the pivots, a small sample, or else from a large sample.
//
// In both versions, choose_buckets() acts as a sync(), and returns the number of buckets. That is 0 if the keys are
// sorted already, or if the dispatch only draws the sample. Then splitter_of() gives each splitter.

#pragma constant k_large_sample
#pragma argument u_finish_groups

#include "sort/sample/division.glsl"
#include "sort/sample/pivots.glsl"
#include "sort/sample/scout.glsl"

// Gives every workgroup of the finish the same number of buckets, unless that would make the buckets tiny. A scout's
// bucket holds next to nothing, so it comes on top.
uint buckets_for(uint keys, uint samples)
{
    const uint LEAST_BUCKET = k_threads / 4u;
    uint rounds = roughly_divide_up(keys + k_scouts * u_mean_bucket, u_mean_bucket * u_finish_groups);
    return clamp(min(rounds * u_finish_groups, min(keys / LEAST_BUCKET, samples)), 1u, u_most_buckets);
}

#if !k_large_sample

// For few keys, evenly spaced pivots are the splitters.

#pragma argument u_pivot_gap // The most input keys per pivot.

#define SPLITTER_WORDS k_pivots
#define takes(step) true // One dispatch takes every step.
#define needs_pivots true

// A power of two. The factor keeps an exact one from being doubled.
uint pivot_count()
{
    const uint LEAST_PIVOTS = min(k_pivots, 128);
    return clamp(1u << bit_width(uint(float(in_count) / float(u_pivot_gap) * 0.999)), LEAST_PIVOTS, k_pivots);
}

uint choose_buckets(Draw own_pivot)
{
    sort_pivots(own_pivot, pivot_count());
    return buckets_for(in_count, pivot_count());
}

Sample splitter_of(uint bucket, uint buckets)
{
    return pivot(bucket * pivot_count() / buckets);
}

#else

// More keys take a large sample, in steps that each need the previous step to be complete. Where workgroups may not
// wait for each other, each step is a dispatch of its own.

#pragma argument u_step // The one that this dispatch takes, unless k_waits.

#include "sort/sample/pick_splitters.glsl"

const uint DRAW_STEP = 0u, PICK_STEP = 1u, SPLIT_STEP = 2u;
#define takes(step) (k_waits != 0 || u_step == (step))
#define needs_pivots (!is_scout && (takes(DRAW_STEP) || takes(PICK_STEP)))

uint pivot_count() { return k_pivots; }

// One queue has a job for each part of the sample, and then a job for each interval. This takes jobs until it gets an
// interval, and returns that job. Even a worker with no part sorts the pivots, as picking needs them too.
uint draw_parts(Draw own_pivot)
{
    request_job(SPLIT_QUEUE, workgroup + either(takes(DRAW_STEP), 0u, u_parts));
    // The first draws go by the worker's number, so as not to wait for the ticket. Any draws can be stored as any
    // part, and draws that are made twice only weaken the sample.
    uint job = min(worker, u_parts - 1u);
    do
    {
        Draws draws = draw_part(job, takes(DRAW_STEP));
        make_intervals(own_pivot);
        job = receive_job();
        if (job < u_parts)
        {
            request_job(SPLIT_QUEUE, job + u_groups);
            publish_part(job, draws);
            job = receive_job();
        }
    } while (job < u_parts);
    return job;
}

uint choose_buckets(Draw own_pivot)
{
    if (!needs_pivots)
    {
        sync();
        // With one bucket, the scout waits for no splitter. A dispatch that only splits finds the number in `state`.
        return is_scout ? 1u : state_at(BUCKETS_WORD);
    }
    uint job = draw_parts(own_pivot);
    if (!takes(PICK_STEP))
        return 0u;

    // A job past the last interval has no splitters to pick, but its census still gives the number of buckets.
    uint buckets;
    do
    {
        Census census = await_census(job - u_parts);
        // A filter drops the same share of the sample as of the keys, so the sample tells about how many keys remain.
        uint keys = uint(float(census.samples) / float(u_parts * part_size) * float(in_count));
        buckets = either(census.has_inversion, buckets_for(keys, census.samples), 0u);
        pick_splitters(job - u_parts, census, buckets);
        request_job(SPLIT_QUEUE, job + u_groups);
        job = receive_job();
    } while (job < u_parts + k_pivots);
    return buckets;
}

// Waiting for all splitters also means that no job is still reading the sample, which the tiles will overwrite.
Sample splitter_of(uint bucket, uint buckets)
{
    return await_splitter(bucket);
}

#endif
