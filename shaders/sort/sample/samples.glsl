// Where a sorted sample lies. Its words are the size of a large one, a gap, the keys, and their elements' numbers.

#pragma view samples // Optional: without it, each workgroup draws its own.
#if samples_GIVEN
#pragma constant k_block          // A small sample is whole blocks of so many: see ranking.glsl.
#pragma argument u_sample_indices // Where the numbers start.
#endif

#include "sort/ordinal.glsl"
#include "sort/sample/sampling.glsl"

#if samples_GIVEN

#define sample_key_word(rank, w) samples_at(2u + (rank) * k_key_words + (w))
#define sample_element(rank) samples_at(u_sample_indices + (rank))

uint sample_room = (u_sample_indices - 2u) / k_key_words;

// The size of a small sample.
uint drawn = min(roughly_divide_up(elements, u_bucket_size * k_block) * k_block, sample_room);

Ordinal sample_ordinal(uint rank)
{
    Key key = Key(0u);
    for (int w = 0; w < k_key_words; ++w)
        set_word(key, w, sample_key_word(rank, w));
    return ordinal_of(key);
}

#endif
