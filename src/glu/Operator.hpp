#pragma once

#include "detail/platform.hpp"

GLU_COMPUTE_BEGIN

namespace detail
{
struct UserCode;
}

/// Vectors combine by component, and integers wrap. Min and max start from the infinities, or the type's limits.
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
        : m_expression(std::move(expression)), m_identity(std::move(identity)), m_preamble(std::move(preamble))
    {
    }

private:
    friend struct detail::UserCode;

    std::optional<ReduceOperator> m_built_in;
    std::string m_expression;
    std::string m_identity;
    std::string m_preamble;
};

/// A test of one element: a bool in GLSL, of the element `x` and its index `i`, a uint.
class Predicate
{
public:
    /// `preamble` may declare functions, constants, and uniform blocks and samplers with a `binding`. glu leaves those
    /// bindings to the engine, so their contents can change from call to call with no recompile.
    explicit Predicate(std::string expression, std::string preamble = {})
        : m_expression(std::move(expression)), m_preamble(std::move(preamble))
    {
    }

private:
    friend struct detail::UserCode;

    std::string m_expression;
    std::string m_preamble;
};

GLU_COMPUTE_END
