#pragma once

#include "detail/operand/UserFunction.hpp"

GLU_COMPUTE_BEGIN

namespace detail
{
class UserCode;
}
class View;

/// Vectors combine by component, and integers wrap. Min and max start from the infinities, or the type's limits.
/// They skip NaNs, keep denormals, and take -0 for less than +0.
enum ReduceOperator : int
{
    ReduceOperator_Sum = 0,
    ReduceOperator_Mul,
    ReduceOperator_Min,
    ReduceOperator_Max
};

/// How two elements combine. It must be associative. It need not commute: `a` always comes before `b`.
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

/// A test of one element: a bool in GLSL, of the element `x` and its index `i`, a uint.
class Predicate
{
public:
    /// `preamble` may declare functions, constants, and uniform blocks and samplers with a `binding`. glu leaves those
    /// bindings to the engine, so their contents can change from call to call with no recompile.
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
