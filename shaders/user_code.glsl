// The frame around an operator or a predicate. It is a shader object of its own, so that the user's names and macros
// never meet a kernel's. Kernels see only words; this is the one place that knows their type.
//
// The host defines glu_Type, GLU_COMPONENTS, GLU_WORDS and one of GLU_FLOAT, GLU_DOUBLE, GLU_INT and GLU_UINT.

glu_Type glu_decode(uint glu_words[GLU_WORDS])
{
    glu_Type glu_value;
    for (int glu_c = 0; glu_c < GLU_COMPONENTS; ++glu_c)
#if GLU_COMPONENTS == 1
#define GLU_COMPONENT glu_value
#else
#define GLU_COMPONENT glu_value[glu_c]
#endif
#if defined(GLU_FLOAT)
        GLU_COMPONENT = uintBitsToFloat(glu_words[glu_c]);
#elif defined(GLU_DOUBLE)
        GLU_COMPONENT = packDouble2x32(uvec2(glu_words[2 * glu_c], glu_words[2 * glu_c + 1]));
#elif defined(GLU_INT)
        GLU_COMPONENT = int(glu_words[glu_c]);
#else
        GLU_COMPONENT = glu_words[glu_c];
#endif
    return glu_value;
}

#ifdef GLU_PREDICATE

bool glu_test(uint glu_x[GLU_WORDS], uint glu_i)
{
    return glu_expression(glu_decode(glu_x), glu_i);
}

#else

uint[GLU_WORDS] glu_encode(glu_Type glu_value)
{
    uint glu_words[GLU_WORDS];
    for (int glu_c = 0; glu_c < GLU_COMPONENTS; ++glu_c)
    {
#if defined(GLU_FLOAT)
        glu_words[glu_c] = floatBitsToUint(GLU_COMPONENT);
#elif defined(GLU_DOUBLE)
        glu_words[2 * glu_c] = unpackDouble2x32(GLU_COMPONENT).x;
        glu_words[2 * glu_c + 1] = unpackDouble2x32(GLU_COMPONENT).y;
#else
        glu_words[glu_c] = uint(GLU_COMPONENT);
#endif
    }
    return glu_words;
}

uint[GLU_WORDS] glu_combine(uint glu_a[GLU_WORDS], uint glu_b[GLU_WORDS])
{
    return glu_encode(glu_expression(glu_decode(glu_a), glu_decode(glu_b)));
}

uint[GLU_WORDS] glu_identity()
{
    return glu_encode(glu_identity_value());
}

#endif
