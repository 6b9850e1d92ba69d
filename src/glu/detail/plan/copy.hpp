#pragma once

#include "Plan.hpp"
#include "embedded/copy/copy.comp.hpp"
#include "embedded/copy/scatter.comp.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// A kernel that moves `count` elements: see pieces.glsl.
inline Dispatch& add_move(Plan& plan, const Shader& kernel, const Operand& in, const Operand& out, uint32_t count)
{
    const CopyTuning& tuning = plan.tuning.copy;
    const uint32_t unit =
        in.is_computed() ? 4 : lesser(in.unit_bytes(RowAlignment::Words), out.unit_bytes(RowAlignment::Words)) / 4;
    const uint32_t piece_words = in.is_computed() ? out.words : unit;
    const uint32_t items = divide_up(tuning.words, piece_words);
    const uint32_t tiles = divide_up(count * (out.words / piece_words), tuning.threads * items);
    return plan.add(kernel, tuning.threads, plan.groups_for(tiles, tuning.waves * plan.device.multiprocessors, items))
        .constant("k_items", items)
        .constant("k_computed", in.is_computed())
        .source("in", in, Reads, unit)
        .view("out", out, Writes, unit);
}

inline void plan_copy(Plan& plan, const Operand& in, const Operand& out)
{
    add_move(plan, shaders::copy, in, out, in.count).count("out", in).source("indices", std::nullopt);
}

inline void plan_gather(Plan& plan, const Operand& in, const Operand& indices, const Operand& out)
{
    add_move(plan, shaders::copy, in, out, indices.count)
        .count("out", indices)
        .source("indices", indices)
        .count("in", in);
}

// An element of several words is not stored at once. So a first dispatch elects one element for each place.
inline void plan_scatter(Plan& plan, const Operand& in, const Operand& indices, const Operand& out)
{
    const auto add = [&](const std::optional<Operand>& winners) -> Dispatch&
    {
        return add_move(plan, shaders::scatter, in, out, in.count)
            .count("in", in)
            .source("indices", indices)
            .count("indices", indices)
            .view("winners", winners, Writes)
            .argument("u_room", out.count);
    };
    if (out.words == 1)
    {
        add(std::nullopt);
        return;
    }
    const Operand winners = plan.scratch(out.count);
    for (const bool elects : {true, false})
        add(winners).argument("u_elects", elects);
}

} // namespace detail
GLU_COMPUTE_END
