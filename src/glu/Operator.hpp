#pragma once

#include "detail/operand/UserFunction.hpp"

GLU_COMPUTE_BEGIN

namespace detail
{
class UserCode;
}
class View;

/// Vectors combine by component, and integers wrap. The identities of min and max are the infinities, or an integer
/// type's limits. Min and max skip NaNs, keep denormals, and treat -0 as less than +0.
enum ReduceOperator : int
{
    ReduceOperator_Sum = 0,
    ReduceOperator_Mul,
    ReduceOperator_Min,
    ReduceOperator_Max
};

/// How two elements combine. The operator must be associative, but need not commute: `a` always comes before `b`.
class Operator
{
public:
    Operator(ReduceOperator built_in) : m_built_in(built_in) {}

    /// `expression` is GLSL in `a` and `b`. `preamble` may declare functions, constants and uniform blocks for it.
    Operator(std::string expression, std::string identity, std::string preamble = {})
        : m_text(detail::UserText{std::move(expression), std::move(identity), std::move(preamble)})
    {
    }

private:
    friend class detail::UserCode;

    ReduceOperator m_built_in = ReduceOperator_Sum;
    detail::SharedText m_text; // None for a built-in one.
};

/// A test of one element: a GLSL bool expression that can use the element `x` and its uint index `i`.
class Predicate
{
public:
    /// `preamble` may declare functions, constants, and uniform blocks and samplers with a `binding`. glu does not
    /// touch those bindings, so what you bind there can change from call to call with no recompile.
    explicit Predicate(std::string expression, std::string preamble = {})
        : m_text(detail::UserText(std::move(expression), {}, std::move(preamble)))
    {
    }

private:
    friend class detail::UserCode;
    friend class View;

    detail::SharedText m_text;
};

GLU_COMPUTE_END
