// Opens a radix select, in one workgroup: clears its counts, and takes the least key of a sample as the first prefix.
// No bit of that is fixed, so it only serves as a pivot: see select_narrow.comp.

#pragma source in
#pragma count in
#pragma view counts
#pragma constant k_samples // Of each thread.
#pragma argument u_bins u_rank

#include "workgroup/collectives.glsl"
#include "top_k/selection.glsl"

Ordinal least_of_sample()
{
    const uint GOLDEN_RATIO = 0x9e3779b9u; // Its multiples spread evenly, and share no period with the keys.
    Ordinal least = Ordinal(~0u);
    for (int n = 0; n < k_samples; ++n)
    {
        bool kept;
        Ordinal ordinal = ordinal_of(in_load(multiply_high((thread + n * k_threads) * GOLDEN_RATIO, in_count), kept));
        least = kept && precedes(ordinal, least, false) ? ordinal : least;
    }

    // Word by word, among the threads that are still level.
    Ordinal result = least;
    bool level = true;
    for (int w = k_key_words - 1; w >= 0; --w)
    {
        set_word(result, w, ~workgroup_max(uvec2(level ? ~word_of(least, w) : 0u)).x);
        level = word_of(least, w) == word_of(result, w);
    }
    return result;
}

void main()
{
    for (uint bin = thread; bin < u_bins; bin += k_threads)
        counts_at(bin) = 0u;
    Ordinal pivot = k_samples > 0 ? least_of_sample() : Ordinal(0u);
    if (thread == 0u)
    {
        state_at(0u) = 0u;
        store_selection(Selection(pivot, KEY_BITS, 0u, u_rank, false));
    }
}
