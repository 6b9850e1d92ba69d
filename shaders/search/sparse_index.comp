// Makes a sparse index: the last key of each block, as an ordinal. See search.comp.

#pragma source in
#pragma count in
#pragma view sparse
#pragma constant k_block

#include "core/ordinal.glsl"

void main()
{
    uint blocks = divide_up(in_count, k_block);
    for (uint block = workgroup * k_threads + gl_LocalInvocationIndex; block < blocks; block += u_groups * k_threads)
        sparse_store(block, ordinal_of(in_load(min((block + 1u) * k_block, in_count) - 1u)));
}
