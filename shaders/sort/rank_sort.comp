// Sorts a few thousand keys in one dispatch, in a time that does not depend on their values. Each workgroup sorts one
// block of keys, and counts where all other keys fall in that block. That gives each key of the block its final rank.
//
// In a sort in place, other workgroups may still be reading the input. So the results go to scratch, and the last
// workgroup to finish copies them back.

#pragma source in in_values // in_values is optional.
#pragma count in
#pragma view out out_values // Scratch, for a sort in place. Without `out`, out_values gets the indices.
#pragma view total          // Optional: receives the number of keys.
#pragma constant k_block
#pragma constant k_items    // Keys that a thread has in flight.

#include "workgroup/collectives.glsl"
#include "core/ordinal.glsl"

shared Ordinal s_block[k_block];
shared uint s_places[k_block];     // Each key's place in the sorted block.
shared uint s_others[k_block + 1]; // How many keys of other blocks lie right before each place, then the rest.

// Several threads hold each key of the block, and share its comparisons.
void sort_block(Ordinal own)
{
    if (thread < k_block)
    {
        s_block[thread] = own;
        s_places[thread] = s_others[thread] = 0u;
    }
    sync();
    uint place = 0u;
    for (int n = 0; n < k_block; n += k_threads / k_block)
        place += uint(precedes(s_block[thread / k_block + n], own, thread / k_block + n < thread % k_block));
    atomicAdd(s_places[thread % k_block], place);
    sync();
    if (thread < k_block)
        s_block[s_places[thread]] = own;
    sync();
}

// For stability, a key of a later block goes after equal keys, so the search is for its ordinal plus 1. If that
// addition wraps, the key goes after the whole block.
void count_other(uint i, Ordinal ordinal)
{
    Ordinal bound = raised(ordinal, uint(i / k_block > workgroup));
    uint place = 0u;
    for (int level = findMSB(k_block) - 1; level >= 0; --level)
        place = either(is_less(s_block[place + (1u << level) - 1u], bound), place + (1u << level), place);
    place += uint(is_less(s_block[place], bound));
    atomicAdd(s_others[either(any(bvec2(i / k_block == workgroup, is_less(bound, ordinal))), k_block, place)], 1u);
}

#define INDEX(k) min(first + (k) * k_threads, in_count - 1u)

// Returns, in the first k_block threads, the rank of the thread's key among all keys.
uint rank_block(Ordinal own)
{
    for (uint first = thread; first - thread < in_count; first += k_items * k_threads)
    {
        Key others[k_items];
        for (int k = 0; k < k_items; ++k)
            others[k] = in_load(INDEX(k));
        // Sorts while the loads above are in flight.
        if (first == thread)
            sort_block(own);
        for (int k = 0; k < k_items; ++k)
            if (first + k * k_threads < in_count)
                count_other(first + k * k_threads, ordinal_of(others[k]));
    }
    sync();
    uint others = s_others[min(thread, k_block)];
    uint total;
    others += workgroup_scan(others, total);
    if (thread < k_block)
        s_others[thread] = others;
    sync();
    uint place = s_places[thread % k_block];
    return place + s_others[place];
}

#if out_GIVEN
#include "grid/ticket.glsl"

void copy_back()
{
    for (uint first = thread; first < in_count; first += k_items * k_threads)
    {
        Key keys[k_items];
        for (int k = 0; k < k_items; ++k)
            keys[k] = out_read(INDEX(k));
#if in_values_GIVEN
        in_values_Stored values[k_items];
        for (int k = 0; k < k_items; ++k)
            values[k] = out_values_read(INDEX(k));
        for (int k = 0; k < k_items; ++k)
            in_values_store(INDEX(k), values[k]);
#endif
        for (int k = 0; k < k_items; ++k)
            in_store(INDEX(k), keys[k]);
    }
}
#endif

void main()
{
#if total_GIVEN
    if (workgroup + thread == 0u)
        total_at(0u) = in_count;
#endif
    uint blocks = divide_up(in_count, k_block);
    if (workgroup >= blocks)
        return;

    // The last block is padded with the greatest ordinal.
    bool is_filler = workgroup * k_block + thread % k_block >= in_count;
    uint own = min(workgroup * k_block + thread % k_block, in_count - 1u);
    Key key = in_load(own);
#if in_values_GIVEN
    in_values_Stored value = in_values_read(own);
#else
    uint value = own;
#endif
    uint rank = rank_block(ordinal_of(key) | -uint(is_filler));
    if (both(thread < k_block, !is_filler))
    {
#if out_values_GIVEN
        out_values_store(rank, value);
#endif
#if out_GIVEN
        out_store(rank, key);
        memoryBarrierBuffer();
#endif
    }
#if out_GIVEN
    sync();
    if (take_ticket(blocks) == blocks - 1u)
    {
        memoryBarrierBuffer();
        copy_back();
    }
#endif
}
