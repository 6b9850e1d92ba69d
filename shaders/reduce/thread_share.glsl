// One thread's share of the reduction of [begin, end) by some consecutive threads, the `sharers`. Joining the shares in
// thread order gives the result.

#pragma source in
#pragma constant k_chunk k_rows // A thread has this many chunks of consecutive elements in flight.
#pragma constant k_commutes

#include "core/sum.glsl"

// Where the source is wide, `begin` is a multiple of k_chunk, or the range is empty.
Sum thread_share(uint begin, uint end, uint member, uint sharers)
{
#if !k_commutes
    // Operand order matters, so each thread takes one stretch, all to itself.
    uint stretch = divide_up(end - begin, sharers * k_chunk) * k_chunk;
    begin = min(begin + member * stretch, end);
    end = min(begin + stretch, end);
    member = 0u;
    sharers = 1u;
#endif
    // Neighbours read neighbouring chunks, which coalesces.
    uint spacing = sharers * k_chunk;
    uint whole_end = end - (end - begin) % in_GRAIN;
    Value value = identity();
    bool kept;
    for (uint first = begin + member * k_chunk; first < whole_end; first += k_rows * spacing)
    {
        in_fetch_rows(first, spacing, whole_end, first);
        for (int n = 0; n < in_ITEMS; ++n)
        {
            Value term = in_take(n, first, spacing, whole_end, kept);
            value = combine(value, kept ? term : identity());
        }
    }
#if in_WIDE
    // The partial chunk at the end goes to the thread that is next in turn, so that floats add up as with narrow loads.
    if (whole_end < end && (whole_end - begin) / k_chunk % sharers == member)
        for (uint i = whole_end; i < end; ++i)
        {
            Value term = in_load(i, kept);
            value = combine(value, kept ? term : identity());
        }
#endif
    return make_sum(value, 0u);
}
