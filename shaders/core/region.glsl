// Where the elements of a texture view lie: in lines, which are its rows, or its columns if it is transposed. Pasted
// and renamed like layout.glsl, after components.glsl.
//
//     Texture, Texel   the type of the sampler or image, and that of four of Component
//     TRANSPOSED
//     LAYERED          it has layers, faces or slices
//     CUBE, RECTANGLE  the two targets that take a fetch of their own
//     ARGUMENTS        the first of the arguments below

#define VIEW_lod ARGUMENT(VIEW_ARGUMENTS)
#define VIEW_corner ARGUMENTS2(VIEW_ARGUMENTS + 1)
#define VIEW_sure_lines ARGUMENT(VIEW_ARGUMENTS + 3) // Lines known to be whole, whatever the GPU's count.
#define VIEW_line ARGUMENTS3(VIEW_ARGUMENTS + 4)     // A line's length, as divide_by() takes it.
#define VIEW_first_layer ARGUMENT(VIEW_ARGUMENTS + 7)
#define VIEW_face_size ARGUMENT(VIEW_ARGUMENTS + 8)
#define VIEW_layer ARGUMENTS3(VIEW_ARGUMENTS + 9) // A layer's number of lines, likewise.

#if VIEW_LAYERED
#define VIEW_Place ivec3
#else
#define VIEW_Place ivec2
#endif

VIEW_Place VIEW_place_at(uint column, uint line)
{
    uvec3 place = uvec3(column, line, 0u);
#if VIEW_LAYERED
    uint layer = divide_by(line, VIEW_layer);
    place.yz = uvec2(line - layer * VIEW_layer.x, VIEW_first_layer + layer);
#endif
    return VIEW_Place(uvec3(VIEW_corner + (VIEW_TRANSPOSED != 0 ? place.yx : place.xy), place.z));
}

VIEW_Place VIEW_place_of(uint i)
{
    uint line = divide_by(i, VIEW_line);
    return VIEW_place_at(i - line * VIEW_line.x, line);
}
