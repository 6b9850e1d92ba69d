// The best of the entries that the threads of a workgroup offer.

#include "top_k/entry.glsl"
#include "workgroup/collectives.glsl"

Entry own_best = Entry(NONE);

void offer(Entry entry, bool kept)
{
    own_best = kept && beats(entry, own_best) ? entry : own_best;
}

// Compares word by word, from the most significant, among the threads that are still tied.
Entry workgroup_best()
{
    Entry best = own_best;
    bool level = true;
    for (int n = 0; n <= k_key_words; ++n)
    {
        int w = n < k_key_words ? k_key_words - 1 - n : n;
        best[w] = ~workgroup_max(uvec2(level ? ~own_best[w] : 0u)).x;
        level = level && own_best[w] == best[w];
    }
    return best;
}
