// The frame around an operator or a predicate. It is a shader object of its own, so that the user's names and macros
// never meet a kernel's. Kernels see only bits (words.glsl); this is the one place that knows their type.
//
// The host defines glu_Type, glu_Words, GLU_WORDS and one of GLU_FLOAT, GLU_DOUBLE and GLU_INTEGER.

#if GLU_WORDS == 8
struct Words8
{
    uvec4 low;
    uvec4 high;
};
#endif

#if defined(GLU_FLOAT)
#define glu_decode uintBitsToFloat
#define glu_encode floatBitsToUint
#elif defined(GLU_INTEGER)
#define glu_decode glu_Type
#define glu_encode glu_Words
#else
double glu_decode(uvec2 x) { return packDouble2x32(x); }
dvec2 glu_decode(uvec4 x) { return dvec2(glu_decode(x.xy), glu_decode(x.zw)); }
uvec2 glu_encode(double x) { return unpackDouble2x32(x); }
uvec4 glu_encode(dvec2 x) { return uvec4(glu_encode(x.x), glu_encode(x.y)); }
#if GLU_WORDS == 8
dvec4 glu_decode(Words8 x) { return dvec4(glu_decode(x.low), glu_decode(x.high)); }
Words8 glu_encode(dvec4 x) { return Words8(glu_encode(x.xy), glu_encode(x.zw)); }
#endif
#endif

#ifdef GLU_PREDICATE

bool glu_test(glu_Words x, uint i)
{
    return glu_expression(glu_decode(x), i);
}

#else

glu_Words glu_combine(glu_Words a, glu_Words b)
{
    return glu_encode(glu_expression(glu_decode(a), glu_decode(b)));
}

glu_Words glu_identity()
{
    return glu_encode(glu_identity_value());
}

#endif
