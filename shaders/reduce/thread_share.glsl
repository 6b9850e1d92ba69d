// One thread's share of the reduction of [begin, end) by a team of consecutive threads. Joining the shares in thread
// order gives the result.

#pragma source in
#pragma constant k_chunk k_rows // A thread has this many chunks of consecutive elements in flight.
#pragma constant k_commutes

#include "core/sum.glsl"

// `begin` is a multiple of k_chunk.
Sum thread_share(uint begin, uint end, uint member, uint team)
{
#if k_commutes
    // Neighbours read neighbouring chunks, which coalesces.
    uint spacing = team * k_chunk;
    uint first = begin + member * k_chunk;
#else
    // Operand order matters, so each thread takes one stretch.
    uint spacing = uint(k_chunk);
    uint stretch = divide_up(end - begin, team * k_chunk) * k_chunk;
    uint first = begin + member * stretch;
    end = min(end, first + stretch);
#endif
    Value value = identity();
    for (; first < end; first += k_rows * spacing)
    {
        in_load_rows(first, spacing, end);
        for (int n = 0; n < k_rows * k_chunk; ++n)
            if (first + n / k_chunk * spacing + n % k_chunk < end)
                value = combine(value, in_kept(n) ? in_items[n] : identity());
    }
    return make_sum(value, 0u);
}
