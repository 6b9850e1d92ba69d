// The built-in min and max of floats and doubles. GLSL's own may flush a denormal or keep a NaN, so these look only at
// the bits. This file is their preamble, so it shares a scope with the user's.

float glu_number_or(float x, float other)
{
    return (floatBitsToUint(x) & 0x7fffffffu) <= 0x7f800000u ? x : other;
}

double glu_number_or(double x, double other)
{
    uvec2 bits = unpackDouble2x32(x);
    return ((bits.y & 0x7fffffffu) | uint(bits.x != 0u)) <= 0x7ff00000u ? x : other;
}

// The bits increase with a positive number's value, and decrease with a negative number's. So the order is reversed if
// both numbers are negative.
bool glu_below(float a, float b)
{
    int x = floatBitsToInt(a), y = floatBitsToInt(b);
    return (x < y) != ((x & y) < 0);
}

bool glu_below(double a, double b)
{
    uvec2 x = unpackDouble2x32(a), y = unpackDouble2x32(b);
    return (x.y != y.y ? int(x.y) < int(y.y) : x.x < y.x) != (int(x.y & y.y) < 0);
}

float glu_least(float a, float b) { return glu_below(b, a) ? b : a; }
double glu_least(double a, double b) { return glu_below(b, a) ? b : a; }
float glu_greatest(float a, float b) { return glu_below(a, b) ? b : a; }
double glu_greatest(double a, double b) { return glu_below(a, b) ? b : a; }

#define GLU_ON_VECTORS(f)                                                                                              \
    vec2 f(vec2 a, vec2 b) { return vec2(f(a.x, b.x), f(a.y, b.y)); }                                                  \
    vec3 f(vec3 a, vec3 b) { return vec3(f(a.xy, b.xy), f(a.z, b.z)); }                                                \
    vec4 f(vec4 a, vec4 b) { return vec4(f(a.xy, b.xy), f(a.zw, b.zw)); }                                              \
    dvec2 f(dvec2 a, dvec2 b) { return dvec2(f(a.x, b.x), f(a.y, b.y)); }                                              \
    dvec4 f(dvec4 a, dvec4 b) { return dvec4(f(a.xy, b.xy), f(a.zw, b.zw)); }

GLU_ON_VECTORS(glu_number_or)
GLU_ON_VECTORS(glu_least)
GLU_ON_VECTORS(glu_greatest)
