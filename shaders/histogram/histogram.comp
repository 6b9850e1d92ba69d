// Adds the histogram of `in` to `counts`.

#pragma constant k_even // Bins divide a range. Otherwise an element is its bin.

#include "grid/counters.glsl"
#include "sort/ordinal.glsl"

#if k_even
#include "histogram/even_bins.glsl"
#else
uint bin_of(Key x)
{
    return k_key_words == 1 || word_of(x, k_key_words - 1) == 0u ? word_of(x, 0) : NO_BIN;
}
#endif

void main()
{
    if (workgroup < streaming_groups())
        count_bins(false);
}
