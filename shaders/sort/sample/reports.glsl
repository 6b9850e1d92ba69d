// What the jobs of the large sample tell each other, in `state` after the banks. Every word is halves(epoch, value), so
// a reader can wait until this call has written it.

#pragma argument u_parts // Of the large sample. At most MOST_PARTS.

#include "grid/banks.glsl"
#include "sort/sample/division.glsl"
#include "sort/sample/pivots.glsl"

// Stale words have lower epochs, so the least of several words tells whether any is stale.
#define must_wait_for(oldest_word) (k_waits != 0 && high_half(oldest_word) != u_epoch)

// First comes a report for each part of the sample:
//
//     | where interval 0 starts in the part | interval 1 | ... | kept samples | has an inversion | reach |
//
// The reach bounds the first and the last interval. Each sample's top word is less than 2^reach beyond the pivots.
const uint KEPT_WORD = k_pivots, INVERSION_WORD = k_pivots + 1u, REACH_WORD = k_pivots + 2u;
const uint REPORT_WORDS = k_pivots + 3u;

// Every job reads the last three words of all reports. So those are stored transposed, which coalesces the loads:
//
//     | starts in part 0 | in part 1 | ... | all counts of kept samples | all inversions | all reaches |
#define report_word(part, w) \
    state_at(END_OF_BANKS + either((w) < k_pivots, (part) * k_pivots + (w), (w) * u_parts + (part)))

// What the reports say about one interval, and about the whole sample. Intervals past the last are empty.
struct Census
{
    uvec2 ranks; // How many samples lie before the interval's start, and before its end.
    uint samples;
    bool has_inversion;
    uint reach;
};

shared uint s_census[5];

// For each part, halves(end, start) of its samples in the interval. These are at the end of s_overlay.
const uint MOST_PARTS = 192u;
#define run_in(part) s_overlay[USABLE_WORDS - MOST_PARTS + (part)]

Census await_census(uint interval)
{
    uint wanted[] = {min(interval, KEPT_WORD), min(interval + 1u, KEPT_WORD), KEPT_WORD, INVERSION_WORD, REACH_WORD};
    s_census[min(thread, 4u)] = 0u;
    sync();
    uint part = k_threads - 1u - thread; // The last threads, as the first ones have the most to do next.
    if (part < u_parts)
    {
        uint words[5];
        do
            for (int w = 0; w < 5; ++w)
                words[w] = report_word(part, wanted[w]);
        while (must_wait_for(min(min(words[0], words[1]), min(words[2], min(words[3], words[4])))));
        for (int w = 0; w < 4; ++w)
            atomicAdd(s_census[w], low_half(words[w]));
        atomicMax(s_census[4], low_half(words[4]));
        run_in(part) = halves(words[1], low_half(words[0]));
    }
    sync();
    if (k_waits != 0 && part < u_parts)
        memoryBarrierBuffer(); // The samples are read after the next sync().
    return Census(uvec2(s_census[0], s_census[1]), s_census[2], s_census[3] != 0u, s_census[4]);
}

// Then come the splitters, in half words.
const int SPLITTER_HALVES = 2 * SAMPLE_WORDS;
#define splitter_half(bucket, h) state_at(END_OF_BANKS + u_parts * REPORT_WORDS + (h) * u_most_buckets + (bucket))

void publish_splitter(uint bucket, Sample splitter)
{
    for (int h = 0; h < SPLITTER_HALVES; ++h)
        splitter_half(bucket, h) = halves(u_epoch, half_of(splitter[h / 2], h));
}

Sample await_splitter(uint bucket)
{
    Sample splitter = Sample(0u);
    uint oldest;
    do
    {
        oldest = ~0u;
        for (int h = 0; h < SPLITTER_HALVES; ++h)
        {
            uint word = splitter_half(bucket, h);
            splitter[h / 2] = bitfieldInsert(splitter[h / 2], word, h % 2 * 16, 16);
            oldest = min(oldest, word);
        }
    } while (must_wait_for(oldest));
    return splitter;
}
