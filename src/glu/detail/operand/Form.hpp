#pragma once

#include "../../DataType.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// How a view's elements are stored. Each form has a file in shaders/core that reads it.
enum class Form : uint8_t
{
    Words,
    Counting
};

} // namespace detail
GLU_COMPUTE_END
