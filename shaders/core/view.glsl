// Elements in a buffer: all addressing. The host pastes this file once for each operand, with the operand's name in
// place of the prefix, and describes it by these constants:
//
//     STORED_WORDS         of an element
//     UNIT                 words in the widest access that the alignment allows
//     STRIDED, PITCHED     whether there are gaps between elements, and after rows
//     WRITTEN, QUALIFIERS  how the kernel uses the buffer
//     CHUNKED              the kernel takes k_chunk consecutive elements at a time
//     WIDE                 ... and they are whole quads of 16 bytes
//     BINDING, ARGUMENTS   where the host has put the buffer, and the first of the arguments below

// Addresses are in units.
#define VIEW_start ARGUMENT(VIEW_ARGUMENTS)
#define VIEW_stride ARGUMENT(VIEW_ARGUMENTS + 1)
#define VIEW_row_gap ARGUMENT(VIEW_ARGUMENTS + 2)
#define VIEW_row_of(i) divide_by(i, ARGUMENT(VIEW_ARGUMENTS + 3), ARGUMENT(VIEW_ARGUMENTS + 4))

#define VIEW_Unit Words(VIEW_UNIT)
#define VIEW_UNITS (VIEW_STORED_WORDS / VIEW_UNIT)

layout(std430, binding = VIEW_BINDING) VIEW_QUALIFIERS buffer VIEW_Units
{
    VIEW_Unit VIEW_units[];
};

uint VIEW_address(uint i)
{
#if VIEW_PITCHED
    return VIEW_start + i * VIEW_stride + VIEW_row_of(i) * VIEW_row_gap;
#elif VIEW_STRIDED
    return VIEW_start + i * VIEW_stride;
#else
    return VIEW_start + i * VIEW_UNITS;
#endif
}

// The first unit of element i, as an lvalue. For a view of uints, that is the element.
#define VIEW_at(i) VIEW_units[VIEW_address(i)]

#define VIEW_read_unit(i, u) VIEW_units[VIEW_address(i) + (u)]
#define VIEW_store_unit(i, u, unit) VIEW_units[VIEW_address(i) + (u)] = (unit)

// Records of other sizes are only ever moved unit by unit.
#if VIEW_STORED_WORDS <= 4 || VIEW_STORED_WORDS == 8
#define VIEW_Stored Words(VIEW_STORED_WORDS)

VIEW_Stored VIEW_read(uint i)
{
#if VIEW_UNITS == 1
    return VIEW_at(i);
#else
    VIEW_Stored element = ZERO_WORDS(VIEW_STORED_WORDS);
    for (int u = 0; u < VIEW_UNITS; ++u)
    {
        VIEW_Unit unit = VIEW_read_unit(i, u);
        for (int w = 0; w < VIEW_UNIT; ++w)
            set_word(element, u * VIEW_UNIT + w, word_of(unit, w));
    }
    return element;
#endif
}

#if VIEW_WRITTEN
void VIEW_store(uint i, VIEW_Stored element)
{
    for (int u = 0; u < VIEW_UNITS; ++u)
    {
        VIEW_Unit unit = VIEW_Unit(0u);
        for (int w = 0; w < VIEW_UNIT; ++w)
            set_word(unit, w, word_of(element, u * VIEW_UNIT + w));
        VIEW_store_unit(i, u, unit);
    }
}
#endif
#endif

#if VIEW_WIDE
#define VIEW_QUADS (k_chunk * VIEW_STORED_WORDS / 4)

layout(std430, binding = VIEW_BINDING) VIEW_QUALIFIERS buffer VIEW_Quads
{
    uvec4 VIEW_quads[];
};

uint VIEW_quad_address(uint i)
{
    return VIEW_address(i) / uint(4 / VIEW_UNIT);
}
#endif

#if VIEW_WIDE && !VIEW_WRITTEN
VIEW_Stored VIEW_stored[k_rows * k_chunk];

// Fills `stored` as source.glsl's load_rows() would with one read() for each element, in far fewer loads.
void VIEW_read_rows(uint first, uint spacing, uint end)
{
    uvec4 quads[k_rows * VIEW_QUADS];
    for (int row = 0; row < k_rows; ++row)
    {
        uint i = first + row * spacing;
        uint address = VIEW_quad_address(i + k_chunk <= end ? i : 0u);
        for (int q = 0; q < VIEW_QUADS; ++q)
            quads[row * VIEW_QUADS + q] = VIEW_quads[address + q];
    }
    for (int n = 0; n < k_rows * k_chunk; ++n)
    {
        VIEW_stored[n] = ZERO_WORDS(VIEW_STORED_WORDS);
        for (int w = n * VIEW_STORED_WORDS; w < (n + 1) * VIEW_STORED_WORDS; ++w)
            set_word(VIEW_stored[n], w % VIEW_STORED_WORDS, quads[w / 4][w % 4]);
    }

    // The one chunk that the end cuts.
    uint cut = end / k_chunk * k_chunk;
    if (cut < end && cut - first <= (k_rows - 1) * spacing)
        for (int k = 0; k < k_chunk - 1; ++k)
        {
            VIEW_Stored element = VIEW_read(min(cut + k, end - 1u));
            for (int row = 0; row < k_rows; ++row)
                if (first + row * spacing == cut)
                    VIEW_stored[row * k_chunk + k] = element;
        }
}
#endif

#if VIEW_CHUNKED && VIEW_WRITTEN
VIEW_Stored VIEW_chunk[k_chunk];

void VIEW_set_in_chunk(int k, VIEW_Stored element)
{
    VIEW_chunk[k] = element;
}

// Stores the chunk at `first`, as far as it lies in [begin, end).
void VIEW_store_chunk(uint first, uint begin, uint end)
{
#if VIEW_WIDE
    if (first >= begin && first + k_chunk <= end)
        for (int q = 0; q < VIEW_QUADS; ++q)
        {
            uvec4 quad;
            for (int w = 4 * q; w < 4 * q + 4; ++w)
                quad[w % 4] = word_of(VIEW_chunk[w / VIEW_STORED_WORDS], w % VIEW_STORED_WORDS);
            VIEW_quads[VIEW_quad_address(first) + q] = quad;
        }
    else
#endif
        for (int k = 0; k < k_chunk; ++k)
            if (first + k >= begin && first + k < end)
                VIEW_store(first + k, VIEW_chunk[k]);
}
#endif
