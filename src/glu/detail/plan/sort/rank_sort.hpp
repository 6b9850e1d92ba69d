#pragma once

#include "../SumType.hpp"
#include "../state_map.hpp"
#include "SortJob.hpp"
#include "embedded/sort/rank_sort.comp.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// Every workgroup loads every key, so the user's GLSL, which may round differently each time, is ruled out.
inline uint32_t most_keys_by_rank(const Plan& plan, const SortJob& job)
{
    const uint32_t cost = greater(job.key_words(), divide_up(job.value_words(), 2));
    return job.keys.runs_user_code() ? 0 : plan.tuning.rank_sort.most_keys / cost;
}

inline void plan_rank_sort(Plan& plan, const SortJob& job)
{
    const RankSortTuning& tuning = plan.tuning.rank_sort;
    const bool in_place = !job.order;
    const SortBuffers to = in_place ? job.spare(plan, job.keys.count, false) : job.output();
    const uint32_t in_access = in_place ? Writes : Reads;
    const uint32_t out_access = in_place ? Writes | Coherent : Writes;
    Dispatch& sort = plan.add(shaders::rank_sort, tuning.threads, divide_up(job.keys.count, tuning.block));
    job.describe_keys(SumType::of_tally().describe(sort))
        .constant("k_block", tuning.block)
        .constant("k_items", greater(tuning.words / greater(job.key_words() + job.value_words(), 2), 1))
        .source("in", job.keys, in_access)
        .source("in_values", job.values, in_access)
        .view("out", to.keys, out_access)
        .view("out_values", to.values, out_access)
        .view("total", job.total, Writes);
    if (in_place)
        add_ticket(plan, sort);
}

} // namespace detail
GLU_COMPUTE_END
