#pragma once

#include "Plan.hpp"
#include "embedded/grid/set_counter.comp.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

inline void plan_set_counter(Plan& plan, const Operand& counter, const Operand& counted)
{
    plan.add(shaders::set_counter, 1, 1).view("counter", counter, Writes).count("in", counted);
}

} // namespace detail
GLU_COMPUTE_END
