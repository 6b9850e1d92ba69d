#pragma once

#include "Plan.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// What a kernel sums: see sum.glsl.
struct SumType
{
    UserFunction op; // Without its text, there is only a tally.
    uint32_t tallies = 1;

    static SumType of(const UserFunction& op) { return {op, 0}; }
    static SumType of_tally(uint32_t tallies = 1) { return {{}, tallies}; }

    static SumType of_uints()
    {
        static const UserText add{"a + b", "0", {}, true};
        return of({UserFunction::Operator, DataType_Uint, DataType_Uint, &add});
    }

    [[nodiscard]] SumType with_tally() const { return {op, 1}; }
    [[nodiscard]] uint32_t value_words() const { return op.text ? info_of(op.from).words : 0; }
    [[nodiscard]] uint32_t words() const { return value_words() + tallies; }

    Dispatch& describe(Dispatch& dispatch) const
    {
        dispatch.constant("k_sum_value_words", value_words()).constant("k_sum_tally", tallies);
        return op.text ? dispatch.hook("operator", op) : dispatch;
    }
};

// See nodes.glsl.
inline Dispatch& add_nodes(Plan& plan, Dispatch& dispatch, uint32_t nodes, uint32_t stride)
{
    return dispatch.constant("k_node_stride", stride).view("nodes", plan.state(0, nodes * stride, 2), Writes | Polled);
}

// See look_back.glsl.
inline Dispatch& add_look_back(Plan& plan, Dispatch& dispatch, const SumType& sum, uint32_t threads)
{
    const uint32_t tiles = dispatch.groups;
    return add_nodes(plan, dispatch.argument("u_first_block_node", tiles), tiles + tiles / (threads / 2),
                     greater(sum.words(), plan.tuning.scan.node_stride));
}

} // namespace detail
GLU_COMPUTE_END
