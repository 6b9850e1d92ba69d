// Writes the first u_k of a short list to `out`, and pads with 0xffffffff. Each workgroup finds the places of a few
// entries, by counting how many come before each. That takes half the time of a sort, which would use one workgroup.

#pragma source in // Ordinals, in any order.
#pragma count in
#pragma view indices out
#pragma constant k_room   // The longest list.
#pragma constant k_ranked // Entries that one workgroup ranks.
#pragma argument u_k

#include "top_k/entry.glsl"

const uint SHARERS = k_threads / k_ranked;

shared Entry s_list[k_room];
shared uint s_ranks[k_ranked];

void main()
{
    const uint UNROLLED = 8u;
    uint count = in_count;
    uint sharer = gl_LocalInvocationIndex / k_ranked;
    uint entry_index = gl_LocalInvocationIndex % k_ranked;
    uint own = workgroup * k_ranked + entry_index;
    if (sharer == 0u && own >= count && own < u_k)
        out_store(own, NONE);
    if (workgroup * k_ranked >= count)
        return;

    Entry loaded[k_room / k_threads];
    for (int n = 0; n < k_room / k_threads; ++n)
    {
        uint i = min(gl_LocalInvocationIndex + n * k_threads, count - 1u);
        loaded[n] = Entry(in_load(i), indices_read(i));
    }
    for (int n = 0; n < k_room / k_threads; ++n)
    {
        uint i = gl_LocalInvocationIndex + n * k_threads;
        s_list[i] = i < count ? loaded[n] : Entry(NONE);
    }
    if (sharer == 0u)
        s_ranks[entry_index] = 0u;
    sync();

    Entry entry = s_list[own];
    uint rank = 0u;
    for (uint first = sharer * UNROLLED; first < count; first += SHARERS * UNROLLED)
        for (uint n = 0u; n < UNROLLED; ++n)
            rank += uint(beats(s_list[first + n], entry));
    atomicAdd(s_ranks[entry_index], rank);
    sync();
    if (sharer == 0u && own < count && s_ranks[entry_index] < u_k)
        out_store(s_ranks[entry_index], entry[k_key_words]);
}
