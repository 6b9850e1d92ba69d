// The texels of a 2D texture, in row-major order. Follows components.glsl.
//
//     Sampler, Texel      the types for four of Component
//     BINDING, ARGUMENTS  the texture unit, and the first of the arguments below

#define VIEW_lod ARGUMENT(VIEW_ARGUMENTS)
#define VIEW_width ARGUMENT(VIEW_ARGUMENTS + 1)
#define VIEW_row_of(i) divide_by(i, ARGUMENT(VIEW_ARGUMENTS + 2), ARGUMENT(VIEW_ARGUMENTS + 3))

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
