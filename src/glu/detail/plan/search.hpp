#pragma once

#include "embedded/search/search.comp.hpp"
#include "streaming.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

inline void plan_search(Plan& plan, const SortJob& sorted, const Operand& queries, const Operand& out, bool upper)
{
    const SearchTuning& tuning = plan.tuning.search;
    sorted.describe_keys(add_striding(plan, shaders::search, queries.count, tuning.threads, tuning.items, tuning.waves))
        .source("in", sorted.keys)
        .source("queries", queries)
        .count("queries", queries)
        .view("out", out, Writes)
        .constant("k_items", tuning.items)
        .constant("k_levels", tuning.levels + 1 - queries.loaded_words())
        .constant("k_grain", tuning.grain)
        .constant("k_tail", tuning.tail)
        .argument("u_upper", upper);
}

} // namespace detail
GLU_COMPUTE_END
