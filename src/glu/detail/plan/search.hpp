#pragma once

#include "embedded/search/fences.comp.hpp"
#include "embedded/search/search.comp.hpp"
#include "streaming.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

inline void plan_search(Plan& plan, const SortJob& sorted, const Operand& queries, const Operand& out, bool upper)
{
    const SearchTuning& tuning = plan.tuning.search;
    const Operand& keys = sorted.keys;
    const uint32_t block = keys_per_note(keys, keys.loaded_words());
    std::optional<Operand> fences;
    if (!plan.for_any_count && keys.count >= tuning.least_fenced && queries.count >= keys.count / tuning.keys_per_query)
    {
        fences = plan.scratch(divide_up(keys.count, block), keys.loaded_words());
        sorted.describe_keys(add_for_each(plan, shaders::fences, fences->count))
            .source("in", keys)
            .view("fences", *fences, Writes)
            .constant("k_block", block);
    }
    sorted.describe_keys(add_striding(plan, shaders::search, queries.count, tuning.threads, 1, tuning.waves))
        .chunks(keys, tuning.chunk, 1)
        .source("in", keys, Chunked)
        .source("fences", fences, Chunked)
        .source("queries", queries)
        .count("queries", queries)
        .view("out", out, Writes)
        .constant("k_levels", tuning.levels + 1 - keys.loaded_words())
        .constant("k_block", fences ? block : 1)
        .argument("u_upper", upper);
}

} // namespace detail
GLU_COMPUTE_END
