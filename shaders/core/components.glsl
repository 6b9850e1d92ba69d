// Builds an element from components that are stored in another type. Pasted and renamed like layout.glsl.
//
//     Component   float, int or uint: what one is as it is stored
//     COMPONENTS  of an element, each of one or two words
//     FLOATING    whether those are floats or doubles

#define VIEW_Stored Words(VIEW_STORED_WORDS)

void VIEW_set_component(inout VIEW_Stored element, int c, VIEW_Component value)
{
#if VIEW_STORED_WORDS == VIEW_COMPONENTS && VIEW_FLOATING
    set_word(element, c, floatBitsToUint(float(value)));
#elif VIEW_STORED_WORDS == VIEW_COMPONENTS
    set_word(element, c, uint(value));
#else
#if VIEW_FLOATING
    uvec2 words = unpackDouble2x32(double(value));
#else
    uvec2 words = uvec2(value, value < VIEW_Component(0) ? ~0u : 0u);
#endif
    set_word(element, 2 * c, words.x);
    set_word(element, 2 * c + 1, words.y);
#endif
}
