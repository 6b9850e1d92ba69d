// Sums that pass through `partials`, one for each workgroup.

#pragma view partials

#include "core/sum.glsl"

Sum load_partial(uint group)
{
    Sum sum = empty_sum();
    for (int w = 0; w < SUM_WORDS; ++w)
        set_word(sum, w, partials_at(group * SUM_WORDS + w));
    return sum;
}

void store_partial(uint group, Sum sum)
{
    for (int w = 0; w < SUM_WORDS; ++w)
        partials_at(group * SUM_WORDS + w) = word_of(sum, w);
}
