// A texture as an input. Follows region.glsl.
//
//     BINDING  the texture unit
//     BANDED   the kernel takes the texels in any order

layout(binding = VIEW_BINDING) uniform VIEW_Texture VIEW_texture;

VIEW_Texel VIEW_fetch(VIEW_Place place)
{
#if VIEW_CUBE
    // A cube map has no texelFetch(). This aims at the texel's centre, on the faces +x, -x, +y, -y, +z and -z.
    vec2 st = vec2(2 * place.xy + 1) / float(VIEW_face_size) - 1.0;
    float side = float(1 - place.z % 2 * 2);
    vec3 aim = mix(vec3(side, -st.y, -side * st.x), vec3(st.x, side, side * st.y), bvec3(place.z >= 2));
    aim = mix(aim, vec3(side * st.x, -st.y, side), bvec3(place.z >= 4));
    return textureLod(VIEW_texture, aim, float(VIEW_lod));
#elif VIEW_RECTANGLE
    return texelFetch(VIEW_texture, place);
#else
    return texelFetch(VIEW_texture, place, int(VIEW_lod));
#endif
}

VIEW_Stored VIEW_read_place(VIEW_Place place)
{
    VIEW_Texel texel = VIEW_fetch(place);
    VIEW_Stored element = ZERO_WORDS(VIEW_STORED_WORDS);
    for (int c = 0; c < VIEW_COMPONENTS; ++c)
        VIEW_set_component(element, c, texel[c]);
    return element;
}

VIEW_Stored VIEW_read(uint i)
{
    return VIEW_read_place(VIEW_place_of(i));
}

#if VIEW_BANDED
// A GPU stores a texture in small blocks, of which one row uses only a sliver. Bands of 8 rows are twice as fast.
#define VIEW_spot(turn) across_bands(turn, VIEW_line, VIEW_sure_lines, 3u)

uint VIEW_visited(uint turn)
{
    uvec2 spot = VIEW_spot(turn);
    return spot.y * VIEW_line.x + spot.x;
}

VIEW_Stored VIEW_read_visited(uint turn)
{
    uvec2 spot = VIEW_spot(turn);
    return VIEW_read_place(VIEW_place_at(spot.x, spot.y));
}
#endif
