// Adds to `counts` how many elements of `in` fall in each bin.

#pragma view counts
#pragma constant k_counters // In shared memory, or 0 to count where the bins lie.
#pragma argument u_bins

#include "grid/stream.glsl"

const uint NO_BIN = ~0u;

// The kernel defines this. A bin from u_bins on is dropped.
uint bin_of(in_Element x);

#if k_counters > 0

#pragma constant k_most_copies
#pragma argument u_copies_log2 // Neighbouring threads have their own copies of a counter, as far as there is room.

shared uint s_counters[k_counters];
uint copies_log2 = k_most_copies > 1 ? u_copies_log2 : 0u;
uint own_copy = gl_LocalInvocationIndex & (1u << copies_log2) - 1u;

void visit(in_Element x, uint i, bool kept)
{
    uint bin = bin_of(x);
    if (kept && bin < u_bins)
        atomicAdd(s_counters[(bin << copies_log2) + own_copy], 1u);
}

void count_bins(bool backwards)
{
    for (uint i = gl_LocalInvocationIndex; i < u_bins << copies_log2; i += k_threads)
        s_counters[i] = 0u;
    sync();
    stream(backwards);
    sync();
    for (uint bin = gl_LocalInvocationIndex; bin < u_bins; bin += k_threads)
    {
        // Each thread starts at another copy, and so at another bank.
        uint sum = 0u;
        for (uint copy = 0u; copy < 1u << copies_log2; ++copy)
            sum += s_counters[bin << copies_log2 | copy ^ own_copy];
        if (sum != 0u)
            atomicAdd(counts_at(bin), sum);
    }
}

#else

// Atomics on one counter take turns, so a thread adds a run of equal bins at once.
uint run_bin = NO_BIN;
uint run_length = 0u;

void extend_run(uint bin)
{
    if (bin != run_bin && run_bin < u_bins)
        atomicAdd(counts_at(run_bin), run_length);
    run_length = bin == run_bin ? run_length + 1u : 1u;
    run_bin = bin;
}

void visit(in_Element x, uint i, bool kept)
{
    extend_run(kept ? bin_of(x) : NO_BIN);
}

void count_bins(bool backwards)
{
    stream(backwards);
    extend_run(NO_BIN);
}

#endif
