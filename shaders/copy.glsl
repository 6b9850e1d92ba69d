// Copies `in` to `out`, or gathers it through `indices`. Threads take units, not elements, so that records of any size
// coalesce. The host gives both views the same unit.

const uint UNITS = in_WORDS / in_UNIT;

void main()
{
    uint count = out_count;
    uint first = u_group * THREADS * ITEMS + gl_LocalInvocationIndex;

    in_Unit units[ITEMS];
    for (int k = 0; k < ITEMS; ++k)
    {
        uint j = first + k * THREADS;
        units[k] = in_Unit(0u);
        if (j / UNITS < count)
        {
#ifdef indices_WORDS
            uint source = indices_at(j / UNITS);
            if (source < in_count)
                units[k] = in_units[in_address(source) + j % UNITS];
#else
            units[k] = in_units[in_address(j / UNITS) + j % UNITS];
#endif
        }
    }
    for (int k = 0; k < ITEMS; ++k)
    {
        uint j = first + k * THREADS;
        if (j / UNITS < count)
            out_units[out_address(j / UNITS) + j % UNITS] = units[k];
    }
}
