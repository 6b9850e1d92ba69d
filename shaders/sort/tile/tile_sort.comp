// Sorts what fits in shared memory, in one dispatch: a small input, or if k_segmented all the small segments.
//
// A workgroup takes the segments that begin in its window of u_window elements. Equal segments fill the window exactly.
// For k_ragged segments the window is half a tile, so they all fit if the last is no longer than a window. A last
// segment that does not fit goes on `list`, for the radix passes.

#pragma count in
#pragma view total // Optional: receives the number of keys that were sorted.
#pragma constant k_segmented
#if k_segmented
#pragma argument u_window
#if k_ragged
#pragma view list
#pragma argument u_radix_tile u_list_room
#endif
#endif

#include "sort/tile/chip_sort.glsl"
#include "sort/tile/load_store.glsl"

// What s_overlay holds in each phase:
//
//     bin sort      | a bin for each position, and then the tags   |
//     close gaps    | each zone's least key | its greatest key     |
//     radix pass    | counters, and then the sorted entries        |
//     permute       | a word of each item                          |
STATIC_ASSERT(CHIP_SORT_WORDS <= USABLE_WORDS);

#if k_segmented
#include "core/segments.glsl"

#if k_ragged
shared uint s_listed;

// Element 0 of the list counts the radix tiles, and the others each describe one.
void list_large_segment(uint begin, uint end)
{
    uint tiles = divide_up(end - begin, u_radix_tile);
    if (thread == 0u)
        s_listed = atomicAdd(list_at(0u), tiles);
    sync();
    uint first = s_listed;
    for (uint tile = first + thread; tile < min(first + tiles, u_list_room); tile += k_threads)
        list_store(1u + tile, uvec3(begin, end, first));
}
#endif

// Returns the elements that the workgroup sorts, and gives the first and the last segment boundary among them.
Span find_span(out uint first, out uint last)
{
    const Span EMPTY = Span(0u, 0u);
    uint window = workgroup * u_window;
    if (window >= in_count)
        return EMPTY;
    first = window == 0u ? 0u : boundary_after(window - 1u, 0u, segment_count());
    last = boundary_after(min(window + u_window, in_count) - 1u, first, segment_count());
    if (first >= last)
        return EMPTY;

    uint begin = boundary(first);
#if k_ragged
    if (boundary(last) > begin + TILE)
    {
        --last;
        if (boundary(last) < boundary(last + 1u))
            list_large_segment(boundary(last), boundary(last + 1u));
    }
#endif
    return Span(begin, clamp(boundary(last), begin, begin + TILE) - begin);
}

uint segment_around(uint position, Span span, uint first, uint last)
{
    uint i = span.begin + position;
    uint after = boundary_after(i, first + 1u, last);
    // The clamps matter only for offsets that are out of order.
    uint begin = clamp(boundary(after - 1u), span.begin, i);
    uint end = clamp(boundary(after), i + 1u, span.begin + span.size);
    return halves(begin - span.begin, end - begin);
}

#else
Span find_span(out uint first, out uint last) { return Span(0u, in_count); }
uint segment_around(uint position, Span span, uint first, uint last) { return 0u; }
#endif

void main()
{
    uint first_boundary, last_boundary;
    Span span = find_span(first_boundary, last_boundary);
    uint sorted = 0u;
    if (span.size > 0u)
    {
        Tile tile = load_keys(span);
        load_values(tile);
        for (int k = 0; k < k_items; ++k)
            tile.segments[k] = segment_around(clamped_position(k, span.size), span, first_boundary, last_boundary);
        sort_tile(tile);
        store_run(tile, span.begin);
        sorted = tile.extent.size;
    }
#if total_GIVEN
    if (thread == 0u)
        total_at(0u) = sorted;
#endif
}
