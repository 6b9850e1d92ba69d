#pragma once

#include <cstddef>

namespace particles
{
/// Renders a frame with and without the sort and checks both against the CPU. Returns the exit code.
int run_self_check(size_t count);
} // namespace particles
