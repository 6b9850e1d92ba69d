// Chooses the buckets, and the splitter with which each begins. Buckets come out about even whatever the keys are.
//
// For few keys, evenly spaced pivots are the splitters. More keys take a large sample, in two steps that each need all
// of the one before. Where workgroups may not wait for each other, each step is a dispatch of its own.

#pragma constant k_large_sample
#pragma argument u_most_for_pivots // Keys.
#pragma argument u_pivot_gap       // The most keys for each pivot.
#pragma argument u_finish_groups
#pragma argument u_steps           // A bit for each of those below that this dispatch takes.

#include "sort/sample/bucket_search.glsl"
#include "sort/sample/division.glsl"
#include "sort/sample/pivots.glsl"
#if k_large_sample
#include "sort/sample/pick_splitters.glsl"
#define SPLITTER_CHOICE_WORDS LARGE_SAMPLE_WORDS
#else
const uint END_OF_SPLITTERS = FIRST_SPLIT_WORD;
#define SPLITTER_CHOICE_WORDS (2 * k_key_words * PLANE)
#endif

const uint DRAW_STEP = 1u, PICK_STEP = 2u, SPLIT_STEP = 4u;
#define takes(step) ((u_steps & (step)) != 0u)

// Each workgroup of the finish gets as many buckets, unless that would make them tiny.
uint buckets_for(uint keys, uint samples)
{
    const uint LEAST_BUCKET = k_threads / 4u;
    uint even = roughly_divide_up(keys, u_even_size * u_finish_groups) * u_finish_groups;
    return clamp(min(even, min(keys / LEAST_BUCKET, samples)), 1u, u_most_buckets);
}

uint pivot_count()
{
    const uint LEAST_PIVOTS = min(k_pivots, 128);
    return clamp(1u << bit_width(uint(float(in_count) / float(u_pivot_gap) * 0.999)), LEAST_PIVOTS, k_pivots);
}

// These two return the number of buckets, or 0 if this dispatch has no keys to split.
uint splitters_from_pivots(Sample own_pivot, inout Splitters splitters)
{
    if (!takes(SPLIT_STEP))
        return 0u;
    uint pivots = pivot_count();
    sort_pivots(own_pivot, pivots);
    uint buckets = buckets_for(in_count, pivots);
    if (thread < buckets)
        splitters[0] = pivot(thread * pivots / buckets);
    return buckets;
}

#if k_large_sample
uint splitters_from_large_sample(Sample own_pivot, uint bank, inout Splitters splitters)
{
    Parts parts = plan_parts();
    uint part_ticket = takes(DRAW_STEP) ? request_job(bank + PART_QUEUE, 0u) : 0u;
    uint pick_ticket = takes(PICK_STEP) ? request_job(bank + PICK_QUEUE, 0u) : 0u;
    if (takes(DRAW_STEP))
        draw_large_sample(parts, bank, own_pivot, part_ticket);
    if (u_steps == DRAW_STEP)
        return 0u;
    await_large_sample(parts, bank);
    if (final_tally(UNSORTED_TALLY) == 0u)
        return 0u;

    // A filter has thinned the sample as it will the keys.
    uint samples = interval_rank(k_pivots);
    uint buckets = buckets_for(uint(float(samples) / float(parts.count * parts.size) * float(in_count)), samples);
    uint picks = min(divide_up(buckets, u_groups), MOST_PICKS);
    if (takes(PICK_STEP) && samples != 0u)
        for (uint turn = 1u, job = receive_job(pick_ticket); job * picks < buckets; job = receive_job(pick_ticket))
        {
            pick_ticket = request_job(bank + PICK_QUEUE, turn++);
            pick_splitters(job * picks, min(picks, buckets - job * picks), buckets, parts, bank);
        }
    if (!takes(SPLIT_STEP))
        return 0u;
    // Wait for all, even the unused splitter 0, since the tiles will overwrite the sample.
    for (int q = 0; q < k_splitters; ++q)
        if (own_bucket(q) < min(buckets, samples))
            splitters[q] = await_splitter(bank, own_bucket(q));
    return buckets;
}
#endif
