// Zeroes `counts`. A glClearBufferSubData is far slower, and cannot take a stride.

#pragma view counts
#pragma argument u_bins

void main()
{
    for (uint bin = workgroup * k_threads + gl_LocalInvocationIndex; bin < u_bins; bin += u_groups * k_threads)
        counts_at(bin) = 0u;
}
