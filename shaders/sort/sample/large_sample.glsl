// A large input needs more buckets, and more even ones, than the pivots give. So the workgroups draw a large sample
// together, in parts, and group each part into the intervals between the pivots. Interval g begins at pivot g, except
// that the first has no lower bound. pick_splitters.glsl then picks the splitters from each interval.

#pragma view samples       // The parts, each grouped by interval. They borrow the memory of `out`.
#pragma argument u_spacing // Input keys per sample.
#pragma argument u_may_be_sorted

#include "grid/jobs.glsl"
#include "sort/sample/reports.glsl"

// A thread draws up to this many samples of a part.
const int DRAWS = 4;
#define Draws Draw[DRAWS]

uint part_size = min(uint(float(in_count) / float(u_spacing * u_parts * WARP)) * WARP + WARP, DRAWS * k_threads);

// The threads that hold the pivots come last, so that they seldom have to wait for a part's loads as well.
#define draw_number(j) ((j) * k_threads + (thread - k_pivots) % k_threads)
#define FOR_DRAWS(j) for (int j = 0; j < DRAWS; ++j) if (draw_number(j) >= part_size) break; else

// The report that the workgroup is preparing, and room to reorder the part. The pivots' indices come first.
#define own_report(w) s_overlay[k_pivots + (w)]
#define regrouped(place) s_overlay[k_pivots + REPORT_WORDS + (place)]
#define PART_WORDS (k_pivots + REPORT_WORDS + DRAWS * k_threads)

// The parts take turns along the input, with 32 draws at a time. So a part is spread over the whole input, but a warp's
// loads stay within a page of memory.
Draws draw_part(uint part, bool wanted)
{
    Draws draws;
    for (int j = 0; j < DRAWS; ++j)
        draws[j] = NO_DRAW;
    if (both(wanted, draw_number(0) < part_size))
        for (int j = 0; j < DRAWS; ++j)
        {
            uint n = min(draw_number(j), part_size - 1u);
            draws[j] = draw(n + (n / WARP * (u_parts - 1u) + part) * WARP, u_parts * part_size);
        }
    return draws;
}

uint interval_of(Sample x)
{
    uint interval = 0u;
    for (int level = findMSB(k_pivots) - 1; level >= 0; --level)
        interval = either(is_below(x, pivot(interval + (1u << level))), interval, interval + (1u << level));
    return interval;
}

uint reach_of(uint top_word)
{
    uint nearest = min(max(top_word, top_word_of(s_ordinals[1])), top_word_of(s_ordinals[k_pivots - 1]));
    return bit_width(max(top_word, nearest) - min(top_word, nearest));
}

// Stores the part's samples, grouped by interval, and notes in its report where they are.
void store_part(uint part, Draws draws)
{
    Sample drawn[DRAWS];
    uint intervals[DRAWS], places[DRAWS];
    FOR_DRAWS(j)
    {
        bool kept;
        drawn[j] = sample_of(draws[j], kept);
        intervals[j] = either(kept, interval_of(drawn[j]), KEPT_WORD); // Dropped samples go last.
        // Adds 1. If NVIDIA's compiler knew that all lanes add the same, it would try to merge their atomics.
        places[j] = atomicAdd(own_report(intervals[j]), 1u + opaque(0u) * thread);
        atomicMax(own_report(REACH_WORD), either(kept, reach_of(drawn[j][k_key_words]), 0u));
    }
    sync();
    uint total;
    uint start = workgroup_scan(own_report(min(thread, KEPT_WORD)), total);
    if (thread <= KEPT_WORD)
        own_report(thread) = start;
    sync();
    FOR_DRAWS(j)
        places[j] += own_report(intervals[j]);
    // Many scattered stores are slow, so a large part first changes places in shared memory.
    bool is_large = part_size > k_threads;
    if (is_large)
        for (int w = 0; w < SAMPLE_WORDS; ++w)
        {
            FOR_DRAWS(j)
                regrouped(places[j]) = drawn[j][w];
            sync();
            FOR_DRAWS(j)
                drawn[j][w] = regrouped(draw_number(j));
            sync();
        }
    FOR_DRAWS(j)
        samples_store(part * part_size + either(is_large, draw_number(j), places[j]), drawn[j]);
}

// Sorted keys need no work. This checks a part's share of the keys, and stops at the first inversion.
void check_order(uint part)
{
    const uint ROWS = 8u;
    // A race, but a harmless one: the flag only goes from 0 to 1.
    for (uint first = part * ROWS * k_threads + thread + 1u; both(first < in_count, own_report(INVERSION_WORD) == 0u);
         first += u_parts * ROWS * k_threads)
    {
        uint inversions = 0u;
        for (uint row = 0u; row < ROWS; ++row)
        {
            uint i = min(first + row * k_threads, in_count - 1u);
            inversions |= uint(is_less(ordinal_of(in_load(i)), ordinal_of(in_load(i - 1u))));
        }
        if (inversions != 0u)
            own_report(INVERSION_WORD) = 1u;
    }
}

// Sorts the pivots into the bounds of the intervals, and starts a new report. A sync() must follow.
void make_intervals(Draw own_pivot)
{
    if (thread < REPORT_WORDS)
        own_report(thread) = uint(both(thread == INVERSION_WORD, u_may_be_sorted == 0u));
    // Pivots are drawn in the order of the input, so a pivot that the sort moves shows an inversion.
    if (both(sort_pivots(own_pivot, k_pivots) != thread, thread < k_pivots))
        own_report(INVERSION_WORD) = 1u;
    // The last of several equal pivots moves past all equal keys. A frequent key then has its intervals to itself,
    // which saves rounds in picking their splitters.
    if (thread < k_pivots - 1u && s_overlay[thread] != 0u && s_ordinals[thread + 1u] != s_ordinals[thread])
        s_overlay[thread] = in_count;
}

// Stores `draws` as the given part, and publishes its report.
void publish_part(uint part, Draws draws)
{
    store_part(part, draws);
    check_order(part);
    if (k_waits != 0 && draw_number(0) < part_size)
        memoryBarrierBuffer();
    sync();
    if (thread < REPORT_WORDS)
        report_word(part, thread) = halves(u_epoch, own_report(thread));
}
