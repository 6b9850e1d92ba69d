#pragma once

#include "platform.hpp"

#include <chrono>

GLU_COMPUTE_BEGIN
namespace detail
{

// Since some moment in the past.
inline double seconds_now()
{
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

} // namespace detail
GLU_COMPUTE_END
