// Shows each element of `in` to the kernel's visit(), in no fixed order. Workgroups stride over the tiles.

#pragma source in
#pragma count in
#pragma constant k_chunk k_rows

const uint ROW = k_threads * k_chunk;
const uint TILE = k_rows * ROW;

// Unless `kept`, x is arbitrary: a filter has dropped it, or it lies past the end.
void visit(in_Element x, uint i, bool kept);

// The first so many have elements. There is always one.
uint streaming_groups()
{
    return clamp(divide_up(in_count, TILE), 1u, u_groups);
}

// A pass that runs against the one before it starts with what that left in the cache.
void stream(bool backwards)
{
    uint end = in_count / in_GRAIN * in_GRAIN;
    uint tiles = divide_up(end, TILE);
    bool kept;
    for (uint tile = workgroup; tile < tiles; tile += u_groups)
    {
        uint first = (backwards ? tiles - 1u - tile : tile) * TILE + gl_LocalInvocationIndex * k_chunk;
        if (first >= end)
            continue;
        in_fetch_rows(first, ROW, end, first);
        for (int n = 0; n < in_ITEMS; ++n)
        {
            in_Element x = in_take(n, first, ROW, end, kept);
            visit(x, in_visited(first + n / k_chunk * ROW + n % k_chunk), kept);
        }
    }
#if in_WIDE
    // The chunk that the end cuts.
    uint i = end + gl_LocalInvocationIndex;
    if (workgroup == 0u && i < in_count)
    {
        in_Element x = in_load(i, kept);
        visit(x, i, kept);
    }
#endif
}
