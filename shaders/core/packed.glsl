// Elements whose components take 8 or 16 bits. Follows layout.glsl, with units of 1, 2 or 4 bytes, and components.glsl.
//
//     FRACTIONAL  components are not integers,
//     HALF        ... but half floats, or else normalised

#define VIEW_COMPONENT_BYTES (VIEW_BYTES / VIEW_COMPONENTS)

layout(std430, binding = VIEW_BINDING) VIEW_QUALIFIERS buffer VIEW_Packed
{
    uint VIEW_packed[];
};

// The component that starts at `byte` of the word.
VIEW_Component VIEW_unpack(uint word, int byte)
{
#if VIEW_HALF
    // opaque() hides the value, as NVIDIA's compiler skips this conversion when a conversion to double follows it.
    return uintBitsToFloat(opaque(floatBitsToUint(unpackHalf2x16(word >> 8 * byte).x)));
#elif VIEW_FRACTIONAL && VIEW_COMPONENT_BYTES == 1
    return unpackUnorm4x8(word >> 8 * byte).x;
#elif VIEW_FRACTIONAL
    return unpackUnorm2x16(word >> 8 * byte).x;
#else
    return bitfieldExtract(VIEW_Component(word), 8 * byte, 8 * VIEW_COMPONENT_BYTES);
#endif
}

VIEW_Stored VIEW_read(uint i)
{
    const uint units_in_word = 4 / VIEW_UNIT_BYTES;
    VIEW_Stored element = ZERO_WORDS(VIEW_STORED_WORDS);
    for (int c = 0; c < VIEW_COMPONENTS; ++c)
    {
        uint unit = VIEW_address(i) + c * VIEW_COMPONENT_BYTES / VIEW_UNIT_BYTES;
        int byte = int(unit % units_in_word) * VIEW_UNIT_BYTES + c * VIEW_COMPONENT_BYTES % VIEW_UNIT_BYTES;
        VIEW_set_component(element, c, VIEW_unpack(VIEW_packed[unit / units_in_word], byte));
    }
    return element;
}

#if VIEW_WIDE
VIEW_Stored VIEW_fetched(int n)
{
    VIEW_Stored element = ZERO_WORDS(VIEW_STORED_WORDS);
    for (int c = 0; c < VIEW_COMPONENTS; ++c)
    {
        int byte = n * VIEW_BYTES + c * VIEW_COMPONENT_BYTES;
        VIEW_set_component(element, c, VIEW_unpack(VIEW_fetched_word(byte / 4), byte % 4));
    }
    return element;
}
#endif
