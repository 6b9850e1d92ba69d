// All addressing. The host pastes this file once per operand, with the operand's name in place of the prefix below.
//
// An element has WORDS words, stored as units of UNIT words: the widest access that its alignment allows. A CHUNKED
// view is accessed CHUNK consecutive elements at a time, and if it is WIDE, in quads of 16 bytes.

#define VIEW_Unit Words(VIEW_UNIT)
#define VIEW_UNITS (VIEW_WORDS / VIEW_UNIT)

layout(std430, binding = VIEW_BINDING) VIEW_QUALIFIERS buffer VIEW_Units
{
    VIEW_Unit VIEW_units[];
};

// In units. The arguments are the first element's address, the stride, the gap after each row, and the row width.
uint VIEW_address(uint i)
{
#if VIEW_LAYOUT == DENSE
    return ARGUMENT(VIEW_ARGUMENTS) + i * VIEW_UNITS;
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

// Records of other sizes are only ever moved unit by unit.
#if VIEW_WORDS <= 4 || VIEW_WORDS == 8
#define VIEW_Element Words(VIEW_WORDS)

VIEW_Element VIEW_load(uint i)
{
#if VIEW_UNITS == 1
    return VIEW_at(i);
#else
    VIEW_Element element;
    for (int u = 0; u < VIEW_UNITS; ++u)
    {
        VIEW_Unit unit = VIEW_units[VIEW_address(i) + u];
        for (int w = 0; w < VIEW_UNIT; ++w)
            set_word(element, u * VIEW_UNIT + w, word_of(unit, w));
    }
    return element;
#endif
}

#if VIEW_WRITTEN
void VIEW_store(uint i, VIEW_Element element)
{
    for (int u = 0; u < VIEW_UNITS; ++u)
    {
        VIEW_Unit unit;
        for (int w = 0; w < VIEW_UNIT; ++w)
            set_word(unit, w, word_of(element, u * VIEW_UNIT + w));
        VIEW_units[VIEW_address(i) + u] = unit;
    }
}
#endif
#endif

#if VIEW_WIDE
#define VIEW_QUADS (CHUNK * VIEW_WORDS / 4)

layout(std430, binding = VIEW_BINDING) VIEW_QUALIFIERS buffer VIEW_Quads
{
    uvec4 VIEW_quads[];
};

uint VIEW_quad_address(uint i)
{
    return VIEW_address(i) / uint(4 / VIEW_UNIT);
}
#endif

#if VIEW_CHUNKED && !VIEW_WRITTEN
VIEW_Element VIEW_items[ROWS * CHUNK];

// Fills the items with ROWS chunks, `spacing` elements apart. Items from `end` on get arbitrary values.
//
// Loads past the end go to element 0 and are not skipped: a load under a condition is waited for at once, where these
// are all in flight together.
void VIEW_load_rows(uint first, uint spacing, uint end)
{
#if VIEW_WIDE
    uvec4 quads[ROWS * VIEW_QUADS];
    for (int row = 0; row < ROWS; ++row)
    {
        uint i = first + row * spacing;
        uint address = VIEW_quad_address(i + CHUNK <= end ? i : 0u);
        for (int q = 0; q < VIEW_QUADS; ++q)
            quads[row * VIEW_QUADS + q] = VIEW_quads[address + q];
    }
    for (int w = 0; w < ROWS * CHUNK * VIEW_WORDS; ++w)
        set_word(VIEW_items[w / VIEW_WORDS], w % VIEW_WORDS, quads[w / 4][w % 4]);

    // The one chunk that the end cuts.
    uint cut = end / CHUNK * CHUNK;
    if (cut < end && cut - first <= (ROWS - 1) * spacing)
        for (int k = 0; k < CHUNK - 1; ++k)
        {
            VIEW_Element element = VIEW_load(min(cut + k, end - 1u));
            for (int row = 0; row < ROWS; ++row)
                if (first + row * spacing == cut)
                    VIEW_items[row * CHUNK + k] = element;
        }
#else
    for (int n = 0; n < ROWS * CHUNK; ++n)
    {
        uint i = first + n / CHUNK * spacing + n % CHUNK;
        VIEW_items[n] = VIEW_load(i < end ? i : 0u);
    }
#endif
}
#endif

#if VIEW_CHUNKED && VIEW_WRITTEN
VIEW_Element VIEW_chunk[CHUNK];

// Stores the chunk at `first`, as far as it lies in [begin, end).
void VIEW_store_chunk(uint first, uint begin, uint end)
{
#if VIEW_WIDE
    if (first >= begin && first + CHUNK <= end)
        for (int q = 0; q < VIEW_QUADS; ++q)
        {
            uvec4 quad;
            for (int w = 0; w < 4; ++w)
                quad[w] = word_of(VIEW_chunk[(4 * q + w) / VIEW_WORDS], (4 * q + w) % VIEW_WORDS);
            VIEW_quads[VIEW_quad_address(first) + q] = quad;
        }
    else
#endif
        for (int k = 0; k < CHUNK; ++k)
            if (first + k >= begin && first + k < end)
                VIEW_store(first + k, VIEW_chunk[k]);
}
#endif
