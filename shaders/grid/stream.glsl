// Passes each element of `in` to the kernel's visit(), in no fixed order. Workgroups stride over the tiles.

#pragma source in
#pragma count in
#pragma constant k_chunk k_rows

const uint ROW = k_threads * k_chunk;
const uint TILE = k_rows * ROW;

// Unless `kept`, x is arbitrary: a filter has dropped it, or it lies past the end.
//
// If `may_defer`, visit() can return false for a rare, slow element. That element is then visited again, from a
// separate loop that keeps the slow code out of the usual path.
bool visit(in_Element x, uint i, bool kept, bool may_defer);

uint streamed_tiles()
{
    return divide_up(in_count, TILE);
}

// A workgroup takes the tiles first, first + step, and so on.
struct Stride
{
    uint first;
    uint step;
};

// How many of `groups` workgroups have any elements, but at least one.
uint streaming_groups(uint groups)
{
    return clamp(streamed_tiles(), 1u, groups);
}

#define index_of_item(first, n) in_visited((first) + (n) / k_chunk * ROW + (n) % k_chunk)

void visit_now(uint i)
{
    bool kept;
    in_Element x = in_load(i, kept);
    visit(x, i, kept, false);
}

void stream_tile(uint tile)
{
    uint first = tile * TILE + gl_LocalInvocationIndex * k_chunk;
    uint end = in_count / in_GRAIN * in_GRAIN;
    bool kept;
    uint deferred = 0u;
    if (first < end)
    {
        in_fetch_rows(first, ROW, end, first);
        for (int n = 0; n < in_ITEMS; ++n)
        {
            in_Element x = in_take(n, first, ROW, end, kept);
            if (!visit(x, index_of_item(first, n), kept, true))
                deferred |= 1u << n;
        }
    }
    for (; deferred != 0u; deferred &= deferred - 1u)
        visit_now(index_of_item(first, findLSB(deferred)));
#if in_WIDE
    // The partial chunk at the end.
    uint i = end + gl_LocalInvocationIndex;
    if (both(tile == end / TILE, i < in_count))
        visit_now(i);
#endif
}

// A pass that runs in the opposite direction to the previous pass starts with data that is still in the cache.
void stream(Stride stride, bool backwards)
{
    uint tiles = streamed_tiles();
    for (uint turn = stride.first; turn < tiles; turn += stride.step)
        stream_tile(backwards ? tiles - 1u - turn : turn);
}
