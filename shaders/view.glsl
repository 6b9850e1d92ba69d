// All addressing. The host pastes this file once per operand, with the operand's name in place of the prefix below.
//
// An element is an array of WORDS words, stored as units of UNIT words: the widest access that its alignment allows.
// A WIDE view is also read and written 16 bytes at a time, as chunks of CHUNK consecutive elements.

#if VIEW_UNIT == 4
#define VIEW_Unit uvec4
#elif VIEW_UNIT == 2
#define VIEW_Unit uvec2
#else
#define VIEW_Unit uint
#endif

layout(std430, binding = VIEW_BINDING) VIEW_QUALIFIERS buffer VIEW_Units
{
    VIEW_Unit VIEW_units[];
};

#if VIEW_WIDE
layout(std430, binding = VIEW_BINDING) VIEW_QUALIFIERS buffer VIEW_Quads
{
    uvec4 VIEW_quads[];
};
#endif

// In units. The arguments are the first element's address, the stride, the gap after each row, and the row width.
uint VIEW_address(uint i)
{
#if VIEW_LAYOUT == DENSE
    return ARGUMENT(VIEW_ARGUMENTS) + i * uint(VIEW_WORDS / VIEW_UNIT);
#else
    uint address = ARGUMENT(VIEW_ARGUMENTS) + i * ARGUMENT(VIEW_ARGUMENTS + 1);
#if VIEW_LAYOUT == PITCHED
    uint row = divide_by(i, ARGUMENT(VIEW_ARGUMENTS + 3), ARGUMENT(VIEW_ARGUMENTS + 4));
    address += row * ARGUMENT(VIEW_ARGUMENTS + 2);
#endif
    return address;
#endif
}

// The first unit of element i, as an lvalue. For a view of uints, that is the element.
#define VIEW_at(i) VIEW_units[VIEW_address(i)]

// Larger records are only ever moved unit by unit.
#if VIEW_WORDS <= 8

uint[VIEW_WORDS] VIEW_load(uint i)
{
    uint address = VIEW_address(i);
    uint element[VIEW_WORDS];
    for (int u = 0; u < VIEW_WORDS / VIEW_UNIT; ++u)
    {
        VIEW_Unit unit = VIEW_units[address + u];
#if VIEW_UNIT == 1
        element[u] = unit;
#else
        for (int w = 0; w < VIEW_UNIT; ++w)
            element[u * VIEW_UNIT + w] = unit[w];
#endif
    }
    return element;
}

#if VIEW_WRITTEN
void VIEW_store(uint i, uint element[VIEW_WORDS])
{
    uint address = VIEW_address(i);
    for (int u = 0; u < VIEW_WORDS / VIEW_UNIT; ++u)
    {
        VIEW_Unit unit;
#if VIEW_UNIT == 1
        unit = element[u];
#else
        for (int w = 0; w < VIEW_UNIT; ++w)
            unit[w] = element[u * VIEW_UNIT + w];
#endif
        VIEW_units[address + u] = unit;
    }
}
#endif

#if VIEW_CHUNKED && !VIEW_WRITTEN
// Loads ROWS chunks, `spacing` elements apart, all in flight at once. Elements from `end` on are zeros.
void VIEW_load_rows(uint first, uint spacing, uint end, out uint elements[ROWS * CHUNK][VIEW_WORDS])
{
#if VIEW_WIDE
    for (int row = 0; row < ROWS; ++row)
    {
        uint i = first + row * spacing;
        for (int q = 0; q < CHUNK * VIEW_WORDS / 4; ++q)
        {
            uvec4 quad = uvec4(0u);
            if (i + CHUNK <= end)
                quad = VIEW_quads[VIEW_address(i) / uint(4 / VIEW_UNIT) + q];
            for (int w = 0; w < 4; ++w)
                elements[row * CHUNK + (4 * q + w) / VIEW_WORDS][(4 * q + w) % VIEW_WORDS] = quad[w];
        }
    }
    if (end % CHUNK == 0u || first + (ROWS - 1) * spacing + CHUNK <= end)
        return;
#endif
    for (int row = 0; row < ROWS; ++row)
        for (int k = 0; k < CHUNK; ++k)
        {
            uint i = first + row * spacing + k;
            for (int w = 0; w < VIEW_WORDS; ++w)
                elements[row * CHUNK + k][w] = 0u;
            if (i < end)
                elements[row * CHUNK + k] = VIEW_load(i);
        }
}
#endif

#if VIEW_CHUNKED && VIEW_WRITTEN
// Stores the part of the chunk at `first` that lies in [begin, end).
void VIEW_store_chunk(uint first, uint begin, uint end, uint elements[CHUNK][VIEW_WORDS])
{
#if VIEW_WIDE
    if (first >= begin && first + CHUNK <= end)
    {
        for (int q = 0; q < CHUNK * VIEW_WORDS / 4; ++q)
        {
            uvec4 quad;
            for (int w = 0; w < 4; ++w)
                quad[w] = elements[(4 * q + w) / VIEW_WORDS][(4 * q + w) % VIEW_WORDS];
            VIEW_quads[VIEW_address(first) / uint(4 / VIEW_UNIT) + q] = quad;
        }
        return;
    }
#endif
    for (int k = 0; k < CHUNK; ++k)
        if (first + k >= begin && first + k < end)
            VIEW_store(first + k, elements[k]);
}
#endif

#endif
