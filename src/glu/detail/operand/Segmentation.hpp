#pragma once

#include "Operand.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// Checked Segments: `count` of them, at `offsets` or else of equal `size`.
struct Segmentation
{
    uint32_t count = 0;
    uint32_t size = 1;
    std::optional<Operand> offsets;
};

} // namespace detail
GLU_COMPUTE_END
