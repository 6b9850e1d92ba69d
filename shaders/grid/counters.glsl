// Adds to `counts` how many elements of `in` fall in each bin. Workgroups stride over the tiles, and each first counts
// in shared memory, unless k_counters is 0.

#pragma source in
#pragma count in
#pragma view counts
#pragma constant k_chunk k_rows k_counters k_runs
#pragma argument u_bins
#pragma argument u_copies_log2 // Neighbouring threads have their own copies of a counter, as far as there is room.

const uint ROW = k_threads * k_chunk;
const uint TILE = k_rows * ROW;
const uint NO_BIN = ~0u;

// The kernel defines this. A bin from u_bins on is dropped.
uint bin_of(in_Element x);

#if k_counters > 0
shared uint s_counters[k_counters];
uint own_copy = gl_LocalInvocationIndex & (1u << u_copies_log2) - 1u;
#define counter(bin) s_counters[((bin) << u_copies_log2) + own_copy]
#else
#define counter counts_at
#endif

// Atomics on one counter take turns, so a thread adds a run of equal bins at once.
uint run_bin = NO_BIN;
uint run_length = 0u;

void count_bin(uint bin)
{
#if !k_runs && k_counters > 0
    if (bin < u_bins)
        atomicAdd(counter(bin), 1u);
#else
    if (bin != run_bin && run_bin < u_bins)
        atomicAdd(counter(run_bin), run_length);
    run_length = bin == run_bin ? run_length + 1u : 1u;
    run_bin = bin;
#endif
}

void count_tiles()
{
    uint end = in_count / in_GRAIN * in_GRAIN;
    bool kept;
    for (uint first = workgroup * TILE + gl_LocalInvocationIndex * k_chunk; first < end; first += u_groups * TILE)
    {
        in_fetch_rows(first, ROW, end, first);
        for (int n = 0; n < in_ITEMS; ++n)
        {
            uint bin = bin_of(in_take(n, first, ROW, end, kept));
            count_bin(kept ? bin : NO_BIN);
        }
    }
#if in_WIDE
    // The chunk that the end cuts.
    if (workgroup == 0u && end + gl_LocalInvocationIndex < in_count)
    {
        uint bin = bin_of(in_load(end + gl_LocalInvocationIndex, kept));
        count_bin(kept ? bin : NO_BIN);
    }
#endif
    count_bin(NO_BIN);
}

void count_bins()
{
#if k_counters == 0
    count_tiles();
#else
    for (uint i = gl_LocalInvocationIndex; i < u_bins << u_copies_log2; i += k_threads)
        s_counters[i] = 0u;
    sync();
    count_tiles();
    sync();
    for (uint bin = gl_LocalInvocationIndex; bin < u_bins; bin += k_threads)
    {
        // Each thread starts at another copy, and so at another bank.
        uint sum = 0u;
        for (uint copy = 0u; copy < 1u << u_copies_log2; ++copy)
            sum += s_counters[bin << u_copies_log2 | copy ^ own_copy];
        if (sum != 0u)
            atomicAdd(counts_at(bin), sum);
    }
#endif
}
