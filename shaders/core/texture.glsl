// The texels of a 2D texture, in row-major order. Follows components.glsl.
//
//     Sampler, Texel      the types for four of Component
//     BANDED              the kernel takes the texels in any order
//     BINDING, ARGUMENTS  the texture unit, and the first of the arguments below

#define VIEW_lod ARGUMENT(VIEW_ARGUMENTS)
#define VIEW_width ARGUMENT(VIEW_ARGUMENTS + 1)
#define VIEW_row_of(i) divide_by(i, ARGUMENT(VIEW_ARGUMENTS + 2), ARGUMENT(VIEW_ARGUMENTS + 3))
#define VIEW_sure_rows ARGUMENT(VIEW_ARGUMENTS + 4) // Whole rows, whatever the count on the GPU.

layout(binding = VIEW_BINDING) uniform VIEW_Sampler VIEW_texture;

VIEW_Stored VIEW_read(uint i)
{
    uint row = VIEW_row_of(i);
    VIEW_Texel texel = texelFetch(VIEW_texture, ivec2(i - row * VIEW_width, row), int(VIEW_lod));
    VIEW_Stored element = ZERO_WORDS(VIEW_STORED_WORDS);
    for (int c = 0; c < VIEW_COMPONENTS; ++c)
        VIEW_set_component(element, c, texel[c]);
    return element;
}

#if VIEW_BANDED
// A GPU stores a texture in small blocks, of which one row uses only a sliver. So bands of rows are visited column by
// column, which is twice as fast. The rows after the last whole band keep their order.
uint VIEW_visited(uint turn)
{
    const uint band_rows = 8u;
    uint column = turn / band_rows; // Counted on from band to band.
    uint band = VIEW_row_of(column);
    uint index = (band * band_rows + turn % band_rows) * VIEW_width + column - band * VIEW_width;
    return band < VIEW_sure_rows / band_rows ? index : turn;
}
#endif
