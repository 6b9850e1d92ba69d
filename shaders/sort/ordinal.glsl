// Keys always move with their own bits. They are compared by their ordinal: the unsigned integer that orders as the
// call asks.

#pragma constant k_key_words k_float_key
#pragma argument u_flip_low u_flip_high // Flips the sign bit of signed keys, and all bits for a descending sort.
#pragma argument u_mask_low u_mask_high // The bit range. A key of one word has the high flip and the low mask.

#define Key Words(k_key_words)
#define Ordinal Key
const uint KEY_BITS = 32u * k_key_words;
const uint SIGN = 0x80000000u;

#if k_key_words == 1

Ordinal ordinal_of(Key x)
{
#if k_float_key
    // Inverting the magnitude of negative floats makes them order like ints. -0 becomes +0.
    x = (x & ~SIGN) ^ -uint(x > SIGN);
#endif
    return (x ^ u_flip_high) & u_mask_low;
}

bool is_less(Ordinal a, Ordinal b)
{
    return a < b;
}

Ordinal raised(Ordinal x, uint by)
{
    return x + by;
}

// The 32 bits from `shift` up.
uint bits_from(Ordinal x, uint shift)
{
    return x >> shift;
}

Ordinal shifted_up(uint bits, uint shift)
{
    return bits << shift;
}

#else

Ordinal ordinal_of(Key x)
{
#if k_float_key
    x = (x & uvec2(~0u, ~SIGN)) ^ -uint((x.y | min(x.x, 1u)) > SIGN);
#endif
    return (x ^ uvec2(u_flip_low, u_flip_high)) & uvec2(u_mask_low, u_mask_high);
}

bool is_less(Ordinal a, Ordinal b)
{
    return any(bvec2(a.y < b.y, both(a.y == b.y, a.x < b.x)));
}

Ordinal raised(Ordinal x, uint by)
{
    return x + uvec2(by, uint(x.x + by < by));
}

// These two shift by 32 - n in two steps, as a shift by 32 is undefined.
uint bits_from(Ordinal x, uint shift)
{
    uvec2 window = uvec2(either(shift < 32u, x.x, x.y), either(shift < 32u, x.y, 0u));
    return (window.x >> (shift % 32u)) | ((window.y << 1) << (31u - shift % 32u));
}

Ordinal shifted_up(uint bits, uint shift)
{
    uvec2 window = uvec2(bits << (shift % 32u), (bits >> 1) >> (31u - shift % 32u));
    return uvec2(either(shift < 32u, window.x, 0u), either(shift < 32u, window.y, window.x));
}

#endif

// Whether a is less than b, where `tie` decides if they are equal.
bool precedes(Ordinal a, Ordinal b, bool tie)
{
    return any(bvec2(is_less(a, b), both(a == b, tie)));
}
