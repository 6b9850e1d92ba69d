// Where segments begin: every u_segment_size elements, or if k_ragged at `offsets`.
//
// n segments have n + 1 boundaries, each clamped to the element count. Offsets are the user's data and may be
// garbage: then the answers here are wrong, but always in range.

#pragma constant k_ragged
#pragma count in
#if k_ragged
#pragma source offsets
#pragma count offsets
#else
#pragma argument u_segments
#pragma argument u_segment_size // As divide_by() takes it.
#endif

uint segment_count()
{
#if k_ragged
    return max(offsets_count, 1u) - 1u;
#else
    return u_segments;
#endif
}

// For b up to segment_count().
uint boundary(uint b)
{
#if k_ragged
    return min(offsets_load(b), in_count);
#else
    return min(b * u_segment_size.x, in_count);
#endif
}

// The first boundary past element i, which is known to be in [low, high]. The previous boundary begins i's segment.
uint boundary_after(uint i, uint low, uint high)
{
#if k_ragged
    while (low < high)
    {
        uint middle = (low + high) / 2u;
        if (offsets_load(middle) <= i)
            low = middle + 1u;
        else
            high = middle;
    }
    return low;
#else
    return min(divide_by(i, u_segment_size) + 1u, high);
#endif
}

// Returns segment_count() + 1 if no boundary is past i.
uint boundary_after(uint i)
{
    return boundary_after(i, 0u, segment_count() + 1u);
}
