// What a quantile adds to a radix select: its rank, and the way back from an ordinal to the key.

#pragma argument u_q_0 u_q_1 u_q_2 u_q_whole

#include "sort/ordinal.glsl"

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

// floor(q * (count - 1)) as a CPU has it in doubles, where 0.3 * 10 rounds up to 3.
uint quantile_rank(uint count)
{
    uvec4 product = fixed_multiply(uvec4(u_q_0, u_q_1, u_q_2, u_q_whole), count - 1u);
    int half_ulp = 96 - 53 + findMSB(product.w);
    return fixed_add(product, uvec4(equal(ivec4(half_ulp / 32), ivec4(0, 1, 2, 3))) << half_ulp % 32).w;
}

Key TOP_BIT = Key(uvec2(k_key_words == 1 ? SIGN : 0u, SIGN));

// -0 takes the free ordinal just below +0, so that each ordinal has one key.
Ordinal own_ordinal_of(Key x)
{
    return k_float_key != 0 && x == TOP_BIT ? ~TOP_BIT : ordinal_of(x);
}

Key key_of(Ordinal ordinal)
{
    if (k_float_key != 0 && word_of(ordinal, k_key_words - 1) < SIGN)
        return ~ordinal;
    return ordinal ^ ordinal_of(Key(0u));
}
