#pragma once

#include "detail/operand/UserFunction.hpp"

GLU_COMPUTE_BEGIN

/// Computes one element from another as it is loaded: see View::mapped().
class Mapping
{
public:
    /// `expression` is GLSL that gives a value of type `to`. It can use the element `x`, of type `from`, and the
    /// element's uint index `i`. It may run more than once for an element. `preamble` is as for a Predicate.
    Mapping(DataType from, DataType to, std::string expression, std::string preamble = {})
        : m_from(from), m_to(to), m_text(detail::UserText(std::move(expression), {}, std::move(preamble)))
    {
    }

private:
    friend class View;

    DataType m_from;
    DataType m_to;
    detail::SharedText m_text;
};

GLU_COMPUTE_END
