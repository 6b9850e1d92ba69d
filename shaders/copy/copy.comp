// Copies `in` to `out`, or gathers it through `indices`. Threads take units, not elements, so that records of any size
// coalesce. The host gives both views the same unit.

#pragma source in
#pragma source indices   // Optional.
#pragma view out
#pragma count out
#pragma constant k_items // Units that a thread has in flight.
#if indices_GIVEN
#pragma count in
#endif

const uint UNITS = out_UNITS;
const uint TILE = k_threads * k_items;

in_Unit source_unit(uint j)
{
#if indices_GIVEN
    uint source = indices_load(j / UNITS);
    in_Unit unit = in_load_unit(source < in_count ? source : 0u, source < in_count ? j % UNITS : 0u);
    return source < in_count ? unit : in_Unit(0u);
#else
    return in_load_unit(j / UNITS, j % UNITS);
#endif
}

void main()
{
    uint end = out_count * UNITS;
    for (uint first = workgroup * TILE + gl_LocalInvocationIndex; first < end; first += u_groups * TILE)
    {
        in_Unit units[k_items];
        for (int k = 0; k < k_items; ++k)
            units[k] = source_unit(min(first + k * k_threads, end - 1u));
        for (int k = 0; k < k_items; ++k)
        {
            uint j = first + k * k_threads;
            if (j < end)
                out_store_unit(j / UNITS, j % UNITS, units[k]);
        }
    }
}
