// What a quantile adds to a radix select: its rank, and the way back from an ordinal to the key.

#pragma argument u_q // In units of 2^-63.

#include "core/ordinal.glsl"

// floor(q * (count - 1)), with no doubles, which many GPUs run slowly or emulate.
uint quantile_rank(uint count)
{
    uvec2 high, low;
    umulExtended(u_q, uvec2(2u * (count - 1u)), high, low);
    return high.y + uint(low.y + high.x < high.x);
}

// -0 takes the free ordinal just below +0, so that each ordinal has one key.
Ordinal own_ordinal_of(Key x)
{
    return k_float_key != 0 && x == SIGN_BIT ? ~SIGN_BIT : ordinal_of(x);
}

Key key_of(Ordinal ordinal)
{
    if (k_float_key != 0 && is_less(ordinal, SIGN_BIT))
        return ~ordinal;
    return ordinal ^ ordinal_of(Key(0u));
}
