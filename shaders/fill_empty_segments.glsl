// A segmented scan finds a segment's result at its last element. This gives the identity to those that have none.

#include "segments.glsl"
#include "sum.glsl"

void main()
{
    uint segment = u_group * THREADS + gl_LocalInvocationIndex;
    if (segment < segment_count() && boundary(segment) >= boundary(segment + 1u))
        out_store(segment, glu_identity());
}
