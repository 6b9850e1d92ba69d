// Where segments begin: every u_segment_size elements, or if RAGGED at `offsets`.
//
// n segments have n + 1 boundaries, each clamped to the element count. Offsets are the user's data and may be
// garbage: then the answers here are wrong, but always in range.

uint segment_count()
{
#if RAGGED
    return max(offsets_count, 1u) - 1u;
#else
    return u_segments;
#endif
}

// For b up to segment_count().
uint boundary(uint b)
{
#if RAGGED
    return min(offsets_at(b), in_count);
#else
    return min(b * u_segment_size, in_count);
#endif
}

// The first boundary past element i, which is known to be in [low, high]. The one before it begins i's segment.
uint boundary_after(uint i, uint low, uint high)
{
#if RAGGED
    while (low < high)
    {
        uint middle = (low + high) / 2u;
        if (offsets_at(middle) <= i)
            low = middle + 1u;
        else
            high = middle;
    }
    return low;
#else
    return min(divide_by(i, u_segment_multiplier, u_segment_shift) + 1u, high);
#endif
}

// segment_count() + 1 if there is none.
uint boundary_after(uint i)
{
    return boundary_after(i, 0u, segment_count() + 1u);
}
