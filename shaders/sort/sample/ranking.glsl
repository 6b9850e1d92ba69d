// Draws a small sample and sorts it into `samples`. Also finds out if the keys are sorted already.
//
// A job ranks one block of the sample. It sorts the block, and then counts where all other samples fall in it.

#pragma source in
#pragma constant k_rank_items // Samples that a thread has in flight.
#pragma argument u_may_be_sorted

#include "grid/jobs.glsl"
#include "sort/state.glsl"
#include "sort/sample/samples.glsl"

uint stratum = stratum_for(drawn);

shared Ordinal s_block[k_block];
shared uint s_places[k_block];     // Of each in the sorted block.
shared uint s_others[k_block + 1]; // How many samples of other blocks lie right before each place.
shared bool s_unsorted;

// A key that the filter drops divides the others as well as any.
Key draw(uint s)
{
    return in_load(index_of(element_of(s, stratum)));
}

void sort_block(Ordinal own)
{
    uint place = 0u;
    for (int n = 0; n < k_block; n += k_threads / k_block)
        place += uint(precedes(s_block[thread / k_block + n], own, thread / k_block + n < thread % k_block));
    atomicAdd(s_places[thread % k_block], place);
    sync();
    if (thread < k_block)
        s_block[s_places[thread]] = own;
    sync();
}

void count_other(uint block, uint s, Ordinal ordinal)
{
    bool is_later = s / k_block > block;
    uint place = 0u;
    for (int level = findMSB(k_block) - 1; level >= 0; --level)
        place = either(precedes(s_block[place + (1u << level) - 1u], ordinal, is_later), place + (1u << level), place);
    place += uint(precedes(s_block[place], ordinal, is_later));
    atomicAdd(s_others[either(all(bvec2(s < drawn, s / k_block != block)), place, k_block)], 1u);
}

void rank_block(uint block)
{
    uint own = block * k_block + thread % k_block;
    Key key = draw(own);
    for (uint first = thread; first - thread < drawn; first += k_rank_items * k_threads)
    {
        Key others[k_rank_items];
        for (int k = 0; k < k_rank_items; ++k)
            others[k] = draw(min(first + k * k_threads, drawn - 1u));
        if (first == thread)
        {
            if (thread < k_block)
            {
                s_block[thread] = ordinal_of(key);
                s_places[thread] = s_others[thread] = 0u;
            }
            sync();
            sort_block(ordinal_of(key));
        }
        for (int k = 0; k < k_rank_items; ++k)
            if (first + k * k_threads < drawn)
                count_other(block, first + k * k_threads, ordinal_of(others[k]));
    }
    sync();
    uint others = s_others[min(thread, k_block)];
    uint total;
    others += workgroup_scan(others, total);
    if (thread < k_block)
        s_others[thread] = others;
    sync();
    if (thread < k_block)
    {
        uint rank = s_places[thread] + s_others[s_places[thread]];
        for (int w = 0; w < k_key_words; ++w)
            sample_key_word(rank, w) = word_of(key, w);
        sample_element(rank) = element_of(own, stratum);
        if (rank != own)
            s_unsorted = true;
        memoryBarrierBuffer();
    }
}

void rank_sample()
{
    if (thread == 0u)
        s_unsorted = u_may_be_sorted == 0u;
    for (uint turn = 0u;; ++turn)
    {
        uint block = take_job(RANKING_JOBS, turn);
        if (block * k_block >= drawn)
            break;
        rank_block(block);
        sync();
        end_job(RANKING_JOBS, s_unsorted);
    }
}

// On most inputs it stops after its first loads, if a block has not told the workgroup already.
void check_slice(uint slice)
{
    const uint ROWS = 4u;
    // A race, but a harmless one: the flag only rises.
    for (uint first = slice * ROWS * k_threads + thread + 1u; all(bvec2(first < in_count, !s_unsorted));
         first += u_groups * ROWS * k_threads)
    {
        uint falls = 0u;
        for (uint row = 0u; row < ROWS; ++row)
        {
            uint i = min(first + row * k_threads, in_count - 1u);
            falls |= uint(is_less(ordinal_of(in_load(i)), ordinal_of(in_load(i - 1u))));
        }
        if (falls != 0u)
            s_unsorted = true;
    }
}

void check_order()
{
    for (uint turn = 0u;; ++turn)
    {
        uint slice = take_job(CHECKING_JOBS, turn);
        if (slice >= u_groups)
            break;
        sync();
        check_slice(slice);
        sync();
        end_job(CHECKING_JOBS, s_unsorted);
    }
}

#if k_waits
// Follows rank_sample(). Returns whether the keys need sorting; only a sample that is in order leaves that open.
bool await_sample()
{
    if (await_jobs(RANKING_JOBS, drawn / k_block))
        return true;
    check_order();
    return await_jobs(CHECKING_JOBS, u_groups);
}
#endif
