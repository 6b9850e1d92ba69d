// A key's ordinal, and after it a position that breaks ties. Entry(NONE) is beaten by all others.

#include "core/ordinal.glsl"

#if k_key_words == 1
#define Entry uvec2
#else
#define Entry uvec3
#endif

const uint NONE = ~0u;

bool beats(Entry a, Entry b)
{
    return precedes(Ordinal(a), Ordinal(b), a[k_key_words] < b[k_key_words]);
}
