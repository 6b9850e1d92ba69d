#pragma once

#include "embedded/search/search.comp.hpp"
#include "embedded/search/search_fences.comp.hpp"
#include "streaming.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

inline void plan_search(Plan& plan, const SortJob& sorted, const Operand& queries, const Operand& out, bool upper)
{
    const SearchTuning& tuning = plan.tuning.search;
    std::optional<Operand> fences;
    if (tuning.fenced)
    {
        fences = plan.scratch(divide_up(sorted.keys.count, tuning.grain), queries.loaded_words());
        sorted.describe_keys(add_for_each(plan, shaders::search_fences, fences->count))
            .source("in", sorted.keys)
            .view("fences", *fences, Writes)
            .constant("k_block", tuning.grain);
    }
    sorted.describe_keys(add_striding(plan, shaders::search, queries.count, tuning.threads, tuning.items, tuning.waves))
        .source("in", sorted.keys)
        .source("queries", queries)
        .count("queries", queries)
        .source("far", sorted.keys, tuning.coherent & 1 ? Coherent : Reads)
        .view("fences", fences, tuning.coherent & 2 ? Coherent : Reads)
        .view("out", out, Writes)
        .constant("k_items", tuning.items)
        .constant("k_levels", tuning.levels + 1 - queries.loaded_words())
        .constant("k_grain", tuning.grain)
        .constant("k_tail", tuning.tail)
        .argument("u_upper", upper);
}

} // namespace detail
GLU_COMPUTE_END
