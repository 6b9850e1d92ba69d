// Copies `in` to `out`, or gathers it through `indices`. Threads take units, not elements, so that records of any size
// coalesce. The host gives both views the same unit.

const uint UNITS = in_WORDS / in_UNIT;
const uint TILE = THREADS * ITEMS;

in_Unit source_unit(uint j)
{
#ifdef indices_WORDS
    uint source = indices_at(j / UNITS);
    in_Unit unit = in_units[source < in_count ? in_address(source) + j % UNITS : 0u];
    return source < in_count ? unit : in_Unit(0u);
#else
    return in_units[in_address(j / UNITS) + j % UNITS];
#endif
}

void main()
{
    uint end = out_count * UNITS;
    for (uint first = u_group * TILE + gl_LocalInvocationIndex; first < end; first += u_groups * TILE)
    {
        in_Unit units[ITEMS];
        for (int k = 0; k < ITEMS; ++k)
            units[k] = source_unit(min(first + k * THREADS, end - 1u));
        for (int k = 0; k < ITEMS; ++k)
        {
            uint j = first + k * THREADS;
            if (j < end)
                out_units[out_address(j / UNITS) + j % UNITS] = units[k];
        }
    }
}
