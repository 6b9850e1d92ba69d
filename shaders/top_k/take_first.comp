// Copies the first u_k of each segment of the sorted indices `in` to `out`, and pads with 0xffffffff.

#pragma source in
#pragma view out
#pragma argument u_k

#include "core/segments.glsl"

void main()
{
    uint end = segment_count() * u_k;
    for (uint place = workgroup * k_threads + gl_LocalInvocationIndex; place < end; place += u_groups * k_threads)
    {
        uint segment = place / u_k;
        uint i = boundary(segment) + place % u_k;
        out_store(place, i < boundary(segment + 1u) ? in_load(i) : ~0u);
    }
}
