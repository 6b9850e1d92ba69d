// Exact arithmetic with no doubles, which many GPUs run slowly or emulate. A number is a uvec4: 96 bits of fraction,
// least significant first, and then its whole part.

uvec4 fixed_add(uvec4 a, uvec4 b)
{
    uint carry = 0u;
    for (int w = 0; w < 4; ++w)
    {
        uint first, second;
        uint sum = uaddCarry(a[w], b[w], first);
        a[w] = uaddCarry(sum, carry, second);
        carry = first | second;
    }
    return a;
}

uvec4 fixed_multiply(uvec4 a, uint n)
{
    uvec4 high, low;
    umulExtended(a, uvec4(n), high, low);
    return fixed_add(low, uvec4(0u, high.xyz));
}
