// A texture as an output, of which a kernel has at most one. Follows region.glsl.

layout(binding = 0) writeonly uniform VIEW_Texture glu_image;

void VIEW_store(uint i, VIEW_Stored element)
{
    uvec4 bits = uvec4(0u);
    for (int c = 0; c < VIEW_COMPONENTS; ++c)
        bits[c] = word_of(element, c);
#if VIEW_FLOATING
    imageStore(glu_image, VIEW_place_of(i), uintBitsToFloat(bits));
#else
    imageStore(glu_image, VIEW_place_of(i), VIEW_Texel(bits));
#endif
}
