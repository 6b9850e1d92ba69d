// Writes 1 for each element that the filter keeps, and 0 for the others. Radix passes then sort only those kept.

#pragma source in
#pragma count in
#pragma view out

void main()
{
    uint i = workgroup * k_threads + gl_LocalInvocationIndex;
    if (i < in_count)
    {
        bool kept;
        in_load(i, kept);
        out_store(i, uint(kept));
    }
}
