// Writes every key's ordinal and index, for a segmented sort. A key that a filter drops gets the index 0xffffffff.

#pragma source in
#pragma count in
#pragma view ordinals indices

#include "core/ordinal.glsl"

void main()
{
    for (uint i = workgroup * k_threads + gl_LocalInvocationIndex; i < in_count; i += u_groups * k_threads)
    {
        bool kept;
        ordinals_store(i, ordinal_of(in_load(i, kept)));
        indices_store(i, kept ? i : ~0u);
    }
}
