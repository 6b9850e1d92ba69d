// Keys are always stored with their original bits. They are compared by their ordinal: an unsigned integer whose order
// is the order that the call asks for.

#pragma constant k_key_words k_float_key
#pragma constant k_nans_last // Otherwise a NaN lies beyond the infinity of its sign.
#pragma argument u_flip      // Flips the sign bit of signed keys, and all bits for a descending sort.
#pragma argument u_mask      // The bit range.

#define Key Words(k_key_words)
#define Ordinal Key
const uint KEY_BITS = 32u * k_key_words;

#if k_key_words == 1

#define SIGN_BIT 0x80000000u
#define INFINITY_BITS 0x7f800000u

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

#define SIGN_BIT uvec2(0u, 0x80000000u)
#define INFINITY_BITS uvec2(0u, 0x7ff00000u)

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

#define top_word_of(ordinal) word_of(ordinal, k_key_words - 1)

bool is_nan(Key x)
{
    return k_float_key != 0 && is_less(INFINITY_BITS, x & ~SIGN_BIT);
}

Ordinal ordinal_of(Key x)
{
    // Inverting the magnitude of negative floats makes them order like ints. -0 becomes +0.
    Key as_int = k_float_key != 0 ? (x & ~SIGN_BIT) ^ -uint(is_less(SIGN_BIT, x)) : x;
    return ((as_int ^ u_flip) & u_mask) | (k_nans_last != 0 ? -uint(is_nan(x)) : 0u);
}

// Bits below the call's bit range are 0 in every ordinal.
uint lowest_bit()
{
    uvec2 mask = uvec2(u_mask);
    return k_key_words == 1 || mask.x != 0u ? uint(max(findLSB(mask.x), 0)) : uint(32 + findLSB(mask.y));
}

// Whether a is less than b, where `tie` decides if they are equal.
bool precedes(Ordinal a, Ordinal b, bool tie)
{
    return any(bvec2(is_less(a, b), both(a == b, tie)));
}
