#pragma once

#include "embedded/search/search.comp.hpp"
#include "embedded/search/sparse_index.comp.hpp"
#include "streaming.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

inline void plan_search(Plan& plan, const OrderedKeys& sorted, const Operand& queries, const Operand& out, bool upper)
{
    const SearchTuning& tuning = plan.tuning.search;
    const Operand& keys = sorted.keys;
    const uint32_t block = keys_per_summary(keys, keys.loaded_words());
    const auto add_search = [&](const std::optional<Operand>& index)
    {
        const uint32_t tiles = divide_up(queries.count, tuning.threads);
        const uint32_t loads = plan.has_capped_user_loops() ? 40 : 2;
        const uint32_t groups = plan.groups_for(tiles, tuning.waves * plan.device.multiprocessors, loads);
        sorted.describe_keys(plan.add(shaders::search, tuning.threads, groups))
            .chunks(tuning.chunk, 1)
            .source("in", keys, Chunked)
            .source("sparse", index, Chunked)
            .source("queries", queries)
            .count("queries", queries)
            .view("out", out, Writes)
            .constant("k_levels", tuning.levels + 1 - keys.loaded_words())
            .constant("k_block", index ? block : 1)
            .argument("u_upper", upper);
    };
    const auto add_indexed_search = [&](uint32_t count)
    {
        const Operand index = plan.scratch(divide_up(count, block), keys.loaded_words());
        sorted.describe_keys(add_for_each(plan, shaders::sparse_index, index.count))
            .source("in", keys)
            .view("sparse", index, Writes)
            .constant("k_block", block);
        add_search(index);
    };
    // With fewer keys, the same queries may be worth an index, whose memory the whole kind must cover.
    const auto worth = static_cast<uint32_t>(lesser(uint64_t{queries.count} * tuning.keys_per_query, keys.count));
    Variants(plan, worth == keys.count || plan.scope == Plan::Scope::WholeKind ? worth : 0)
        .up_to(tuning.least_indexed - 1, "plain search", [&](uint32_t) { add_search(std::nullopt); })
        .beyond("with a sparse index", add_indexed_search);
}

} // namespace detail
GLU_COMPUTE_END
