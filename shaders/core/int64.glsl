// The built-in operators on 64-bit integers, held as (low, high) so that no extension is needed. This is their
// preamble, so it shares a scope with the user's.

uvec2 glu_add64(uvec2 a, uvec2 b)
{
    uint carry;
    uint low = uaddCarry(a.x, b.x, carry);
    return uvec2(low, a.y + b.y + carry);
}

uvec2 glu_multiply64(uvec2 a, uvec2 b)
{
    uint high, low;
    umulExtended(a.x, b.x, high, low);
    return uvec2(low, high + a.x * b.y + a.y * b.x);
}

bool glu_less_uint64(uvec2 a, uvec2 b)
{
    return a.y != b.y ? a.y < b.y : a.x < b.x;
}

bool glu_less_int64(uvec2 a, uvec2 b)
{
    return a.y != b.y ? int(a.y) < int(b.y) : a.x < b.x;
}
