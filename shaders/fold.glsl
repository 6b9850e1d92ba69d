// One thread's share of the reduction of [begin, end) by a team of consecutive threads. Joining the shares in thread
// order gives the result. `begin` is a multiple of CHUNK.

#include "term.glsl"

Sum fold_share(uint begin, uint end, uint member, uint team)
{
#if COMMUTES
    // Neighbours read neighbouring chunks, which coalesces.
    uint spacing = team * CHUNK;
    uint first = begin + member * CHUNK;
#else
    // Operand order matters, so each thread takes one stretch.
    uint spacing = uint(CHUNK);
    uint stretch = divide_up(end - begin, team * CHUNK) * CHUNK;
    uint first = begin + member * stretch;
    end = min(end, first + stretch);
#endif
    Value value = glu_identity();
    for (; first < end; first += ROWS * spacing)
    {
        in_load_rows(first, spacing, end);
        for (int n = 0; n < ROWS * CHUNK; ++n)
        {
            uint i = first + n / CHUNK * spacing + n % CHUNK;
            if (i < end)
                value = glu_combine(value, term_value(in_items[n], i));
        }
    }
    return make_sum(value, 0u);
}
