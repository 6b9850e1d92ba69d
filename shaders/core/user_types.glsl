// Kernels move only bits (words.glsl), and the user's functions take and return real types. These convert.

#define CONVERSIONS(Type, n, from_bits, to_bits)                                                                       \
    Type glu_as_##Type(Words(n) x) { return from_bits(x); }                                                            \
    Words(n) glu_bits(Type x) { return to_bits(x); }

#define FOR_EACH_SCALAR(n, Float, Int, Uint)                                                                           \
    CONVERSIONS(Float, n, uintBitsToFloat, floatBitsToUint)                                                            \
    CONVERSIONS(Int, n, Int, Uint)                                                                                     \
    CONVERSIONS(Uint, n, Uint, Uint)

FOR_EACH_SCALAR(1, float, int, uint)
FOR_EACH_SCALAR(2, vec2, ivec2, uvec2)
FOR_EACH_SCALAR(3, vec3, ivec3, uvec3)
FOR_EACH_SCALAR(4, vec4, ivec4, uvec4)
CONVERSIONS(double, 2, packDouble2x32, unpackDouble2x32)

dvec2 glu_as_dvec2(uvec4 x) { return dvec2(glu_as_double(x.xy), glu_as_double(x.zw)); }
dvec4 glu_as_dvec4(Words8 x) { return dvec4(glu_as_dvec2(x.low), glu_as_dvec2(x.high)); }
uvec4 glu_bits(dvec2 x) { return uvec4(glu_bits(x.x), glu_bits(x.y)); }
Words8 glu_bits(dvec4 x) { return Words8(glu_bits(x.xy), glu_bits(x.zw)); }

// A predicate's answer, with its comparison hidden from the optimiser. A compiler that saw the kernel test !(x > y)
// could turn it into x <= y, and a NaN would then pass the filter.
bool glu_decided(bool answer)
{
    return opaque(uint(answer)) != 0u;
}
