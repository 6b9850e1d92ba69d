// A segmented scan finds a segment's result at its last element. This gives the identity to empty segments.

#pragma view out

#include "core/segments.glsl"
#include "core/sum.glsl"

void main()
{
    uint segment = workgroup * k_threads + gl_LocalInvocationIndex;
    if (segment < segment_count() && boundary(segment) >= boundary(segment + 1u))
        out_store(segment, identity());
}
