// Adds the histogram of `in` to `counts`. With `out`, the last workgroup moves the counts there, and leaves zeros.

#pragma view out        // Optional.
#pragma constant k_even // Bins divide a range. Otherwise an element is its bin.

#define HAS_QUICK_BINS (k_even && k_key_words == 1 && k_float_key)

#include "grid/counters.glsl"
#include "core/ordinal.glsl"

#if k_even
#include "histogram/even_bins.glsl"
#else
uint bin_of(Key x)
{
    return k_key_words == 1 || word_of(x, k_key_words - 1) == 0u ? word_of(x, 0) : NO_BIN;
}
#endif

#if out_GIVEN
#include "grid/ticket.glsl"
#endif

void main()
{
    uint groups = streaming_groups(u_groups);
    if (workgroup >= groups)
        return;
    count_bins(Stride(workgroup, u_groups), false);
#if out_GIVEN
    if (gl_LocalInvocationIndex < u_bins)
        memoryBarrierBuffer();
    sync();
    if (take_ticket(groups) == groups - 1u)
        for (uint bin = gl_LocalInvocationIndex; bin < u_bins; bin += k_threads)
            out_store(bin, atomicExchange(counts_at(bin), 0u));
#endif
}
