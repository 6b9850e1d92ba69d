// Where an operand's elements lie in their buffer. The host pastes this file once for each operand, with the operand's
// name in place of the prefix, and describes it by these constants:
//
//     BYTES                of an element
//     UNIT_BYTES           of the widest access that the alignment allows
//     STRIDED, PITCHED     whether there are gaps between elements, and after rows
//     WRITTEN, QUALIFIERS  how the kernel uses the buffer
//     CHUNKED              the kernel takes k_chunk consecutive elements at a time
//     WIDE, WIDE_BINDING   ... and they are whole quads of 16 bytes, for which the buffer is bound again
//     BINDING, ARGUMENTS   where the host has put the buffer, and the first of the arguments below

// Addresses are in units, and wrap. So a transposed view is one whose rows have a negative gap.
#define VIEW_start ARGUMENT(VIEW_ARGUMENTS)
#define VIEW_stride ARGUMENT(VIEW_ARGUMENTS + 1)
#define VIEW_row_gap ARGUMENT(VIEW_ARGUMENTS + 2)
#define VIEW_row_of(i) divide_by(i, ARGUMENTS3(VIEW_ARGUMENTS + 3))

#define VIEW_UNITS (VIEW_BYTES / VIEW_UNIT_BYTES)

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

#if VIEW_WIDE
#define VIEW_QUADS (k_chunk * VIEW_BYTES / 16)

layout(std430, binding = VIEW_WIDE_BINDING) VIEW_QUALIFIERS buffer VIEW_Quads
{
    uvec4 VIEW_quads[];
};

uint VIEW_quad_address(uint i)
{
    return VIEW_address(i) / uint(16 / VIEW_UNIT_BYTES);
}
#endif

#if VIEW_WIDE && !VIEW_WRITTEN
uvec4 VIEW_fetched_quads[k_rows * VIEW_QUADS];

// As in source.glsl, but in far fewer loads. A partial chunk at the end counts as past the end.
void VIEW_fetch_rows(uint first, uint spacing, uint end, uint spare)
{
    for (int row = 0; row < k_rows; ++row)
    {
        uint i = first + row * spacing;
        uint address = VIEW_quad_address(i + k_chunk <= end ? i : spare);
        for (int q = 0; q < VIEW_QUADS; ++q)
            VIEW_fetched_quads[row * VIEW_QUADS + q] = VIEW_quads[address + q];
    }
}

uint VIEW_fetched_word(int w)
{
    return VIEW_fetched_quads[w / 4][w % 4];
}
#endif
