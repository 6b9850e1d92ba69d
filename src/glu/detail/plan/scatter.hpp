#pragma once

#include "copy.hpp"
#include "embedded/copy/append.comp.hpp"
#include "embedded/copy/scatter.comp.hpp"
#include "state_map.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// An element of several words is not stored atomically. So a first dispatch elects one element for each place.
inline void plan_scatter(Plan& plan, const Operand& in, const Operand& indices, const Operand& out)
{
    const auto add = [&](const std::optional<Operand>& winners) -> Dispatch&
    {
        return add_pieces(plan, shaders::scatter, in, out)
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

inline void plan_append(Plan& plan, const Operand& in, const Operand& out, const Operand& length)
{
    add_ticket(plan, add_move(plan, shaders::append, in.first(out.count), out))
        .view("held", length, Writes)
        .argument("u_room", out.count);
}

} // namespace detail
GLU_COMPUTE_END
